import { expect, test } from 'vitest';
import type { Report } from '../../bench/report.js';
import { useDemos, withoutWebGpu } from '../support/pages.js';
import { changedShare, meanColor } from '../support/pictures.js';

const demos = useDemos();

test('flight: the worker brings terrain, also a million blocks out, and the memory stays the same', async () => {
  const demo = await demos.open('flight/');
  await demo.ready();
  await demo.press('Freeze');
  const home = await demo.picture();
  const memory = (await demo.status(/^At -?\d+:/)).split(':')[1];
  await demo.press('Jump a million blocks');
  await demo.status(/^At (999|1,000),\d+:/);
  const far = await demo.picture();
  expect((await demo.status(/^At/)).split(':')[1]).toBe(memory);
  const [red, green] = meanColor(far, [0.3, 0.8, 0.7, 1]);
  expect([changedShare(home, far) > 0.3, green > red]).toEqual([true, true]);
});

test('bench: every kernel equals its twin in the browser, and the report can be downloaded', async () => {
  const demo = await demos.open('bench/?run=verify');
  await demo.status(/^Done on /);
  const report = await demo.page.$eval(
    'a[download]',
    async ({ href }) => (await fetch(href)).json() as Promise<Report>,
  );
  const { figures } = report.suites.verify;
  expect(figures.length).toBeGreaterThan(15);
  expect(figures.filter(({ value, atMost }) => !(Number.isFinite(value) && value <= atMost!))).toEqual([]);
  expect(await demo.page.$$eval('tbody tr', (rows) => rows.length)).toBe(figures.length);
  expect(await demo.page.$$eval('th', (cells) => cells.map((cell) => cell.textContent))).toEqual([
    'Figure',
    'Value',
    'Target',
  ]);

  await demo.page.click('input[name=verify]');
  await demo.page.click('button');
  await demo.status(/tick at least one suite/);
});

test('bench: without WebGPU it says so at once, and cannot be started', async () => {
  const demo = await demos.open('bench/', withoutWebGpu);
  await demo.status(/need WebGPU/);
  expect(await demo.page.$$(':is(button, input):enabled')).toEqual([]);
});

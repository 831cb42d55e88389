import { expect, test } from 'vitest';
import type { Report } from '../../bench/report.js';
import { withoutWebGpu } from '../support/pages.js';
import { useSite } from '../support/site.js';

const demos = useSite();

test(
  'bench: the kernels equal their twins in the browser, the report can be downloaded, and a run can be stopped',
  { timeout: 300_000 },
  async () => {
    // Those take longest to compile. tests/renderer and tests/bounce hold both shapes of each to their twins.
    const demo = await demos.open('bench/?run=verify&skip=renderer,bounce');
    await demo.status(/^Done on /, 280_000);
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

    await demo.page.click('button');
    await demo.status(/^verify: check \d of \d+, /);
    await demo.page.click('[name=stop]');
    await demo.status(/^Stopped\.$/);
    expect(await demo.page.$$('tbody tr, a[download]:not([hidden]), [name=stop]:enabled')).toEqual([]);

    await demo.page.click('input[name=verify]');
    await demo.page.click('button');
    await demo.status(/tick at least one suite/);
  },
);

test('bench: without WebGPU it says so at once, and cannot be started', async () => {
  const demo = await demos.open('bench/', withoutWebGpu);
  await demo.status(/need WebGPU/);
  expect(await demo.page.$$(':is(button, input):enabled')).toEqual([]);
});

// npm run bench -- [SUITE...] [--json] [--browser] [--charts FOLDER]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeAdapter } from 'fulgur';
import { requestDevice } from 'fulgur/node';
import { chartOf } from './chart.js';
import type { SuiteResult } from './harness.js';
import { runInBrowser } from './in-browser.js';
import { formatSuite, misses, type Report } from './report.js';
import { requestOwnDevice, runSuites, SUITES } from './run.js';

const showProgress = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\x1b[2K${text}\r`);

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { json: { type: 'boolean' }, browser: { type: 'boolean' }, charts: { type: 'string' } },
    allowPositionals: true,
  });
  const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
  const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);

  const print = (text: string): unknown => values.json || process.stdout.write(text);
  // As each suite ends, so that a later one's failure loses nothing.
  const show = (adapter: string, name: string, result: SuiteResult): void => {
    showProgress('');
    print(formatSuite(name, result));
    if (!values.charts || result.rows.length === 0) return;
    mkdirSync(values.charts, { recursive: true });
    writeFileSync(join(values.charts, `${name}.svg`), chartOf(result.rows, adapter));
  };
  let report: Report;
  if (values.browser) {
    showProgress('Running in Chrome…');
    report = await runInBrowser(names, showProgress);
    showProgress('');
    print(`Adapter: ${report.adapter}\n\n`);
    for (const [name, result] of Object.entries(report.suites)) show(report.adapter, name, result);
  } else {
    // Deno has a WebGPU of its own.
    const device = await (globalThis.navigator?.gpu ? requestOwnDevice() : requestDevice());
    const adapter = describeAdapter(device.adapterInfo);
    print(`Adapter: ${adapter}\n\n`);
    report = await runSuites(device, names, {
      progress: (work) => showProgress(`${work}…`),
      finished: (name, result) => show(adapter, name, result),
    });
    device.destroy();
  }
  if (values.json) console.log(JSON.stringify(report, undefined, 2));
  const wrong = report.suites.verify?.figures.filter(misses) ?? [];
  if (wrong.length > 0) throw new Error(`These differ from their twins: ${wrong.map(({ name }) => name).join('; ')}.`);
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});

// npm run bench -- [SUITE...] [--json]
import { parseArgs } from 'node:util';
import { describeAdapter } from 'fulgur';
import { requestDevice } from 'fulgur/node';
import { Bench } from './harness.js';
import { formatSuite, type Report } from './report.js';
import { SUITES } from './suites.js';

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
  const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
  const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);

  const device = await requestDevice();
  device.addEventListener('uncapturederror', (event) => fail(event.error));
  const bench = new Bench(device, (name) => process.stderr.isTTY && process.stderr.write(`\x1b[2K${name}…\r`));
  const report: Report = { adapter: describeAdapter(device.adapterInfo), suites: {} };
  if (!values.json) console.log(`Adapter: ${report.adapter}\n`);
  for (const name of names) {
    report.suites[name] = await SUITES[name](bench);
    if (process.stderr.isTTY) process.stderr.write('\x1b[2K');
    if (!values.json) process.stdout.write(formatSuite(name, report.suites[name]));
  }
  if (values.json) console.log(JSON.stringify(report, undefined, 2));
  device.destroy();
}

function fail(error: { message: string }): never {
  console.error(error.message);
  process.exit(1);
}

await main().catch(fail);

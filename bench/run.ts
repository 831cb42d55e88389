import { describeAdapter, requestTimedDevice } from 'fulgur';
import { boltsSuite } from './bolts/suite.js';
import { bounceSuite } from './bounce/suite.js';
import { editsSuite } from './flood/edits.js';
import { scaleSuite } from './flood/scale.js';
import { floodSuite } from './flood/suite.js';
import { frameSuite } from './frame/suite.js';
import { Bench, type Suite, type SuiteResult } from './harness.js';
import { lights2dSuite } from './lights2d/suite.js';
import { mainThreadSuite } from './main-thread.js';
import { memorySuite } from './memory.js';
import type { Report } from './report.js';
import { shadowsSuite } from './shadows.js';
import { startSuite } from './start.js';
import { traceSuite } from './trace/suite.js';
import { verifySuite } from './verify/suite.js';

export const SUITES: Record<string, Suite> = {
  // First, while nothing is compiled.
  start: startSuite,
  flood: floodSuite,
  'main-thread': mainThreadSuite,
  edits: editsSuite,
  scale: scaleSuite,
  memory: memorySuite,
  bolts: boltsSuite,
  frame: frameSuite,
  trace: traceSuite,
  // Loaded late, so that the page does not wait for three.js.
  three: async (bench) => (await import('./frame/against-three.js')).againstThreeSuite(bench),
  engines: async (bench) => (await import('./engines.js')).enginesSuite(bench),
  shadows: shadowsSuite,
  bounce: bounceSuite,
  lights2d: lights2dSuite,
  verify: verifySuite,
};

export interface Listener {
  progress(work: string): void;
  finished(name: string, result: SuiteResult): void;
}

/** Runs suites by name, in Node or in a browser. Any error of the device fails the run, and so does `stop`. */
export async function runSuites(
  device: GPUDevice,
  names: readonly string[],
  listener: Listener,
  { stop, skipped = [] }: { stop?: AbortSignal; skipped?: readonly string[] } = {},
): Promise<Report> {
  const report: Report = { adapter: describeAdapter(device.adapterInfo), suites: {} };
  let running = '';
  const bench = new Bench(device, (work) => listener.progress(`${running}: ${work}`), stop);
  for (const name of names) {
    running = name;
    await bench.announce('starting');
    device.pushErrorScope('validation');
    const [outcome] = await Promise.allSettled([SUITES[name](bench, skipped)]);
    const invalid = await device.popErrorScope();
    if (invalid) throw new Error(`${name}: ${invalid.message}`);
    if (outcome.status === 'rejected') throw outcome.reason;
    listener.finished(name, (report.suites[name] = outcome.value));
  }
  return report;
}

/** A device with default limits from the WebGPU that a browser or Deno has built in. */
export async function requestOwnDevice(): Promise<GPUDevice> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('The benchmarks need WebGPU, which is not offered here.');
  return requestTimedDevice(adapter);
}

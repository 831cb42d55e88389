// Runs the benchmark suites on the visitor's adapter. `?run=flood,verify` starts those at once, and
// `&skip=renderer` leaves checks out of `verify`.
import { describeAdapter } from 'fulgur';
import { chartOf } from '../../bench/chart.js';
import type { SuiteResult } from '../../bench/harness.js';
import { describeTarget, FIGURE_HEADINGS, formatNumber, misses } from '../../bench/report.js';
import { requestOwnDevice, runSuites, SUITES, type Listener } from '../../bench/run.js';
import { addHeading, element, messageOf } from '../shell/dom.js';
import '../shell/style.css';

const page = element(document.body, 'main', { className: 'gallery bench' });
addHeading(page, 'Benchmarks');
element(page, 'p', {
  textContent:
    'Runs on your own adapter, and nothing leaves this page. The edits and scale suites take 1.3 GB of GPU memory.',
});
const [asked, skipped] = ['run', 'skip'].map((key) => new URLSearchParams(location.search).get(key)?.split(','));
const controls = element(page, 'p', { className: 'controls' });
const boxes = Object.keys(SUITES).map((name) => {
  const label = element(controls, 'label');
  const box = element(label, 'input', {
    type: 'checkbox',
    name,
    checked: asked?.includes(name) ?? !['edits', 'scale'].includes(name),
  });
  label.append(name);
  return box;
});
const start = element(controls, 'button', { textContent: 'Run' });
const stop = element(controls, 'button', { name: 'stop', textContent: 'Stop', disabled: true });
const link = element(controls, 'a', { download: 'fulgur-bench.json', textContent: 'Download JSON', hidden: true });
const status = element(page, 'p', { id: 'status', role: 'status' });
const results = element(page, 'div');

function show(name: string, { workload, rows, figures }: SuiteResult, adapter: string): void {
  element(results, 'h2', { textContent: `${name}: ${workload}` });
  if (rows.length > 0) {
    const src = `data:image/svg+xml,${encodeURIComponent(chartOf(rows, adapter))}`;
    element(element(results, 'div', { className: 'wide' }), 'img', {
      src,
      alt: rows.map((row) => `${row.name}: ${formatNumber(row.milliseconds)} ms`).join('; '),
    });
  }
  if (figures.length === 0) return;
  const table = element(element(results, 'div', { className: 'wide' }), 'table');
  const headings = table.createTHead().insertRow();
  for (const textContent of FIGURE_HEADINGS) element(headings, 'th', { scope: 'col', textContent });
  const body = table.createTBody();
  for (const figure of figures) {
    const row = element(body, 'tr', { className: misses(figure) ? 'missed' : '' });
    for (const textContent of [figure.name, `${formatNumber(figure.value)} ${figure.unit}`, describeTarget(figure)])
      element(row, 'td', { textContent });
  }
}

function fail(reason: string): void {
  [status.textContent, document.body.dataset.outcome] = [reason, 'failed'];
}

function setUsable(isUsable: boolean): void {
  for (const control of [start, ...boxes]) control.disabled = !isUsable;
}

async function run(): Promise<void> {
  const names = boxes.flatMap(({ name, checked }) => (checked ? name : []));
  if (names.length === 0) return fail('There is nothing to run: tick at least one suite.');
  setUsable(false);
  link.hidden = true;
  delete document.body.dataset.outcome;
  results.replaceChildren();
  const stopping = new AbortController();
  stop.disabled = false;
  stop.onclick = () => {
    stopping.abort(new Error('Stopped.'));
    [stop.disabled, status.textContent] = [true, 'Stopping…'];
  };
  let device: GPUDevice | undefined;
  try {
    device = await requestOwnDevice();
    const adapter = describeAdapter(device.adapterInfo);
    const listener: Listener = {
      progress: (work) => (status.textContent = `${work}…`),
      finished: (name, result) => show(name, result, adapter),
    };
    const report = await runSuites(device, names, listener, { stop: stopping.signal, skipped });
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([JSON.stringify(report, undefined, 2)], { type: 'application/json' }));
    [link.hidden, status.textContent, document.body.dataset.outcome] = [false, `Done on ${adapter}.`, 'done'];
  } catch (error) {
    fail(messageOf(error));
  }
  device?.destroy();
  stop.disabled = true;
  setUsable(true);
}

async function begin(): Promise<void> {
  setUsable(false);
  try {
    (await requestOwnDevice()).destroy();
  } catch (error) {
    return fail(messageOf(error));
  } finally {
    document.body.dataset.ready = 'true';
  }
  setUsable(true);
  const unknown = asked?.find((name) => name !== '' && !Object.hasOwn(SUITES, name));
  if (unknown) fail(`There is no suite "${unknown}".`);
  else if (asked) await run();
}

start.addEventListener('click', () => void run());
void begin();

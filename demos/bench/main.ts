// Runs the benchmark suites on the visitor's adapter. `?run=flood,verify` starts those at once.
import { describeAdapter } from 'fulgur';
import { chartOf } from '../../bench/chart.js';
import type { SuiteResult } from '../../bench/harness.js';
import { describeTarget, formatNumber, misses } from '../../bench/report.js';
import { requestOwnDevice, runSuites, SUITES } from '../../bench/run.js';
import { element, messageOf } from '../shell/shell.js';

const page = element(document.body, 'main', { className: 'gallery bench' });
const heading = element(page, 'h1');
element(heading, 'a', { href: '../index.html', textContent: 'Fulgur' });
heading.append(' / Benchmarks');
element(page, 'p', {
  textContent:
    'Runs on your own adapter, and nothing leaves this page. The edits and scale suites take 1.3 GB of GPU memory.',
});
const asked = new URLSearchParams(location.search).get('run')?.split(',');
const controls = element(page, 'p');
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
const link = element(controls, 'a', { download: 'fulgur-bench.json', textContent: 'Download JSON', hidden: true });
const status = element(page, 'p', { id: 'status', role: 'status' });
const results = element(page, 'div');

function show(name: string, { workload, rows, figures }: SuiteResult, adapter: string): void {
  element(results, 'h2', { textContent: `${name}: ${workload}` });
  if (rows.length > 0) {
    const src = `data:image/svg+xml,${encodeURIComponent(chartOf(rows, adapter))}`;
    element(results, 'img', {
      src,
      alt: rows.map((row) => `${row.name}: ${formatNumber(row.milliseconds)} ms`).join('; '),
    });
  }
  const table = element(results, 'table');
  for (const figure of figures) {
    const row = element(table, 'tr', { className: misses(figure) ? 'missed' : '' });
    for (const textContent of [figure.name, `${formatNumber(figure.value)} ${figure.unit}`, describeTarget(figure)])
      element(row, 'td', { textContent });
  }
}

async function run(): Promise<void> {
  [start.disabled, link.hidden] = [true, true];
  results.replaceChildren();
  let device: GPUDevice | undefined;
  try {
    device = await requestOwnDevice();
    const adapter = describeAdapter(device.adapterInfo);
    const report = await runSuites(
      device,
      boxes.flatMap(({ name, checked }) => (checked ? name : [])),
      {
        progress: (work) => (status.textContent = `${work}…`),
        finished: (name, result) => show(name, result, adapter),
      },
    );
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([JSON.stringify(report, undefined, 2)], { type: 'application/json' }));
    [link.hidden, status.textContent, document.body.dataset.outcome] = [false, `Done on ${adapter}.`, 'done'];
  } catch (error) {
    [status.textContent, document.body.dataset.outcome] = [messageOf(error), 'failed'];
  }
  device?.destroy();
  start.disabled = false;
}

start.addEventListener('click', () => void run());
document.body.dataset.ready = 'true';
if (asked) void run();

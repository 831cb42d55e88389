import type { Figure, SuiteResult } from './harness.js';

export interface Report {
  readonly adapter: string;
  readonly suites: Record<string, SuiteResult>;
}

export const FIGURE_HEADINGS = ['Figure', 'Value', 'Target'];

export function formatNumber(value: number): string {
  // JSON turns NaN into null.
  if (!Number.isFinite(value)) return 'no number';
  return Math.abs(value) >= 100 ? Math.round(value).toLocaleString('en-US') : String(Number(value.toPrecision(3)));
}

export const misses = ({ value, atLeast = -Infinity, atMost = Infinity }: Figure): boolean =>
  !(Number.isFinite(value) && value >= atLeast && value <= atMost);

export function describeTarget(figure: Figure): string {
  const verdict = misses(figure) ? 'MISSED' : 'met';
  if (figure.atLeast !== undefined) return `≥ ${formatNumber(figure.atLeast)}: ${verdict}`;
  return figure.atMost === undefined ? '' : `≤ ${formatNumber(figure.atMost)}: ${verdict}`;
}

/** A Markdown table, with its first column to the left and the rest to the right. */
function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join(' | ')} |\n`;
  return `${[header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('')}\n`;
}

export function formatSuite(name: string, { workload, rows, figures }: SuiteResult): string {
  const times = rows.flatMap(({ name: work, milliseconds, spread, gpuMilliseconds, passes }) => [
    [
      work,
      formatNumber(milliseconds),
      `±${(100 * spread).toFixed(0)}%`,
      gpuMilliseconds === undefined ? '' : formatNumber(gpuMilliseconds),
    ],
    ...(Object.keys(passes).length > 2 ? Object.entries(passes) : []).map(([label, time]) => [
      `· ${label}`,
      '',
      '',
      formatNumber(time),
    ]),
  ]);
  const derived = figures.map((figure) => [
    figure.name,
    `${formatNumber(figure.value)} ${figure.unit}`.trim(),
    describeTarget(figure),
  ]);
  return `${name}: ${workload}\n\n${table(['Work', 'Wall ms', 'Spread', 'Passes ms'], times)}${table(FIGURE_HEADINGS, derived)}`;
}

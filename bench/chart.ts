import type { Row } from './harness.js';
import { formatNumber } from './report.js';

const [LABELS, BARS, ROW] = [440, 330, 22];
const escaped = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Wall times as an SVG bar chart. Fulgur's GPU path is violet, and what it is compared with is grey. */
export function chartOf(rows: readonly Row[], adapter: string): string {
  const longest = Math.max(...rows.map(({ milliseconds }) => milliseconds));
  const bars = rows.map(({ name, milliseconds, isPeer }, index) => {
    const [y, width] = [12 + ROW * index, Math.max(1, Math.round((BARS * milliseconds) / longest))];
    return (
      `<text x="${LABELS}" y="${y + 13}" text-anchor="end">${escaped(name)}</text>` +
      `<rect x="${LABELS + 8}" y="${y + 1}" width="${width}" height="16" rx="2" fill="${isPeer ? '#6b7285' : '#a58fff'}"/>` +
      `<text x="${LABELS + 14 + width}" y="${y + 13}">${formatNumber(milliseconds)} ms</text>`
    );
  });
  const [width, height] = [LABELS + BARS + 90, 44 + ROW * rows.length];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="sans-serif" font-size="12" fill="#e6e8ee">`,
    `<rect width="${width}" height="${height}" rx="8" fill="#171a23"/>`,
    ...bars,
    `<text x="${width - 12}" y="${height - 12}" text-anchor="end" fill="#9aa1b3">Wall time on ${escaped(adapter)}</text>`,
    '</svg>\n',
  ].join('\n');
}

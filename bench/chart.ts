import type { Row } from './harness.js';
import { formatNumber } from './report.js';

const [LABELS, BARS, ROW] = [440, 330, 22];
const [OWN_COLOR, PEER_COLOR] = ['#a58fff', '#6b7285'];
const escaped = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const keyEntry = (x: number, y: number, color: string, meaning: string): string =>
  `<rect x="${x}" y="${y - 10}" width="12" height="12" rx="2" fill="${color}"/><text x="${x + 18}" y="${y}">${meaning}</text>`;

/** Wall times as an SVG bar chart. */
export function chartOf(rows: readonly Row[], adapter: string): string {
  const longest = Math.max(...rows.map(({ milliseconds }) => milliseconds));
  const bars = rows.map(({ name, milliseconds, isPeer }, index) => {
    const [y, width] = [12 + ROW * index, Math.max(1, Math.round((BARS * milliseconds) / longest))];
    return (
      `<text x="${LABELS}" y="${y + 13}" text-anchor="end">${escaped(name)}</text>` +
      `<rect x="${LABELS + 8}" y="${y + 1}" width="${width}" height="16" rx="2" fill="${isPeer ? PEER_COLOR : OWN_COLOR}"/>` +
      `<text x="${LABELS + 14 + width}" y="${y + 13}">${formatNumber(milliseconds)} ms</text>`
    );
  });
  const [width, height] = [LABELS + BARS + 90, 44 + ROW * rows.length];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="sans-serif" font-size="12" fill="#e6e8ee">`,
    `<rect width="${width}" height="${height}" rx="8" fill="#171a23"/>`,
    ...bars,
    keyEntry(12, height - 12, OWN_COLOR, 'Fulgur'),
    ...(rows.some(({ isPeer }) => isPeer) ? [keyEntry(160, height - 12, PEER_COLOR, 'What it is compared with')] : []),
    `<text x="${width - 12}" y="${height - 12}" text-anchor="end" fill="#9aa1b3">Wall time on ${escaped(adapter)}. Shorter is faster</text>`,
    '</svg>\n',
  ].join('\n');
}

import { expect, test } from 'vitest';
import { chartOf } from '../../bench/chart.js';
import type { Row } from '../../bench/harness.js';

const row = (isPeer: boolean): Row => ({
  name: 'work',
  milliseconds: 1,
  spread: 0,
  passes: {},
  isPeer,
  gpuMilliseconds: undefined,
});

test('the key names each colour that the bars have, and no other', () => {
  for (const rows of [[row(false)], [row(false), row(true)]]) {
    const chart = chartOf(rows, 'an adapter');
    const colours = (pattern: RegExp): string[] => [...chart.matchAll(pattern)].map(([, colour]) => colour);
    const keyed = colours(/fill="(#\w+)"\/><text[^>]*>[A-Za-z ]+</g);
    expect([keyed, keyed.length]).toEqual([colours(/height="16" rx="2" fill="(#\w+)"/g), rows.length]);
  }
});

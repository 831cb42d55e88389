import type { Bolt, BoltSegment } from 'fulgur';
import { subdivideBolts } from 'fulgur/cpu';

const distance = (a: readonly number[], b: readonly number[]): number =>
  Math.hypot(a[0] - b[0], a[1] - b[1], (a[2] ?? 0) - (b[2] ?? 0));

/** A ten-thousandth of a bolt's length, unless it is so short and so far out that 32-bit floats are coarser than that. */
const toleranceOf = ({ from, to }: Bolt): number =>
  Math.max(1e-4 * Math.max(1, distance(from, to)), 2 ** -20 * Math.max(...[...from, ...to].map(Math.abs)));

/** Compares the GPU's segments for some bolts with the CPU's. Returns what to tell the user. */
export function verdictOn(bolts: readonly Bolt[], actual: readonly BoltSegment[]): string {
  const expected = subdivideBolts(bolts);
  const count = actual.length.toLocaleString('en-US');
  if (expected.length === 0) return 'There is no bolt to verify.';
  if (actual.length !== expected.length)
    return `GPU and CPU differ: they make ${count} and ${expected.length.toLocaleString('en-US')} segments.`;
  const tolerances = bolts.map(toleranceOf);
  let [farthest, agree] = [0, true];
  expected.forEach(({ to, bolt }, index) => {
    const apart = distance(to, actual[index].to);
    farthest = Math.max(farthest, apart);
    agree &&= apart <= tolerances[bolt];
  });
  const verdict = agree ? `agree on ${count} segments, to within` : `differ on ${count} segments, by up to`;
  return `GPU and CPU ${verdict} ${farthest.toExponential(1)}.`;
}

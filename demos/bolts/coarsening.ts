import { FulgurError, type Bolt, type Bolts } from 'fulgur';

/**
 * Sets bolts, with their detail `coarsening` times as large, or as many times more as it takes for them to fit.
 * Returns what was set.
 */
export function setToFit(
  part: Pick<Bolts, 'set'>,
  wanted: readonly Bolt[],
  coarsening: number,
): { bolts: Bolt[]; coarsening: number } {
  const bolts = wanted.map((bolt) => ({ ...bolt, detail: bolt.detail! * coarsening }));
  try {
    part.set(bolts);
    return { bolts, coarsening };
  } catch (error) {
    const canBeCoarser = bolts.some(({ detail, displacement }) => detail <= displacement!);
    if (!(error instanceof FulgurError && error.code === 'limit-exceeded' && canBeCoarser)) throw error;
    return setToFit(part, wanted, 2 * coarsening);
  }
}

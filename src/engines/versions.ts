import { FulgurError } from '../core/errors.js';

const partsOf = (version: string): number[] => version.split('.').map((part) => Number.parseInt(part, 10));

/** Refuses an engine that is too old for an adapter. `advice` is what else the game could do. */
export function checkVersion(adapter: string, engine: string, found: string, least: string, advice = ''): void {
  const have = partsOf(found);
  const difference = partsOf(least)
    .map((part, at) => have[at] - part)
    .find((gap) => gap !== 0);
  if ((difference ?? 0) >= 0) return;
  throw new FulgurError(
    'invalid-argument',
    `${adapter} needs ${engine} ${least} or later, but this is ${found}. ${advice}`.trim(),
  );
}

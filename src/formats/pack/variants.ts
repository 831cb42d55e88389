// Which models a block state shows.
import { BlockDefinition } from 'deepslate/render';
import { FulgurError } from '../../core/errors.js';
import { checkLimit } from '../limits.js';
import { pairsOf, type Properties } from '../minecraft/state.js';
import type { BlockStatesFile, Condition, Variant } from './schemas.js';

const MAX_MODELS = 256;
/** What the game's properties are in a block's default state. */
const USUAL_VALUES = new Set([
  'false',
  'north',
  'bottom',
  'lower',
  'straight',
  'y',
  'none',
  'left',
  'floor',
  'wall',
  '0',
]);

/** A file may leave properties out, or be older than the pack. They come from the most usual variant that fits. */
function completed(keys: readonly string[], properties: Properties): Properties {
  let [best, bestScore] = [properties, -Infinity];
  for (const key of keys) {
    const pairs = pairsOf(key);
    if (pairs.some(([name, value]) => (properties[name] ?? value) !== value)) continue;
    const score = -pairs.filter(([name, value]) => properties[name] === undefined && !USUAL_VALUES.has(value)).length;
    if (score > bestScore) [best, bestScore] = [{ ...Object.fromEntries(pairs), ...properties }, score];
  }
  return best;
}

/** deepslate knows neither `!` nor a property that is left out, so each test becomes one that it passes or fails. */
function settled(condition: Condition, properties: Properties): Condition {
  const tests = Object.entries(condition).map(([name, test]): Condition => {
    if (typeof test !== 'string')
      return { [name === 'OR' ? 'OR' : 'AND']: test.map((inner) => settled(inner, properties)) };
    const [values, value] = [test.replace(/^!/, '').split('|'), properties[name]];
    const isListed = value === undefined ? values.some((each) => USUAL_VALUES.has(each)) : values.includes(value);
    return isListed === test.startsWith('!') ? { OR: [] } : { AND: [] };
  });
  return { AND: tests };
}

/** Of several that the game picks from at random, the first. */
export function variantsOf(what: string, { variants, multipart }: BlockStatesFile, properties: Properties): Variant[] {
  const definition = BlockDefinition.fromJson({
    variants,
    multipart: multipart?.map(({ when, apply }) => ({ when: when && settled(when, properties), apply })),
  });
  const found = definition.getModelVariants(
    completed(Object.keys(variants ?? {}), properties) as Record<string, string>,
  );
  if (found.length === 0 && !multipart) throw new FulgurError('corrupt-file', `${what} has no variant for a state.`);
  checkLimit('models in one state', found.length, MAX_MODELS, what);
  return found as Variant[];
}

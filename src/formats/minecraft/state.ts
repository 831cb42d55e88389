import { FACES, type Face } from '../../core/faces.js';

export type Properties = Readonly<Partial<Record<string, string>>>;

/** A block of the game with its properties. Names of the game's own blocks have no `minecraft:`. */
export interface BlockState {
  readonly name: string;
  readonly properties: Properties;
}

/** Old names, their successors, and the first data version that has the new one. */
const RENAMES = [
  ['sign', 'oak_sign', 1901],
  ['wall_sign', 'oak_wall_sign', 1901],
  ['grass_path', 'dirt_path', 2680],
  ['grass', 'short_grass', 3692],
] as const;

export const withoutNamespace = (name: string): string => name.replace(/^minecraft:/, '');

export function stateOf(fullName: string, properties: Iterable<readonly string[]>, dataVersion: number): BlockState {
  const name = withoutNamespace(fullName);
  const renamed = RENAMES.find(([old, , version]) => old === name && !(dataVersion >= version));
  return {
    name: renamed?.[1] ?? name,
    properties: Object.fromEntries([...properties].sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}

/** Reads `facing=east,half=top`. */
export const pairsOf = (list: string): string[][] =>
  list
    .split(',')
    .filter(Boolean)
    .map((pair) => pair.split('='));

/** Reads `oak_stairs[facing=east,half=top]`. */
export function parseState(text: string, dataVersion: number): BlockState {
  const [name, list = ''] = text.split(/[[\]]/);
  return stateOf(name, pairsOf(list), dataVersion);
}

export function describeState({ name, properties }: BlockState): string {
  const pairs = Object.entries(properties).map((pair) => pair.join('='));
  return pairs.length > 0 ? `${name}[${pairs.join(',')}]` : name;
}

export const DIRECTIONS = ['west', 'east', 'down', 'up', 'north', 'south'];
const CLOCKWISE: readonly Face[] = ['-z', '+x', '+z', '-x'];

export const faceOf = (direction: string | undefined): Face => FACES[DIRECTIONS.indexOf(direction!)] ?? '-z';
export const opposite = (face: Face): Face => FACES[FACES.indexOf(face) ^ 1];
/** A side face, some quarter turns on, clockwise as seen from above. */
export const turned = (face: Face, quarters: number): Face => CLOCKWISE[(CLOCKWISE.indexOf(face) + quarters) & 3];

export const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

/** A pattern that matches whole names. Its words are separated by spaces, and `*` stands for any letters. */
export function names(words: string): RegExp {
  return new RegExp(`^(?:${wordsOf(words).join('|').replaceAll('*', '[a-z_]*')})$`);
}

/** The value of the first rule that matches a name. */
export function lookUp<Value>(rules: readonly (readonly [RegExp, Value])[], name: string): Value | undefined {
  return rules.find(([pattern]) => pattern.test(name))?.[1];
}

/** The defaults that bear on light or shape. The rules take any other missing property as off, none or `north`. */
const DEFAULTS: readonly (readonly [RegExp, Properties])[] = [
  [names('*campfire redstone_*torch'), { lit: 'true' }],
  [names('*_coral *_coral_fan *_coral_wall_fan conduit'), { waterlogged: 'true' }],
  [names('sea_pickle'), { waterlogged: 'true', pickles: '1' }],
  [names('*candle'), { candles: '1' }],
  [names('light'), { level: '15' }],
  [names('*_rod'), { facing: 'up' }],
  [names('*chain'), { axis: 'y' }],
  [names('vault'), { vault_state: 'inactive' }],
  [names('trial_spawner'), { trial_spawner_state: 'inactive' }],
];

/** A property that is left out has its value from the block's default state. */
export const withDefaults = ({ name, properties }: BlockState): BlockState => ({
  name,
  properties: { ...lookUp(DEFAULTS, name), ...properties },
});

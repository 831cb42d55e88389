/** Stands for an optional argument, which is left out of the good call. */
export const NONE = undefined;

const isPlain = (value: unknown): value is Record<string, unknown> => value?.constructor === Object;

/** A box, a ray or a picture needs all its fields, so none can be misspelt unnoticed. Other libraries' have more. */
const isData = (value: object): boolean =>
  /^(origin,(size|direction)|origin|width,height,data)$/.test(Object.keys(value).join());

/** Copies of a value with one thing wrong, each with a description. */
export function* spoil(value: unknown, path: string): Generator<[spoilt: unknown, what: string]> {
  const wrongs: unknown[] = [typeof value === 'boolean' ? 'false' : true, 1n];
  if (value !== NONE) wrongs.push(null);
  if (typeof value === 'number') wrongs.push(NaN, '1');
  if (!isPlain(value)) wrongs.push({});
  for (const wrong of wrongs) yield [wrong, `${path} = ${isPlain(wrong) ? '{}' : String(wrong)}`];
  if (Array.isArray(value) && value.length > 0)
    for (const [spoilt, what] of spoil(value[0], `${path}[0]`)) yield [value.with(0, spoilt), what];
  if (!isPlain(value)) return;
  if (!isData(value)) yield [{ ...value, colour: 1 }, `${path}.colour`];
  for (const [key, item] of Object.entries(value))
    for (const [spoilt, what] of spoil(item, `${path}.${key}`)) yield [{ ...value, [key]: spoilt }, what];
}

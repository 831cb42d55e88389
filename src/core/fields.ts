// The one check of every object of options: no field that is not known, and none of the wrong type.
import { FulgurError, invalidArgument } from './errors.js';

/** A value that is `other` has a check of its own where it is used, as do the ranges of numbers. */
type KindOf<Value> = [Value] extends [number]
  ? 'number'
  : [Value] extends [boolean]
    ? 'boolean'
    : [Value] extends [string]
      ? 'string'
      : [Value] extends [(...args: never[]) => unknown]
        ? 'function'
        : 'other';

/** The kind of each field of an interface. The compiler keeps such a table complete and true. */
export type Fields<Shape> = { readonly [Key in keyof Shape]-?: KindOf<NonNullable<Shape[Key]>> };

export function describeUnknownField(path: string, key: string, known: readonly string[]): string {
  return `${path.slice(0, 200)}: There is no such field as "${key.slice(0, 60)}", only ${known.join(', ')}.`;
}

/** A Date or a Map has no fields, and would pass as an empty object. */
export function checkPlain<Shape>(name: string, value: Shape): Shape {
  if (Object.prototype.toString.call(value) === '[object Object]') return value;
  throw invalidArgument(name, value, 'an object');
}

/** Returns the object. A field that is `undefined` counts as left out. */
export function checkFields<Shape extends object>(name: string, value: Shape, fields: Fields<NoInfer<Shape>>): Shape {
  for (const key of Object.keys(checkPlain(name, value)) as (keyof Shape & string)[]) {
    if (!Object.hasOwn(fields, key))
      throw new FulgurError('invalid-argument', describeUnknownField(`${name}.${key}`, key, Object.keys(fields)));
    const [kind, item] = [fields[key], value[key]];
    if (item === undefined || (kind === 'other' ? item !== null : typeof item === kind)) continue;
    throw invalidArgument(`${name}.${key}`, item, kind === 'other' ? 'a value, or left out' : `a ${kind}`);
  }
  return value;
}

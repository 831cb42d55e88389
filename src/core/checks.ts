// Argument checks. Each returns the value (vectors as a copy) or throws a FulgurError.
import { invalidArgument } from './errors.js';
import type { Vec3 } from './vector.js';

/** The largest coordinate in any direction. It leaves 32-bit arithmetic room for sizes and halos. */
export const MAX_COORDINATE = 1_000_000_000;
/** A point may lie a little farther out than any cell, so that a camera can look at the last ones from outside. */
export const MAX_POSITION = 2 ** 30 - 1;

function describeRange(min: number, max: number): string {
  if (max === Infinity) return min === -Infinity ? '' : ` of at least ${min}`;
  return ` from ${min} to ${max}`;
}

export function checkNumber(name: string, value: number, min = -Infinity, max = Infinity): number {
  if (Number.isFinite(value) && value >= min && value <= max) return value;
  throw invalidArgument(name, value, `a finite number${describeRange(min, max)}`);
}

export function checkPositive(name: string, value: number, max = Infinity): number {
  if (Number.isFinite(value) && value > 0 && value <= max) return value;
  throw invalidArgument(name, value, `a finite number above 0${max === Infinity ? '' : ` and at most ${max}`}`);
}

export function checkInteger(name: string, value: number, min = -Infinity, max = Infinity): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalidArgument(name, value, `an integer${describeRange(min, max)}`);
}

export function checkChoice<Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw invalidArgument(name, value, `one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`);
}

export function checkObject<Value>(name: string, value: Value): Value {
  if (typeof value === 'object' && value !== null) return value;
  throw invalidArgument(name, value, 'an object');
}

export function checkArray<Item>(name: string, value: readonly Item[]): readonly Item[] {
  if (Array.isArray(value)) return Array.from(value);
  throw invalidArgument(name, value, 'an array');
}

function components(value: Vec3): number[] {
  return typeof value === 'object' && value?.length === 3 ? [value[0], value[1], value[2]] : [NaN];
}

/** Three finite numbers. */
export function checkVec3(name: string, value: Vec3, min = -MAX_POSITION, max = MAX_POSITION): Vec3 {
  const copy = components(value);
  if (copy.every((item) => Number.isFinite(item) && item >= min && item <= max)) return copy;
  throw invalidArgument(name, value, `three finite numbers${describeRange(min, max)}`);
}

/** Three integers. */
export function checkCell(name: string, value: Vec3, min = -MAX_COORDINATE, max = MAX_COORDINATE): Vec3 {
  const copy = components(value);
  if (copy.every((item) => Number.isInteger(item) && item >= min && item <= max)) return copy;
  throw invalidArgument(name, value, `three integers${describeRange(min, max)}`);
}

/** Two or three finite numbers, returned as three. */
export function checkPoint(name: string, value: readonly number[]): Vec3 {
  const copy = components(value?.length === 2 ? [value[0], value[1], 0] : value);
  if (copy.every((item) => Number.isFinite(item) && Math.abs(item) <= MAX_POSITION)) return copy;
  throw invalidArgument(name, value, `two or three finite numbers within ±${MAX_POSITION}`);
}

/** A width and a height. */
export function checkSize(name: string, size: readonly number[]): number[] {
  return [0, 1].map((axis) => checkPositive(`${name}[${axis}]`, size?.[axis]));
}

/** Two finite numbers. */
export function checkPair(name: string, value: readonly number[], min = -Infinity, max = Infinity): number[] {
  if (value?.length !== 2) throw invalidArgument(name, value, 'two numbers');
  return [0, 1].map((axis) => checkNumber(`${name}[${axis}]`, value[axis], min, max));
}

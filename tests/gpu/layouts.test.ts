// Holds the CPU's idea of every struct and shared constant to the shaders that declare them.
import { expect, test } from 'vitest';
// @ts-expect-error The package's entry point does not load in Node, and this file has no types of its own.
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { BRICK_RECORD } from '../../src/flood/layout.js';
import { WORD_BYTES } from '../../src/flood/solver.js';
import type { Struct } from '../../src/gpu/struct.js';

interface Reflected {
  readonly size: number;
  readonly members: readonly { name: string; offset: number; type: { name: string } }[];
}

const shaders = Object.values(
  import.meta.glob<string>('../../wgsl/**/*.wgsl', { query: '?raw', import: 'default', eager: true }),
).join('\n');
const modules = import.meta.glob<Record<string, unknown>>(
  ['../../src/**/*.ts', '!**/node/**', '!**/three/**', '!**/pixi/**'],
  { eager: true },
);
const exported = Object.values(modules).flatMap((module) => Object.entries(module));
const structs = [...new Set(exported.map(([, value]) => value))].filter(
  (value): value is Struct => Object(value).members && Object(value).pack,
);

function reflect(name: string): Reflected {
  const declarations = shaders.match(new RegExp(`^struct ${name} \\{[^}]*\\}`, 'gm')) ?? [];
  expect(declarations).toHaveLength(1);
  return new WgslReflect(declarations[0]).structs[0];
}

test.each(structs)('struct $name', ({ name, size, members }) => {
  const reflected = reflect(name);
  expect(size).toBe(reflected.size);
  expect(members).toMatchObject(
    reflected.members.map((member) => ({ name: member.name, offset: member.offset, type: member.type.name })),
  );
});

test("the flood's records", () => {
  const brick = reflect('Brick');
  expect({
    ...Object.fromEntries(brick.members.map(({ name, offset }) => [name, offset / 4])),
    length: brick.size / 4,
  }).toEqual(BRICK_RECORD);
  expect([reflect('WordMasks').size, reflect('WordBarriers').size]).toEqual([WORD_BYTES.masks, WORD_BYTES.barriers]);
});

// A shader's constant is matched by name, less the FLOOD_ prefix that keeps exported WGSL clear of users' names.
const constants = [...shaders.matchAll(/^const (\w+) = ([^;]+);/gm)].flatMap(([, name, expression]) => {
  const twin = exported.find(
    ([key, value]) => typeof value === 'number' && [key, `FLOOD_${key.replace('TEXEL_', '')}`].includes(name),
  );
  return twin ? [{ name, expression, value: twin[1] as number }] : [];
});

test.each(constants)('constant $name', ({ expression, value }) => {
  const [base, shift = 0] = expression.split('<<').map((term) => Number(term.trim().replace(/u$/, '')));
  expect(base * 2 ** shift).toBe(value === ~0x7fffffff ? value >>> 0 : value);
});

test('the search finds them', () => {
  expect(structs.map(({ name }) => name)).toContain('View');
  expect(constants.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['FLOOD_SOLID', 'FLOOD_LEVEL_FALLOFF', 'QUAD_CUT']),
  );
});

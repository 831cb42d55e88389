// The shader files, and what the build makes of them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import evenLight from '../../wgsl/precipitation/even_light.wgsl';
import { Bindings } from '../../src/gpu/bindings.js';
import { computePipeline } from '../../src/gpu/pipelines.js';
import { readBuffer } from '../../src/gpu/read-back.js';
import { readStruct } from '../../src/gpu/struct.js';
import { linkShader } from '../../vite.wgsl.js';
import { device, submit } from '../support/gpu.js';
import awkward, { AWKWARD, group } from './awkward.wgsl';

const sources = import.meta.glob<string>('../../wgsl/**/*.wgsl', { query: '?raw', import: 'default', eager: true });
const shaders = Object.values(sources).join('\n');
const modules = import.meta.glob<Record<string, unknown>>(
  ['../../src/**/*.ts', '!**/node/**', '!**/three*/**', '!**/babylon/**', '!**/pixi/**'],
  { eager: true },
);
const exported = Object.values(modules).flatMap((module) => Object.entries(module));
const namesIn = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].flatMap(([, names]) => names.split(', '));

test.each([false, true])('every file compiles with only what it imports (as shipped: %s)', async (isShipped) => {
  const fromCaller = {
    'particleLight\\(view': evenLight.code,
  };
  for (const label of Object.keys(sources)) {
    const code = await linkShader(join(import.meta.dirname, label), isShipped);
    const supplied = Object.entries(fromCaller).flatMap(([use, text]) => (new RegExp(use).test(code) ? text : []));
    const { messages } = await device.createShaderModule({ code: code + supplied.join('') }).getCompilationInfo();
    expect.soft([...messages].map(({ message }) => `${label}: ${message}`)).toEqual([]);
  }
});

test('nothing is imported in vain, and no struct is declared twice', () => {
  const entryPoints = namesIn(shaders, /^@(?:vertex|fragment|compute).*\nfn (\w+)/gm);
  const unused = Object.entries(sources).flatMap(([path, source]) => {
    const used = new Set([...entryPoints, ...namesIn(source.replace(/^import .*|\/\/.*/gm, ''), /(\w+)/g)]);
    return namesIn(source, /^import .*::\{?([\w, ]+)\}?;/gm).flatMap((name) =>
      used.has(name) ? [] : `${path}: ${name}`,
    );
  });
  expect(unused).toEqual([]);
  expect(namesIn(shaders, /^struct (\w+)/gm).filter((name, at, all) => all.indexOf(name) !== at)).toEqual([]);
});

test('a name that is not imported stops the build', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fulgur_'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'stray.wgsl'), 'fn grey() -> f32 { return luminance(vec3f(1.0)); }');
  await expect(linkShader(join(folder, 'stray.wgsl'))).rejects.toThrow(/luminance/);
});

test('the GPU finds the members of a struct, and its bindings, where their names put them', async () => {
  const matrix = Array.from({ length: 16 }, (_, at) => at + 0.5);
  const values = [1, 2].map((first) => ({
    first,
    triple: [3, -4, 5],
    tucked: 6,
    pair: [7, 8.5],
    matrix,
    row: [9, 10, 2 ** 31],
  }));
  const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const [inputs, outputs] = [0, 1].map(() =>
    device.createBuffer({ size: 2 * AWKWARD.size, usage: STORAGE | COPY_SRC | COPY_DST }),
  );
  device.queue.writeBuffer(inputs, 0, AWKWARD.packAll(values));
  const pipeline = await computePipeline(device, { module: device.createShaderModule(awkward), entryPoint: 'negate' }, [
    group,
  ]);
  submit((encoder) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    new Bindings(device, group, 'compute').set(pass, { inputs, outputs });
    pass.dispatchWorkgroups(1);
    pass.end();
  });
  expect(readStruct(AWKWARD, new DataView(await readBuffer(device, outputs)), AWKWARD.size)).toEqual({
    first: -2,
    triple: [-3, 4, -5],
    tucked: 2 ** 32 - 7,
    pair: [-7, -8.5],
    matrix: matrix.map((value) => -value),
    row: [2 ** 31, 10, 9],
  });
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
  expect(constants.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['FLOOD_SOLID', 'FLOOD_LEVEL_FALLOFF', 'QUAD_CUT']),
  );
});

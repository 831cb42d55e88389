import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';

const FLOORS = [
  ['core'],
  ['world', 'climate', 'gpu'],
  ['grid', 'formats', 'terrain'],
  ['flood', 'rays', 'bounce', 'shadows', 'bolts', 'lines', 'sky', 'precipitation', 'lights2d'],
  ['post'],
  ['renderer', 'renderer2d'],
  ['webgl'],
  ['canvas', 'engines'],
  ['node', 'three', 'three-webgl', 'babylon', 'pixi'],
];
const floorOf = (folder: string): number => FLOORS.findIndex((folders) => folders.includes(folder));
const importsOf = (source: string): string[] =>
  [...source.matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, path]) => path);

test('imports run downward only', () => {
  const sources = import.meta.glob<string>('../../src/*/**/*.ts', { query: '?raw', import: 'default', eager: true });
  const upward = Object.entries(sources).flatMap(([path, source]) => {
    const own = path.split('/')[3];
    return (
      importsOf(source)
        .map((imported) => relative('../..', join(dirname(path), imported)).split(/[\\/]/))
        // The top floor may use the public entry points, which lie directly in src.
        .filter(
          ([, folder, file]) =>
            folder !== own && (file ? floorOf(folder) >= floorOf(own) : floorOf(own) < FLOORS.length - 1),
        )
        .map((parts) => `${path} imports ${parts.join('/')}`)
    );
  });
  expect(upward).toEqual([]);
});

test('demos use public names only', () => {
  const sources = import.meta.glob<string>(['../../demos/**/*.ts', '!**/launch/**'], {
    query: '?raw',
    import: 'default',
    eager: true,
  });
  expect(
    Object.values(sources)
      .flatMap(importsOf)
      .filter((path) => path.includes('/src/')),
  ).toEqual([]);
});

test('shaders import downward only', () => {
  const sources = import.meta.glob<string>('../../wgsl/**/*.wgsl', { query: '?raw', import: 'default', eager: true });
  const upward = Object.entries(sources).flatMap(([path, source]) =>
    [...source.matchAll(/^import package::(\w+)/gm)]
      .filter(([, folder]) => folder !== path.split('/')[3] && floorOf(folder) >= floorOf(path.split('/')[3]))
      .map(([line]) => `${path}: ${line}`),
  );
  expect(upward).toEqual([]);
});

test('the benchmarks import nothing from the demos', () => {
  const sources = import.meta.glob<string>('../../bench/**/*.ts', { query: '?raw', import: 'default', eager: true });
  expect(
    Object.values(sources)
      .flatMap(importsOf)
      .filter((path) => path.includes('/demos/')),
  ).toEqual([]);
});

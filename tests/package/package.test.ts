// The built package, as an application's bundler and Node see it.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { publint } from 'publint';
import { build, type Rolldown } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

const root = join(import.meta.dirname, '../..');
const built = (entry: keyof typeof manifest.exports): string =>
  join(root, (manifest.exports[entry] as { default: string }).default);

beforeAll(() => void execFileSync('npm', ['run', '--silent', 'build'], { cwd: root }));

/** The minified chunks of a program, its entry first. */
async function bundle(source: string): Promise<Rolldown.OutputChunk[]> {
  const program = {
    name: 'program',
    resolveId: (id: string) => (id === 'program' ? '\0program' : undefined),
    load: (id: string) => (id === '\0program' ? source : undefined),
  };
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [program],
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: { input: 'program', external: [/^three/, 'pixi.js'] },
    },
  });
  return (result as Rolldown.RolldownOutput).output.filter((file) => file.type === 'chunk');
}

const using = (names: string, entry: keyof typeof manifest.exports = '.'): string =>
  `import { ${names} } from ${JSON.stringify(built(entry))}; console.log(${names});`;

test('publint has no complaint', async () => {
  expect((await publint({ pkgDir: root, strict: true, pack: false })).messages).toEqual([]);
});

test.each([
  ['Bolts, Lines, View, naturalBolt', 15_000],
  ['VoxelWorld, FloodLight, floodSamplingWgsl', 20_000],
])('%s cost at most %i bytes gzipped', async (names, budget) => {
  const [{ code }] = await bundle(using(names));
  expect(code).toContain('@compute');
  expect(gzipSync(code).length).toBeLessThanOrEqual(budget);
});

test('the Minecraft tables load only when needed', async () => {
  const [entry, ...lazy] = await bundle(using('readWorld', './formats'));
  expect([entry, ...lazy].map(({ code }) => code.includes('sea_lantern'))).toContain(true);
  expect(entry.code).not.toContain('sea_lantern');
});

test('fulgur/cpu lights a world in a worker without WebGPU', async () => {
  const source = `
    import(${JSON.stringify(pathToFileURL(built('./cpu')))}).then(({ CpuFloodLight, VoxelWorld }) => {
      const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'lamp', emission: [15, 9, 3] }] });
      world.setBlock([0, 0, 0], 1);
      const light = new CpuFloodLight({ world, bounds: { origin: [0, 0, 0], size: [8, 8, 8] } });
      require('node:worker_threads').parentPort.postMessage([typeof GPUBufferUsage, light.lightAt([2, 0, 0])]);
    });`;
  expect(await once(new Worker(source, { eval: true }), 'message')).toEqual([['undefined', 0xfd71]]);
});

// The built package, as an application's bundler and Node see it.
import { execFileSync, spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { publint } from 'publint';
import { subset } from 'semver';
import { build, type Rolldown } from 'vite';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { cubeFile } from '../formats/vox-writer.js';
import { docExamples } from './doc-examples.js';
import { guideFiles } from '../support/guide.js';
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
      rolldownOptions: { input: 'program', external: [/^three/, /^@babylonjs/, 'pixi.js'] },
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
  ['VoxelWorld, FloodLight, floodSamplingWgsl', 21_620],
])('%s cost at most %i bytes gzipped', async (names, budget) => {
  const [{ code }] = await bundle(using(names));
  expect(code).toContain('@compute');
  expect(gzipSync(code).length).toBeLessThanOrEqual(budget);
});

test('neither the linker nor the types of shader files are needed to use the package', () => {
  const files = readdirSync(join(root, 'dist'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\.[jt]s$/.test(path),
  );
  const needing = files.filter((path) =>
    /from ['"](wesl|wgsl_reflect|.*\.wgsl['"])/.test(readFileSync(join(root, 'dist', path), 'utf8')),
  );
  expect(needing).toEqual([]);
});

test('the Minecraft tables load only when needed', async () => {
  const [entry, ...lazy] = await bundle(using('readWorld', './formats'));
  expect([entry, ...lazy].map(({ code }) => code.includes('sea_lantern'))).toContain(true);
  expect(entry.code).not.toContain('sea_lantern');
  // Nor does a Minecraft file bring the code for packs.
  const forPacks = [entry, ...lazy].filter(({ code }) => code.includes('tintindex'));
  expect(forPacks.map(({ isDynamicEntry, code }) => [isDynamicEntry, code.includes('BlockStatePalette')])).toEqual([
    [true, false],
  ]);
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

/** A copy of the package that has only some packages beside it, each by the name that it is to have there. */
function installBeside(packages: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'fulgur-installed-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of ['dist', 'package.json']) cpSync(join(root, path), join(folder, path), { recursive: true });
  for (const [name, source] of Object.entries(packages)) {
    mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
    symlinkSync(join(root, 'node_modules', source), join(folder, 'node_modules', name), 'junction');
  }
  return folder;
}

const asNamed = (names: readonly string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, name]));

test.each([
  ['three', 'three-0.170', 'fulgur/three needs three 0.188 or later, but this is 0.170'],
  ['three-webgl', 'three-0.152', 'fulgur/three-webgl needs three 0.160 or later, but this is 0.152'],
])('fulgur/%s loads beside %s, and when called says what it needs', (adapter, three, message) => {
  const cwd = installBeside({ ...asNamed(Object.keys(manifest.dependencies)), three });
  // three 0.170 reads these of a browser as it loads.
  const browser = `globalThis.self = globalThis; globalThis.navigator ??= { userAgent: '' };`;
  const script = `${browser} (await import('fulgur/${adapter}')).applyFloodLight();`;
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { cwd, encoding: 'utf8' });
  expect(stderr).toContain(`FulgurError: ${message}`);
});

test('no version of an engine keeps npm from installing the package', () => {
  for (const range of Object.values(manifest.peerDependencies)) expect(subset('>=0.0.0', range)).toBe(true);
});

/** Runs the command on a small model, with only some of the dependencies. */
function renderWith(dependencies: readonly string[]): SpawnSyncReturns<string> {
  const folder = installBeside(asNamed(dependencies));
  writeFileSync(join(folder, 'cube.vox'), cubeFile(2, 216));
  // As in a shell where nothing has chosen a driver yet.
  const env = { ...process.env, VK_ICD_FILENAMES: undefined, NODEVICE_SELECT: undefined };
  const args = [manifest.bin.fulgur, 'render', 'cube.vox', '-o', 'cube.png', '--size', '16x16', '--samples', '2'];
  return spawnSync(process.execPath, args, { cwd: folder, env, encoding: 'utf8' });
}

test('the installed command renders, and prints nothing but its own progress', () => {
  const { status, stderr } = renderWith(Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }));
  expect([...new Set(stderr.split('\n').map((line) => line.split(' ')[0]))]).toEqual([
    'Reading',
    'Compiling',
    'Lighting',
    'Bouncing',
    'Drawing',
    'Wrote',
    '',
  ]);
  expect(status).toBe(0);
});

test('without the optional package for WebGPU it says so, with the cause', () => {
  const { status, stderr } = renderWith(Object.keys(manifest.dependencies));
  expect(stderr).toMatch(/\nfulgur: The optional "webgpu" package.*Cannot find package 'webgpu'.*\n$/);
  expect(status).toBe(1);
});

test('every link of the installed manual leads to an installed file', () => {
  const listing = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts', '--silent'], {
    cwd: root,
    encoding: 'utf8',
  });
  const paths = (JSON.parse(listing) as { files: { path: string }[] }[])[0].files.map(({ path }) => path);
  const links = paths
    .filter((path) => path.endsWith('.md'))
    .flatMap((page) =>
      Array.from(readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!https?:)([^)#\s]+)/g), ([, link]) =>
        posix.join(posix.dirname(page), link),
      ),
    );
  expect(links).toContain('docs/renderer.md');
  expect(links.filter((link) => !paths.includes(link))).toEqual([]);
});

test("the guide and each doc comment's example type-check against the built package", () => {
  const folder = join(root, '.cache/typed-examples');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const examples = docExamples(join(root, 'src'));
  expect(examples.length).toBeGreaterThan(20);
  // Both versions of the guide's main.ts.
  const mains = guideFiles().flatMap(([name, text], at) => (name === 'main.ts' ? [[`main-${at}.ts`, text]] : []));
  for (const [name, text] of [...guideFiles(), ...mains, ...examples]) writeFileSync(join(folder, name), text);
  const compilerOptions = {
    target: 'ES2023',
    module: 'preserve',
    types: ['@webgpu/types'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const { stdout, status } = spawnSync('npx', ['tsc', '-p', folder], { cwd: root, encoding: 'utf8' });
  expect([stdout, status]).toEqual(['', 0]);
});

test.each(['vite', 'vitest'])('%s runs on every Node that the package names', (tool) => {
  const { engines } = JSON.parse(
    readFileSync(join(root, 'node_modules', tool, 'package.json'), 'utf8'),
  ) as typeof manifest;
  expect(subset(manifest.engines.node, engines.node)).toBe(true);
});

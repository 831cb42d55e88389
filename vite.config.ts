import { readdirSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
import type { TestSpecification } from 'vitest/node';
import { redirectToPages } from './demos/launch/redirects.js';
import manifest from './package.json' with { type: 'json' };
import { IN_ONE_WORKER, rankOf, sharingFiles } from './tests/support/schedule.js';
import { declareShaders, linkShaders } from './vite.wgsl.js';

const inProject = (path: string): string => join(import.meta.dirname, path);
const nodeBuiltins = [/^node:/, ...builtinModules];

/** Linking shaders is most of any build, and no cause for a warning. */
const checks = { pluginTimings: false };

/** A JavaScript engine folds a `const` into a hot loop, and loads a `var` at every use. */
const KEEP_CONST = { topLevelVar: false };

// Demos, benchmarks and tests import the library by its public names, and get its source.
const resolve = {
  alias: [
    { find: /^fulgur$/, replacement: inProject('src/index.ts') },
    { find: /^fulgur\/cpu$/, replacement: inProject('src/cpu.ts') },
    { find: /^fulgur\/([\w-]+)$/, replacement: inProject('src/$1/index.ts') },
  ],
};

/** The benchmarks' peer is an old three.js under another name, whose examples must import that version. */
const oldThree: Plugin = {
  name: 'old-three',
  enforce: 'pre',
  resolveId: (source, importer) =>
    source === 'three' && importer?.includes('three-0.152')
      ? inProject('node_modules/three-0.152/build/three.module.js')
      : undefined,
};

/** One output file per source file, so that an application's bundler can drop the parts it does not use. */
const library: ViteUserConfig = {
  plugins: [linkShaders, declareShaders],
  build: {
    target: 'es2023',
    minify: false,
    lib: {
      entry: [
        'index.ts',
        'cpu.ts',
        'formats/index.ts',
        'terrain/index.ts',
        'three/index.ts',
        'three-webgl/index.ts',
        'webgl/index.ts',
        'babylon/index.ts',
        'pixi/index.ts',
        'node/index.ts',
        'node/bin.ts',
      ].map((path) => inProject(`src/${path}`)),
      formats: ['es'],
    },
    rolldownOptions: {
      checks,
      external: [
        ...nodeBuiltins,
        /^three($|\/)/,
        /^@babylonjs\//,
        'pixi.js',
        /^deepslate\//,
        ...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
      ],
      output: { ...KEEP_CONST, preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
    },
  },
};

/** A Node program as one file in .cache. Node cannot run TypeScript or import shaders by itself. */
function program(name: string, entry: string): ViteUserConfig {
  return {
    resolve,
    plugins: [linkShaders, oldThree],
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['vite', 'puppeteer', 'webgpu'] },
    build: {
      ssr: inProject(entry),
      outDir: '.cache',
      emptyOutDir: false,
      rolldownOptions: { checks, output: { ...KEEP_CONST, entryFileNames: `${name}.mjs`, codeSplitting: false } },
    },
  };
}

function demos(): ViteUserConfig {
  const pages = readdirSync(inProject('demos'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.html'),
  );
  return {
    resolve,
    plugins: [linkShaders, oldThree, redirectToPages(pages)],
    // A worker is bundled apart, without the plugins above.
    worker: { plugins: () => [linkShaders], rolldownOptions: { checks } },
    base: './',
    appType: 'mpa',
    server: { host: '127.0.0.1' },
    optimizeDeps: { entries: 'demos/**/*.html', exclude: ['three-0.152'] },
    build: {
      outDir: '.cache/site',
      // Babylon.js is this large, and only its own page loads it.
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { checks, input: pages.map((page) => inProject(`demos/${page}`)) },
    },
  };
}

async function tests(): Promise<ViteUserConfig> {
  const { BaseSequencer } = await import('vitest/node');
  class LongestFirst extends BaseSequencer {
    override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
      return (await super.sort(files)).toSorted((a, b) => rankOf(a.moduleId) - rankOf(b.moduleId));
    }
  }
  // Any other command finds each file by its own name.
  const usesOneWorker = /^run$|in-one-worker/.test(process.argv.slice(2).join());
  return {
    resolve,
    plugins: [linkShaders],
    test: {
      include: ['tests/**/*.test.ts'],
      exclude: usesOneWorker ? sharingFiles() : [IN_ONE_WORKER],
      sequence: { sequencer: LongestFirst },
      globalSetup: 'src/node/browser/ensure-chrome.ts',
      // Dawn is a native module, and the software adapter uses every core by itself.
      pool: 'forks',
      maxWorkers: 2,
      // Compiling shaders takes longer than running them, so files share a device.
      isolate: false,
      setupFiles: 'tests/support/setup.ts',
      restoreMocks: true,
      unstubGlobals: true,
      testTimeout: 240_000,
      hookTimeout: 120_000,
    },
  };
}

export default defineConfig(({ mode }) => {
  if (mode === 'library') return library;
  if (mode === 'bench') return program('bench', 'bench/main.ts');
  if (mode === 'start') return program('start', 'demos/launch/start.ts');
  return mode === 'test' ? tests() : demos();
});

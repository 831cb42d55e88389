// Serves pages as Vite builds them. They load several times faster than from its development server.
import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build, loadConfigFromFile, mergeConfig, preview } from 'vite';
import { useServed, type Demos } from './pages.js';

const built = new Set<string>();

/** One plain file server and one browser for the test file. Each worker builds into a folder of its own, once. */
function useBuilt(name: string, buildInto: (outDir: string) => unknown, base = '/'): Demos {
  const outDir = `.cache/pages/worker-${process.env.VITEST_POOL_ID}/${name}`;
  return useServed(async () => {
    if (!built.has(name)) await buildInto(outDir);
    built.add(name);
    const address = { host: '127.0.0.1', port: 0 };
    const server = await preview({ configFile: false, base, appType: 'mpa', build: { outDir }, preview: address });
    return { server, url: `${server.resolvedUrls!.local[0]}demos/` };
  });
}

/** The demos' static site. */
export function useSite(base?: string): Demos {
  const env = { ...process.env, NODE_ENV: 'production' };
  return useBuilt(
    'site',
    (outDir) => execSync(`npm run build:demos -- --outDir ${outDir}`, { env, stdio: 'pipe' }),
    base,
  );
}

/** The pages in a folder. `packages` gives a package's name to another, and `works` picks the pages that work with those. */
export function usePrograms(
  folder: string,
  packages: Record<string, string> = {},
  works: (page: string) => boolean = () => true,
): Demos {
  return useBuilt(join(folder, ...Object.values(packages)).replaceAll(/[\\/]/g, '-'), async (outDir) => {
    const pages = readdirSync(folder).filter((page) => page.endsWith('.html') && works(page));
    // Chrome is tried on the gallery.
    const input = ['demos/index.html', ...pages.map((page) => join(folder, page))];
    const { config } = (await loadConfigFromFile({ command: 'build', mode: 'production' }))!;
    await build({
      ...mergeConfig(config, { resolve: { alias: packages } }),
      configFile: false,
      logLevel: 'error',
      build: { outDir, minify: false, reportCompressedSize: false, rolldownOptions: { input } },
    });
  });
}

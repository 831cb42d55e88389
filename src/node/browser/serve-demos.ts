import type { InlineConfig, ViteDevServer } from 'vite';

/** Serves the demos on this machine only. `url` ends in a slash. */
export async function serveDemos(config: InlineConfig): Promise<{ server: ViteDevServer; url: string }> {
  // Imported late, so that the bundled benchmark runs on a machine without it.
  const { createServer } = await import('vite');
  const server = await createServer({ mode: 'development', logLevel: 'warn', ...config });
  await server.listen();
  return { server, url: `${server.resolvedUrls!.local[0]}demos/` };
}

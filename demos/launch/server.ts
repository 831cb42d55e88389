import type { InlineConfig, Plugin, ViteDevServer } from 'vite';

/** Serves the demos on this machine only. `url` ends in a slash. */
export async function serveDemos(config: InlineConfig): Promise<{ server: ViteDevServer; url: string }> {
  const toGallery: Plugin = {
    name: 'root-to-gallery',
    configureServer: ({ middlewares }) => {
      middlewares.use((request, response, next) =>
        request.url === '/' ? response.writeHead(302, { location: '/demos/' }).end() : next(),
      );
    },
  };
  // Imported late, so that the bundled benchmark runs on a machine without it.
  const { createServer } = await import('vite');
  const server = await createServer({ mode: 'development', logLevel: 'warn', plugins: [toGallery], ...config });
  await server.listen();
  return { server, url: `${server.resolvedUrls!.local[0]}demos/` };
}

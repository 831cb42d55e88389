import type { Connect, Plugin } from 'vite';

/** Sends the root to the gallery, and a page's folder to the same with a final slash, which its relative links need. */
export function redirectToPages(pages: readonly string[]): Plugin {
  const folders = pages
    .map((page) => `/demos/${page.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('/index.html'))
    .map((path) => path.slice(0, -'/index.html'.length));
  const redirect: Connect.NextHandleFunction = ({ url = '' }, response, next) => {
    const [path] = url.split('?');
    const folder = path === '/' ? '/demos' : folders.find((known) => known === path);
    if (folder) response.writeHead(302, { location: `${folder}/${url.slice(path.length)}` }).end();
    else next();
  };
  return {
    name: 'redirect-to-pages',
    configureServer: ({ middlewares }) => void middlewares.use(redirect),
    configurePreviewServer: ({ middlewares }) => void middlewares.use(redirect),
  };
}

// npm start: serves the demos, and opens them in Chrome where there is a display.
import { launchChrome } from '../../src/node/browser/launch.js';
import ensureChrome from '../../src/node/browser/ensure-chrome.js';
import { serveDemos } from '../../src/node/browser/serve-demos.js';

const { url } = await serveDemos({ server: { port: Number(process.env.PORT ?? 5173) } });
console.log(`The demos are at ${url}`);

try {
  ensureChrome();
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) {
    const { browser, isSoftware } = await launchChrome({
      probeUrl: url,
      headless: false,
      args: ['--window-size=1360,860'],
    });
    if (isSoftware) console.log('No GPU works here, so Chrome runs on its software adapter.');
    await (await browser.pages())[0].goto(url);
  } else {
    console.log('There is no display, so no browser was opened.');
  }
} catch (error) {
  // The server is still of use to a browser that the user opens.
  console.error(error instanceof Error ? error.message : error);
}

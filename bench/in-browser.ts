import { launchChrome } from '../src/node/browser/launch.js';
import ensureChrome from '../src/node/browser/ensure-chrome.js';
import { serveDemos } from '../src/node/browser/serve-demos.js';
import type { Report } from './report.js';

/** Runs suites on the benchmark page in headless Chrome. It needs the checkout. */
export async function runInBrowser(names: readonly string[], progress: (status: string) => void): Promise<Report> {
  ensureChrome();
  const { server, url } = await serveDemos({ server: { port: 0, watch: null } });
  try {
    const args = ['--disable-dawn-features=timestamp_quantization'];
    const { browser } = await launchChrome({ probeUrl: url, headless: true, args });
    try {
      const page = await browser.newPage();
      await page.goto(`${url}bench/?run=${names.join()}`);
      await page.exposeFunction('tellProgress', progress);
      await page.$eval('#status', (status) => {
        const { tellProgress } = window as unknown as { tellProgress: typeof progress };
        new MutationObserver(() => tellProgress(status.textContent)).observe(status, { childList: true });
      });
      await page.waitForSelector('body[data-outcome]', { timeout: 0 });
      const link = await page.$eval('a[download]', (anchor) => anchor.href);
      if (!link) throw new Error(await page.$eval('#status', (status) => status.textContent));
      return await page.evaluate(async (href) => (await fetch(href)).json() as Promise<Report>, link);
    } finally {
      await browser.close();
    }
  } finally {
    await server.close();
  }
}

// Drives the demos in a real Chrome, through their own controls.
import { basename } from 'node:path';
import { decode } from 'fast-png';
import type { Pixels } from 'fulgur';
import type { Browser, ElementHandle, KeyInput, Page } from 'puppeteer';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChrome } from '../../src/node/browser/launch.js';
import { serveDemos } from '../../src/node/browser/serve-demos.js';
import { DeviceLender, holdBackgroundCompilesIn } from './page-devices.js';

const PATIENCE = { timeout: 180_000, polling: 50 };
const CHROME_FLAGS = [
  // For a new device after each crash.
  '--disable-domain-blocking-for-3d-apis',
  '--disable-gpu-process-crash-limit',
  // Each window would load these pages of Chrome's own, and compile shaders to draw text and panels.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
  '--disable-gpu-rasterization',
];
const FIELD = 'select, input:not([type=color])';

export function decodeScreenshot(png: Uint8Array): Pixels {
  const { width, height, data, channels } = decode(png);
  const byteAt = (at: number): number => (at % 4 === 3 ? 255 : data[(at >> 2) * channels + (at % 4)]);
  return { width, height, data: new Uint8Array(4 * width * height).map((_, at) => byteAt(at)) };
}

export class DemoPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async ready(): Promise<void> {
    await this.page.waitForFunction(
      () => document.body.dataset.ready || document.querySelector('#problem:not([hidden])'),
      PATIENCE,
    );
    expect(await this.page.evaluate(() => document.querySelector('#problem')?.textContent ?? '')).toBe('');
  }

  /** Waits until the page's status line matches, and returns it. */
  async status(pattern: RegExp, timeout = PATIENCE.timeout): Promise<string> {
    const read = (): Promise<string> => this.page.$eval('#status', (status) => status.textContent ?? '');
    await expect.poll(read, { timeout, interval: 50 }).toMatch(pattern);
    return read();
  }

  async frames(count = 2): Promise<void> {
    const before = await this.page.evaluate(() => Number(document.body.dataset.frames));
    await this.page.waitForFunction(
      (wanted) => Number(document.body.dataset.frames) >= wanted,
      PATIENCE,
      before + count,
    );
  }

  /** Presses a button or ticks a box of the panel. */
  async press(name: string): Promise<void> {
    await (await this.#control(name, 'button, input')).click();
  }

  /** Types into a field of the panel, or picks from a list. */
  async set(name: string, value: string | number): Promise<void> {
    const field = await this.#control(name, FIELD);
    if (await field.evaluate((node) => node.tagName === 'SELECT')) {
      await field.select(String(value));
      return;
    }
    await field.click({ count: 3 });
    await field.type(`${value}\n`);
  }

  /** What a control of the panel shows. A box shows `true` or `false`. */
  async shown(name: string): Promise<string> {
    return (await this.#control(name, FIELD)).evaluate((node) => {
      const { type, checked, value } = node as HTMLInputElement;
      return type === 'checkbox' ? String(checked) : value;
    });
  }

  /** Leaves the focus in a control, as using it does. */
  async focus(name: string): Promise<void> {
    await (await this.#control(name, `${FIELD}, button`)).focus();
  }

  async pressWithControl(key: KeyInput): Promise<void> {
    await this.page.keyboard.down('Control');
    await this.page.keyboard.press(key);
    await this.page.keyboard.up('Control');
  }

  /** A finger that stays for as long as the events' own clock says, however slow the machine is. */
  async touch(x: number, y: number, seconds: number): Promise<void> {
    const [session, timestamp] = [await this.page.createCDPSession(), Date.now() / 1000 - seconds];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }], timestamp });
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchEnd',
      touchPoints: [],
      timestamp: timestamp + seconds,
    });
  }

  /** The picture without the panels, once it has come to rest unless it is `moving`. */
  async picture(moving = false): Promise<Pixels> {
    await this.page.evaluate(() => {
      document.body.dataset.resting = 'false';
      dispatchEvent(new Event('resize'));
    });
    if (moving) await this.frames();
    else await this.page.waitForFunction(() => document.body.dataset.resting === 'true', PATIENCE);
    const style = await this.page.addStyleTag({ content: '.panel, .lil-gui, .overlay { visibility: hidden }' });
    const picture = decodeScreenshot(await this.page.screenshot());
    await style.evaluate((node) => node.remove());
    return picture;
  }

  async drag(from: readonly number[], to: readonly number[]): Promise<void> {
    await this.page.mouse.move(from[0], from[1]);
    await this.page.mouse.down();
    await this.page.mouse.move(to[0], to[1], { steps: 4 });
    await this.page.mouse.up();
  }

  async drop(name: string, bytes: Uint8Array): Promise<void> {
    await this.page.evaluate(
      async (fileName, base64) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([await (await fetch(`data:;base64,${base64}`)).blob()], fileName));
        // Firefox keeps the files of a made-up `DragEvent` from the page.
        dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
      },
      name,
      Buffer.from(bytes).toString('base64'),
    );
  }

  async #control(name: string, selector: string): Promise<ElementHandle> {
    const handle = await this.page.evaluateHandle(
      (label, kind) =>
        [...document.querySelectorAll('.lil-controller')]
          .find((row) => row.querySelector('.lil-name')?.textContent === label && row.checkVisibility())
          ?.querySelector(kind),
      name,
      selector,
    );
    const control = handle.asElement();
    if (!control) throw new Error(`The panel has no control named "${name}".`);
    return control as ElementHandle;
  }
}

/** For `open`: the page gets no adapter, and so stays loading, until `finishLoading` is called. */
export const holdLoading = (page: Page): Promise<unknown> =>
  page.evaluateOnNewDocument(() => {
    const released = new Promise((resolve) => addEventListener('finish-loading', resolve));
    const request = navigator.gpu?.requestAdapter.bind(navigator.gpu);
    if (request) navigator.gpu.requestAdapter = (options) => released.then(() => request(options));
  });

export const finishLoading = (page: Page): Promise<unknown> =>
  page.evaluate(() => dispatchEvent(new Event('finish-loading')));

/** For `open`: the same layout, with a quarter of the pixels to draw. */
export const atHalfResolution = (page: Page): Promise<unknown> =>
  page.setViewport({ ...page.viewport()!, deviceScaleFactor: 0.5 });

export const withoutWebGpu = (page: Page): Promise<unknown> =>
  page.evaluateOnNewDocument(() => delete Object.getPrototypeOf(navigator).gpu);

export interface Demos {
  url(): string;
  /** Opens a page below demos/. Anything that it logs as an error or warning fails the test. */
  open(path: string, prepare?: (page: Page) => Promise<unknown>): Promise<DemoPage>;
  /** The same, but the page borrows one device, with all that earlier pages of the test file have compiled on it. */
  openOnSharedDevice(path: string, prepare?: (page: Page) => Promise<unknown>): Promise<DemoPage>;
  /** A real loss of the device. Resolves once the page has a new one. */
  crashGpuProcess(demo: DemoPage): Promise<void>;
}

/**
 * A development server and one browser for the test file. `pages` is the folder of all that it opens. Vite must see them
 * as it starts: on meeting a package later it bundles them all again, and fails the requests that are under way.
 * `packages` gives a package's name to another.
 */
export function useDevServer(pages: string, packages: Record<string, string> = {}): Demos {
  // Servers that run side by side must neither share a cache nor reload for each other's files.
  const cacheDir = `node_modules/.vite/worker-${process.env.VITEST_POOL_ID}-${basename(pages).replaceAll(/\W/g, '')}`;
  const optimizeDeps = { entries: `${pages}/**/*.html` };
  const resolve = { alias: packages };
  return useServed(() => serveDemos({ cacheDir, optimizeDeps, resolve, server: { port: 0, watch: null } }));
}

export interface Served {
  readonly server: { close(): Promise<void> };
  /** Of the gallery's folder, with its final slash. */
  readonly url: string;
}

/** Until `close` has ended the test, any of these pages' errors and warnings fails it. */
function forbidComplaints(pages: readonly Page[], close: () => Promise<void>): void {
  const complaints: string[] = [];
  for (const page of pages) {
    page.on('pageerror', (error) => complaints.push(String(error)));
    page.on('console', (message) => ['error', 'warn'].includes(message.type()) && complaints.push(message.text()));
  }
  onTestFinished(async () => {
    await close();
    // Chrome warns of a deliberate crash of the GPU process, and of software WebGL. Babylon warns of a lost context.
    expect(complaints.filter((text) => !/external Instance reference|WebGL|WebGPU context/.test(text))).toEqual([]);
  });
}

/** The same for any server. */
export function useServed(serve: () => Promise<Served>): Demos {
  let served: Served;
  let browser: Browser;
  let lender: DeviceLender | undefined;
  beforeAll(async () => {
    served = await serve();
    ({ browser } = await launchChrome({ probeUrl: served.url, headless: true, args: CHROME_FLAGS }));
  });
  afterAll(async () => {
    await browser?.close();
    await served?.server.close();
  });
  async function load(page: Page, path: string, prepare?: (page: Page) => Promise<unknown>): Promise<DemoPage> {
    await page.setViewport({ width: 800, height: 560 });
    await prepare?.(page);
    await page.goto(served.url + path);
    return new DemoPage(page);
  }
  return {
    url: () => served.url,
    async crashGpuProcess(demo) {
      await (await browser.target().createCDPSession()).send('Browser.crashGpuProcess');
      await demo.page.waitForFunction(() => document.body.dataset.recoveries, PATIENCE);
      await demo.frames(1);
    },
    async open(path, prepare) {
      const context = await browser.createBrowserContext({ downloadBehavior: { policy: 'deny' } });
      const page = await context.newPage();
      forbidComplaints([page], () => context.close());
      await holdBackgroundCompilesIn(page);
      return load(page, path, prepare);
    },
    async openOnSharedDevice(path, prepare) {
      const owner = (lender ??= await DeviceLender.create(browser, served.url));
      const page = await owner.newBorrower();
      // A device's errors are logged in the page that made it.
      forbidComplaints([page, owner.page], () => owner.close(page));
      return load(page, path, prepare);
    },
  };
}

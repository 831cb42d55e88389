// Spares pages the compiling that their tests do not need.
import type { Browser, Page } from 'puppeteer';
import { compileOnce, holdBackgroundCompiles } from './compile-once.js';

interface Lending {
  /** The same real device each time, until it is lost. */
  lend(descriptor?: GPUDeviceDescriptor): Promise<GPUDevice>;
}

export const holdBackgroundCompilesIn = (page: Page): Promise<unknown> =>
  page.evaluateOnNewDocument(`if (globalThis.GPUDevice) (${String(holdBackgroundCompiles)})(GPUDevice.prototype)`);

/** Runs in the lender. */
function offerDevice(...equip: ((device: GPUDevice) => void)[]): void {
  let lent: Promise<GPUDevice> | undefined;
  const request = async (descriptor?: GPUDeviceDescriptor): Promise<GPUDevice> => {
    const device = await (await navigator.gpu.requestAdapter())!.requestDevice(descriptor);
    for (const each of equip) each(device);
    void device.lost.then(() => (lent = undefined));
    return device;
  };
  Object.assign(window, { lend: (descriptor) => (lent ??= request(descriptor)) } satisfies Lending);
}

/** Runs in a borrower. After a loss it gets a device of its own, as any page does. */
function borrowDevice(): void {
  const requestDevice = Reflect.get(GPUAdapter.prototype, 'requestDevice');
  GPUAdapter.prototype.requestDevice = (descriptor) => {
    GPUAdapter.prototype.requestDevice = requestDevice;
    return (window.opener as Lending).lend(descriptor);
  };
}

/** A page that holds a device. Windows that it opens on its own origin can use that, and all that it has compiled. */
export class DeviceLender {
  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
  }

  static async create(browser: Browser, url: string): Promise<DeviceLender> {
    const page = await browser.newPage();
    await page.goto(url);
    await page.evaluate(`(${String(offerDevice)})(${String(compileOnce)}, ${String(holdBackgroundCompiles)})`);
    return new DeviceLender(page);
  }

  async newBorrower(): Promise<Page> {
    const opened = new Promise<Page>((resolve) => this.page.once('popup', (popup) => resolve(popup!)));
    await this.page.evaluate(() => void window.open('about:blank'));
    const page = await opened;
    await holdBackgroundCompilesIn(page);
    await page.evaluateOnNewDocument(borrowDevice);
    return page;
  }

  /** The next borrower finds none of this one's settings. */
  async close(borrower: Page): Promise<void> {
    await borrower.close();
    await this.page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  }
}

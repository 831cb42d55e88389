// Starts Chrome with a WebGPU adapter that works: the GPU if there is one, else SwiftShader.
import type { Browser } from 'puppeteer';
import { findChrome } from '../chrome.js';

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const HARDWARE = ['--enable-unsafe-webgpu', ...(process.platform === 'linux' ? ['--enable-features=Vulkan'] : [])];
const SOFTWARE = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
];

/** Runs in the page. Without a GPU there may still be an adapter, whose device dies on its first frame. */
async function presentsFrames(): Promise<boolean> {
  const present = async (): Promise<boolean> => {
    const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
    const context = document.body.appendChild(document.createElement('canvas')).getContext('webgpu')!;
    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    let isLost = false;
    void device.lost.then(() => (isLost = true));
    for (let frame = 0; frame < 3; frame++) {
      const encoder = device.createCommandEncoder();
      encoder
        .beginRenderPass({
          colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
        })
        .end();
      device.queue.submit([encoder.finish()]);
      await device.queue.onSubmittedWorkDone();
      await new Promise(requestAnimationFrame);
    }
    return !isLost;
  };
  return Promise.race([
    present().catch(() => false),
    new Promise<boolean>((resolve) => setTimeout(resolve, 5000, false)),
  ]);
}

export interface LaunchOptions {
  /** Any page on localhost, since a blank page has no WebGPU. */
  readonly probeUrl: string;
  readonly headless: boolean;
  readonly args?: readonly string[];
}

export async function launchChrome({
  probeUrl,
  headless,
  args = [],
}: LaunchOptions): Promise<{ browser: Browser; isSoftware: boolean }> {
  // Imported late, so that the bundled benchmark runs on a machine without it.
  const { default: puppeteer } = await import('puppeteer');
  const launch = (adapterFlags: readonly string[]): Promise<Browser> =>
    puppeteer.launch({
      executablePath: findChrome(),
      headless,
      defaultViewport: null,
      // Waiting for a benchmark is one call, and may take an hour.
      protocolTimeout: 0,
      // Chrome refuses to start as root with its sandbox on.
      args: [...QUIET, ...adapterFlags, ...args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    });
  const browser = await launch(HARDWARE);
  const [page] = await browser.pages();
  await page.goto(probeUrl);
  if (await page.evaluate(presentsFrames).catch(() => false)) return { browser, isSoftware: false };
  await browser.close();
  return { browser: await launch(SOFTWARE), isSoftware: true };
}

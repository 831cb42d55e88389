// One valley in every engine. tests/engines/routes.test.ts has the light's values.
import type { Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { withoutWebGpu, type DemoPage } from '../support/pages.js';
import { changedShare, meanColor, meanValue } from '../support/pictures.js';
import { useSite } from '../support/site.js';

const demos = useSite();
/** A software adapter takes most of its time to compile the rays, so only one test casts them. */
const NO_RAYS = 'shadows=false';
const PATIENCE = { timeout: 60_000 };

async function open(engine: string, query: string): Promise<{ demo: DemoPage; loaded: string[] }> {
  const loaded: string[] = [];
  const demo = await demos.open(`engines/?engine=${engine}&${query}`, async (page) => {
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await page.setViewport({ width: 128, height: 72 });
    page.on('request', (request) => loaded.push(request.url()));
    if (engine.endsWith('webgl')) await withoutWebGpu(page);
  });
  await demo.page.addStyleTag({ content: '.picture { position: fixed !important }' });
  await demo.ready();
  await demo.status(/^$/);
  return { demo, loaded };
}

const loseContext = (demo: DemoPage): Promise<void> =>
  demo.page.evaluate(async () => {
    const canvas = document.querySelector<HTMLCanvasElement>('canvas.stage')!;
    const losing = canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
    if (!losing) return canvas.getContext('webgpu')!.getConfiguration()!.device.destroy();
    const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', () => setTimeout(resolve)));
    losing.loseContext();
    await lost;
    losing.restoreContext();
  });

let firstPicture: Pixels | undefined;

test.each(['three-webgl', 'three-webgpu', 'babylon-webgl', 'babylon-webgpu'])(
  '%s shows the same valley as the others, and again after a lost context',
  async (engine) => {
    const { demo, loaded } = await open(engine, NO_RAYS);
    const picture = await demo.picture();
    const [sky, grass] = [meanColor(picture, [0, 0, 0.2, 0.2]), meanColor(picture, [0.4, 0.9, 0.55, 1])];
    expect(sky[2]).toBeGreaterThan(1.3 * sky[0]);
    expect(grass[1]).toBeGreaterThan(1.5 * grass[2]);
    firstPicture ??= picture;
    expect(changedShare(picture, firstPicture, 24)).toBeLessThan(0.03);
    const scripts = await Promise.all(
      loaded.filter((url) => url.endsWith('.js')).map(async (url) => (await fetch(url)).text()),
    );
    // Only three's build for WebGPU sets this.
    expect(scripts.some((script) => /isWebGPUBackend ?= ?(true|!0)/.test(script))).toBe(engine === 'three-webgpu');

    // Without the torch the picture differs from the last one, which a lost canvas may go on showing.
    await loseContext(demo);
    await demo.page.keyboard.press('t');
    const change = async (): Promise<number> => changedShare(await demo.picture(), picture, 24);
    await expect.poll(change, PATIENCE).toSatisfy((share: number) => share > 0.01 && share < 0.08);
  },
);

test('the player walks up the tunnel, whose end is dark but for the torch, and then for a lantern', async () => {
  const { demo } = await open('three-webgl', 'hours=0&x=9.5&z=-10.5&yaw=-1.5708&pitch=-0.3');
  const { keyboard } = demo.page;
  const light = (): Promise<string> => demo.page.$eval('#light', (readout) => readout.textContent);
  await keyboard.down('w');
  await expect.poll(light, PATIENCE).toMatch(/at 7, 1, -11/);
  await keyboard.up('w');
  expect(meanValue(await demo.picture())).toBeGreaterThan(100);
  await keyboard.press('t');
  expect(meanValue(await demo.picture())).toBeLessThan(30);
  await keyboard.press('q');
  await keyboard.press('e');
  await expect.poll(light, PATIENCE).toMatch(/lamps 14 12 10/);
  expect(meanValue(await demo.picture())).toBeGreaterThan(50);
});

test("three's WebGPU renderer takes bounced light: the sun's patch on the hut's floor yellows its wall", async () => {
  const view = 'hours=15.6&torch=false&x=-5.4&z=-4.6&yaw=-1.95&pitch=-0.25';
  const { demo } = await open('three-webgpu-bounced', `${NO_RAYS}&${view}`);
  const [, green, blue] = meanColor(await demo.picture(), [0.64, 0.1, 0.69, 0.35]);
  // This wall faces away from the sun. By the flood alone it is nearly grey.
  expect(green).toBeGreaterThan(Math.max(1.8 * blue, 12));
});

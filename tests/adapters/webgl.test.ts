import type { Page } from 'puppeteer';
import { expect, test, vi } from 'vitest';
import { decodeScreenshot, withoutWebGpu } from '../support/pages.js';
import { meanColor } from '../support/pictures.js';
import { usePrograms } from '../support/site.js';

const demos = usePrograms('tests/adapters/programs');
const PATIENCE = { timeout: 60_000, interval: 200 };

async function flagOf(page: Page, name: string): Promise<string> {
  const flag = await page.waitForFunction((key) => document.body.dataset[key], { ...PATIENCE, polling: 100 }, name);
  return (await flag.jsonValue())!;
}

test.each(['page', 'worker'])(
  "solved in the %s, the GLSL's light is the twin's, and only changes are uploaded",
  async (place) => {
    const { page } = await demos.open(`../tests/adapters/programs/glsl.html?${place}`, withoutWebGpu);
    const { results, isFreed } = JSON.parse(await flagOf(page, 'results')) as {
      results: Record<string, { error: number; share: number; wrongCells: number; keepsState: boolean }>;
      isFreed: boolean;
    };
    expect(Object.entries(results).filter(([, { error }]) => !((error ?? NaN) < 1e-3))).toEqual([]);
    expect(Object.entries(results).filter(([, { wrongCells, keepsState }]) => wrongCells > 0 || !keepsState)).toEqual(
      [],
    );
    expect([results.first.share, results.none.share, isFreed]).toEqual([1, 0, true]);
    expect(results.edit.share).toBeLessThan(0.04);
  },
);

test.each(['webgl', 'webgpu'])(
  'three on %s: one call lights every kind of material, and keeps its own changes',
  async (renderer) => {
    const { page } = await demos.open(`../tests/adapters/programs/materials.html?${renderer}`);
    expect(await flagOf(page, 'refusal')).toMatch(/PointsMaterial of "sparks" cannot be lit/);
    await vi.waitFor(async () => {
      const picture = decodeScreenshot(await (await page.$('canvas'))!.screenshot());
      // Beside a lit channel, level 0 is not quite black.
      const lit = Array.from({ length: 9 }, (_, at) => {
        const [x, y] = [at % 3, Math.floor(at / 3)].map((step) => (step + 0.45) / 3);
        return meanColor(picture, [x, y, x + 0.03, y + 0.03])
          .map((value, _, [red]) => (value > Math.max(60, 0.9 * red) ? 'on' : value < 0.3 * red ? 'off' : 'dim'))
          .join(' ');
      });
      expect(lit).toEqual([...Array<string>(7).fill('on off off'), 'on off on', 'on on on']);
    }, PATIENCE);
  },
);

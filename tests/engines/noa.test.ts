// The manual's recipe, in a game on noa-engine as it is published.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { useDevServer, withoutWebGpu } from '../support/pages.js';

const ROOT = join(import.meta.dirname, '../..');
const PAGES = '.cache/noa';
const [, recipe] = /```js\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/noa.md'), 'utf8'))!;
cpSync(join(import.meta.dirname, 'noa'), join(ROOT, PAGES), { recursive: true });
writeFileSync(join(ROOT, PAGES, 'light-noa.js'), recipe);
writeFileSync(
  join(ROOT, PAGES, 'index.html'),
  '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
);
const demos = useDevServer(PAGES, { '@babylonjs/core': 'babylon-6.49' });

type Check = (red: number, green: number, blue: number) => boolean;
const isSunlitGrass: Check = (red, green) => green > 150 && red < 60;
const isWhite: Check = (...color) => Math.min(...color) > 110;
const isBlue: Check = (red, _, blue) => blue > 80 && red < 0.5 * blue;
const isInShade: Check = (red, _, blue) => red > 60 && red < 0.85 * blue && red > 0.5 * blue;
const isBlack: Check = (...color) => Math.max(...color) <= 1;

test("noa's terrain, atlas and entities are lit, through its edits, its chunks and its moving origin", async () => {
  const demo = await demos.open(`../${PAGES}/index.html`, async (page) => {
    await page.setViewport({ width: 48, height: 48 });
    await withoutWebGpu(page);
  });
  await demo.ready();
  // No step looks like the one before it, so that a stale picture cannot pass.
  const after = async (script: string, check: Check): Promise<void> => {
    await demo.page.evaluate(script);
    const expectSeen = async (): Promise<void> => {
      const [red, green, blue] = (await demo.page.evaluate('look()')) as number[];
      expect(check(red, green, blue), `${script}: ${[red, green, blue].join()}`).toBe(true);
    };
    await vi.waitFor(expectSeen, { timeout: 30_000, interval: 100 });
  };
  await after('standAt([-4.5, 0, -4.5])', isSunlitGrass);
  await after('standAt([5.5, 0, 5.5])', isBlack);
  await after('noa.setBlock(3, 4, 1, 5)', isBlue);
  expect(await demo.page.evaluate('flood.lightAt([5, 0, 5])')).toBe(13);
  await after('noa.setBlock(0, [4, 1, 5])', isBlack);
  await after('putTorchAt([5.5, 3, 5.5])', isWhite);
  await after('putTorchAt([1.5, 3, 5.5])', isBlack);

  await after('putTorchAt(); standAt([155.5, 0, -4.5])', isSunlitGrass);
  expect(await demo.page.evaluate('noa.worldOriginOffset[0]')).toBeGreaterThan(100);
  await after('putCrateAt([155.5, 0, -4.5])', isWhite);
  await after('standAt([165.5, 0, 5.5]); putCrateAt([165.5, 0, 5.5])', isBlack);
  await after('noa.setBlock(3, 164, 1, 5)', isBlue);
  await after('generateWithoutRoofs()', isInShade);
  await after('for (let at = 0; at < 25; at++) noa.setBlock(2, 163 + (at % 5), 4, 3 + Math.floor(at / 5))', isBlack);
  await after("noa.off('addingTerrainMesh', light); flood.destroy()", isWhite);
});

// One place passes the same tests on pixels in every engine, old and new. What each should show is worked out here.
import { sunlightOf } from 'fulgur';
import { describe, expect, test } from 'vitest';
import { withoutWebGpu, type Demos } from '../support/pages.js';
import { Photographer, toByte, TOLERANCE } from '../support/photographer.js';
import { ALBEDO, clockAt } from './programs/ground.js';
import { useEngines } from './versions.js';

const OVERHEAD = [0.01, 1, 0.01];
const OPEN = [-4.5, 0, 3];
const SEALED = [2.5, 0, 13.5];
/** The sealed room from a corner, and the gallery's far end, with nothing else in view. */
const SEALED_VIEW = { from: [5.5, 2, 15.5], at: [1, 1.5, 11], degrees: 90 };
const GALLERY_VIEW = { from: [70, 1.5, 24.5], at: [79, 1.5, 24.5], degrees: 40 };
/** The gallery's floor where the lit window ends. */
const BORDER_VIEW = { from: [44, 2.5, 24.5], at: [46, 0, 24.5], degrees: 60 };
const BEHIND_THE_WALL = [-0.5, 2, 13.5];

async function expectSunlight(camera: Photographer): Promise<void> {
  await camera.expectLight('in the open', { at: OPEN, sun: OVERHEAD }, 1);
  await camera.expectBlack('just inside the tunnel', { at: [1.5, 0, 3], sun: OVERHEAD });
  // 10 blocks in, the sky's level is 4.5.
  await camera.expectLight('in the tunnel at noon', { at: [10, 0, 3], sun: 12, ambient: 0.3 }, 0.3 * 0.74 ** 10.5);
  await camera.expectLight('a low sun down the tunnel', { at: [17, 0, 3], sun: [-1, 0.15, 0] }, 0.148);
  await camera.expectBlack('under deep water', { at: [22.5, 0, 14.5], sun: OVERHEAD });
  await camera.expectRed('under red glass', { at: [-5.5, 0, 21.5], sun: OVERHEAD });
  const { direction, color } = sunlightOf({ clock: clockAt(0) });
  const moonlight = color.map((value) => value * direction[1]);
  await camera.expectLight('the moon', { at: [-20, 0, 3], sun: 0 }, moonlight);
  await camera.expectBlack('the moon in the tunnel', { at: [6, 0, 3], sun: 0 });
}

async function expectTorchlight(camera: Photographer): Promise<void> {
  for (const light of ['torch', 'spot']) {
    await camera.expectLight(`a ${light} in the room`, { at: SEALED, [light]: [2.5, 3, 13.5] }, 1);
    await camera.expectBlack(`a ${light} behind the wall`, { ...SEALED_VIEW, [light]: BEHIND_THE_WALL });
    await camera.expectRed(`a ${light} behind red glass`, { at: [11, 0, 13.5], [light]: [13.5, 2.5, 13.5] });
  }
  await camera.expectLight("a light in a lamp's block", { at: [-4.5, 0, 28.5], torch: [-4.5, 1.5, 28.5] }, 1);
  await camera.expectBlack('a torch pushed into the wall', { ...SEALED_VIEW, torch: [0.5, 2, 13.5] });
}

async function expectOutside(camera: Photographer): Promise<void> {
  const day = { sun: OVERHEAD, ambient: 0.3 };
  await camera.expectBlack('a gallery that runs out of the bounds', { ...GALLERY_VIEW, ...day });
  await camera.expectBlack('the same in a low sun', { ...GALLERY_VIEW, sun: [1, 0.03, 0] });
  await camera.expectBlack('the same where it leaves them', { ...BORDER_VIEW, ...day });
  await camera.expectBlack('and there in a low sun', { ...BORDER_VIEW, sun: [1, 0.03, 0] });
  await camera.expectLight('open ground out there', { at: [70, 0, 15], sun: OVERHEAD }, 1);
  await camera.expectLight('a shed out there', { at: [71.5, 0, 2.5], ...day }, 0.3 * 0.74 ** 2);
  await camera.expectBlack('a room that the bounds have left', { ...SEALED_VIEW, ...day, boundsAt: [90, -4, 60] });
}

async function expectPlacement(camera: Photographer): Promise<void> {
  const everything = { sun: OVERHEAD, ambient: 0.3, torch: BEHIND_THE_WALL };
  for (const place of [
    { origin: [25, -3, -50] },
    { origin: [-20_000, 0, 7] },
    { blockSize: 0.5, origin: [3.5, 0, 9] },
  ]) {
    const name = JSON.stringify(place);
    await camera.expectBlack(`the sealed room, ${name}`, { ...SEALED_VIEW, ...everything, ...place });
    await camera.expectLight(`a torch by the ceiling, ${name}`, { at: SEALED, torch: [2.5, 3.7, 13.5], ...place }, 1);
    await camera.expectLight(`the open, ${name}`, { at: OPEN, sun: OVERHEAD, ...place }, 1);
  }
}

async function expectMaterials(camera: Photographer): Promise<void> {
  const physical = { material: 'physical', sun: OVERHEAD } as const;
  await camera.expectLight('physical, in the open', { at: OPEN, ...physical }, 1);
  await camera.expectBlack('physical, sealed', { ...SEALED_VIEW, ...physical, ambient: 0.3, torch: BEHIND_THE_WALL });
  await camera.expectRed('physical, under red glass', { at: [-5.5, 0, 21.5], ...physical });
  await camera.expectBlack('a clone', { ...SEALED_VIEW, material: 'clone', sun: OVERHEAD, ambient: 0.3 });

  const mapped = { hasShadowMap: true, sun: OVERHEAD };
  await camera.expectBlack("the shadow map's own shadow", { at: [-5, 0, 12], ...mapped });
  await camera.expectBlack("a block's, which the map lacks", { at: [1.5, 0, 3], ...mapped });
  await camera.expectLight('neither', { at: OPEN, ...mapped }, 1);

  await camera.expectLight("no rays, in the tunnel's mouth", { at: [1.5, 0, 3], shadows: false, sun: OVERHEAD }, 1);
  await camera.expectBlack('no rays, sealed', { ...SEALED_VIEW, shadows: false, sun: OVERHEAD, ambient: 0.3 });
}

async function expectEdits(camera: Photographer): Promise<void> {
  await camera.expectLight('a hole in the roof', { at: SEALED, sun: OVERHEAD, edit: [[2, 4, 13], 'air'] }, 1);
  await camera.expectBlack('the hole, filled', { ...SEALED_VIEW, sun: OVERHEAD, edit: [[2, 4, 13], 'rock'] });
  await camera.expectLight('a hole far outside', { at: [70.5, 0, 2.5], sun: OVERHEAD, edit: [[70, 3, 2], 'air'] }, 1);
  const edit = [[3, 2, 13], 'blue lamp'] as const;
  const [, , blue] = (await camera.shoot({ at: SEALED, edit })).color;
  // The four corners of the face are 3 to 4 steps from the lamp.
  expect.soft(Math.abs(blue - toByte(ALBEDO * 0.74 ** 3.5))).toBeLessThan(TOLERANCE);
  expect.soft((await camera.shoot({ at: SEALED, material: 'clone' })).color[2], 'a clone is lit once').toBe(blue);
}

async function expectUnlitFarOut(camera: Photographer): Promise<void> {
  const { least, most } = await camera.shoot({ at: OPEN, material: 'unlit', origin: [-20_000, 0, -20_000] });
  expect.soft([least, most], 'a basic material, far out').toEqual([188, 188]);
}

async function expectLevels(camera: Photographer): Promise<void> {
  expect(await camera.lightAt([3, 0, 13]), 'two cells under the blue lamp').toBe(13);
}

type Check = (camera: Photographer) => Promise<void>;
const EVERYWHERE = [expectSunlight, expectTorchlight, expectOutside, expectPlacement, expectMaterials, expectEdits];
const CHECKS: Record<string, readonly Check[]> = {
  'three-webgl.html': [...EVERYWHERE, expectUnlitFarOut, expectLevels],
  'babylon.html': [...EVERYWHERE, expectLevels],
  'three-webgpu.html': [...EVERYWHERE, expectUnlitFarOut],
  'babylon.html?webgpu': [...EVERYWHERE, expectLevels],
  'babylon.html?phone': [expectSunlight, expectTorchlight],
};

async function expectAll(demos: Demos, program: string): Promise<void> {
  const hasWebGpu = program.includes('webgpu');
  const demo = await demos.open(`../tests/engines/programs/${program}`, hasWebGpu ? undefined : withoutWebGpu);
  await demo.ready();
  for (const check of CHECKS[program]) await check(new Photographer(demo.page));
}

describe('the oldest', () => {
  const demos = useEngines('oldest');
  test.each(['three-webgl.html', 'babylon.html'])('%s', (program) => expectAll(demos, program));
});

describe('the newest', () => {
  const demos = useEngines('newest');
  test.each(Object.keys(CHECKS))('%s', (program) => expectAll(demos, program));

  test("the GLSL's hits are the twin's, with each flag, after edits, moves and a lost context", async () => {
    const demo = await demos.open('../tests/engines/programs/tracer.html', withoutWebGpu);
    await demo.ready();
    const report = await demo.page.evaluate(() => document.body.dataset.report!);
    const { hits, tinted, faults } = JSON.parse(report) as { hits: number; tinted: number; faults: unknown[] };
    expect(faults.slice(0, 3)).toEqual([]);
    expect(hits).toBeGreaterThan(1500);
    expect(tinted).toBeGreaterThan(200);
  });
});

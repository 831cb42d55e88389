// The GPU memory that a renderer holds at rest. It is counted, so it is the same on any adapter.
import { Renderer, VoxelWorld, type Camera, type Quality, type Vec3 } from 'fulgur';
import { Terrain, terrainPalette } from 'fulgur/terrain';
import { IDLE_FRAMES } from '../src/gpu/idle.js';
import { ballMesh } from './ball.js';
import { watchCompiles } from './frame/time-frames.js';
import type { Bench, Figure, SuiteResult } from './harness.js';

const PICTURES = [
  [844, 390],
  [1920, 1080],
];
const WINDOWS: { size: Vec3; qualities: Quality[] }[] = [
  { size: [128, 128, 128], qualities: ['low', 'medium'] },
  { size: [256, 128, 256], qualities: ['low', 'medium', 'high'] },
  { size: [512, 128, 512], qualities: ['medium'] },
];
const TARGETS: Record<string, number> = {
  '128×128×128, low, 844×390, dry': 60,
  '256×128×256, medium, 1920×1080, dry': 260,
};

/** Both stand in the village, whose windows tint the shadow maps. The first looks up the hills, and sees nothing that mirrors. */
const CAMERAS: Record<string, Camera> = {
  dry: { position: [-44, 34, -10], target: [-90, 40, -30] },
  'with water, windows and metal': { position: [-14, 21, 62], target: [0, 18, 20] },
};

export async function memorySuite(bench: Bench): Promise<SuiteResult> {
  const { device, compiled } = watchCompiles(bench.device);
  const format = 'rgba8unorm';
  const figures: Figure[] = [];
  for (const { size, qualities } of WINDOWS) {
    const bounds = { origin: [-size[0] / 2, 0, -size[2] / 2], size };
    const world = new VoxelWorld({ palette: terrainPalette() });
    world.setBlocks(bounds, new Terrain().generate(bounds));
    const renderer = await Renderer.create(device, { world, bounds, format, quality: qualities[0] });
    const model = renderer.createModel(ballMesh());
    for (const quality of qualities) {
      await renderer.setQuality(quality);
      for (const picture of PICTURES) {
        const target = device.createTexture({ size: picture, format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
        for (const [view, camera] of Object.entries(CAMERAS)) {
          const name = `${size.join('×')}, ${quality}, ${picture.join('×')}, ${view}`;
          await bench.announce(name);
          const [x, y, z] = camera.position;
          const models = [{ model, transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x - 2, y, z - 2, 1] }];
          // Memory is taken as a frame is recorded, so none has to be drawn.
          for (let frame = 0; frame <= IDLE_FRAMES; frame++)
            renderer.encode(device.createCommandEncoder(), { target, camera, models });
          figures.push({ name, value: renderer.byteLength / 2 ** 20, unit: 'MiB', atMost: TARGETS[name] });
        }
        target.destroy();
      }
    }
    renderer.destroy();
  }
  await compiled();
  return {
    workload: 'the village by day with a model that casts, by bounds, quality, picture and view',
    rows: [],
    figures,
  };
}

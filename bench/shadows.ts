import { Clock, LIGHTING_MODES, RayLight, Renderer, VoxelWorld, type PatchLight, type Vec3 } from 'fulgur';
import { CpuRayLight } from 'fulgur/cpu';
import { villageScene } from 'fulgur/terrain';
import { FACE_NORMALS } from '../src/core/faces.js';
import { add } from '../src/core/vector.js';
import { AIR, caveWorld, FIRST_LAMP, picker, STONE } from './flood/cave-world.js';
import { requireEqual, type Bench, type Figure, type Row, type SuiteResult } from './harness.js';

const MEBIBYTE = 2 ** 20;
const RANGE = 16;
const EDITS = 100;

/** The cells that the bake's rays would cross if nothing stopped them, without the padding. */
function crossings(patches: readonly PatchLight[], lamps: readonly Vec3[], texelsPerBlock: number): number {
  let cells = 0;
  for (const { min, max, face, width, height } of patches) {
    const [axis, axisU, axisV] = [0, 1, 2].map((turn) => ((face >> 1) + turn) % 3);
    const near = lamps.filter(
      (lamp) =>
        (lamp[axis] - min[axis]) * FACE_NORMALS[face][axis] > 0 &&
        lamp.every((value, each) => value > min[each] - RANGE && value < max[each] + RANGE),
    );
    for (const lamp of near) {
      for (let texel = 0; texel < (width - 2) * (height - 2); texel++) {
        const u = Math.floor(min[axisU]) + ((texel % (width - 2)) + 0.5) / texelsPerBlock - lamp[axisU];
        const v = Math.floor(min[axisV]) + (Math.floor(texel / (width - 2)) + 0.5) / texelsPerBlock - lamp[axisV];
        const away = min[axis] - lamp[axis];
        if (u * u + v * v + away * away < RANGE * RANGE) cells += Math.abs(u) + Math.abs(v) + Math.abs(away);
      }
    }
  }
  return cells;
}

async function compareModes(bench: Bench): Promise<{ rows: Row[]; figures: Figure[] }> {
  const size = bench.isHardware ? [1920, 1080] : [480, 270];
  const target = bench.device.createTexture({ size, format: 'rgba8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const [rows, figures]: [Row[], Figure[]] = [[], []];
  for (const lighting of LIGHTING_MODES.filter((name) => name !== 'bounced')) {
    const scene = villageScene();
    const renderer = await Renderer.create(bench.device, { ...scene, format: 'rgba8unorm', quality: 'low', lighting });
    const frame = { target, camera: scene.camera, clock: new Clock({ time: 'night' }) };
    rows.push(
      await bench.gpu(
        `Village at ${size.join('×')}, ${lighting}: a frame`,
        (encoder) => renderer.encode(encoder, frame),
        { samples: 5 },
      ),
    );
    const edit = (encoder: GPUCommandEncoder, _: unknown, sample: number): void => {
      scene.world.setBlock([sample - 4, 20, 18], scene.world.idOf('cobbles'));
      renderer.encode(encoder, frame);
    };
    rows.push(
      await bench.gpu(`Village at ${size.join('×')}, ${lighting}: a frame with an edit`, edit, {
        samples: 5,
        warmUps: 1,
      }),
    );
    figures.push({
      name: `Village, ${lighting}: GPU memory of the whole renderer`,
      value: renderer.byteLength / MEBIBYTE,
      unit: 'MiB',
    });
    renderer.destroy();
  }
  target.destroy();
  return { rows, figures };
}

export async function shadowsSuite(bench: Bench): Promise<SuiteResult> {
  const cave = caveWorld(128, 200);
  const bounds = { origin: [0, 0, 0], size: cave.size };
  const world = new VoxelWorld({ palette: cave.palette });
  world.setBlocks(bounds, cave.ids);
  const options = { world, bounds, emitterRange: RANGE, texelsPerBlock: 2 };
  const [light, twin] = [await RayLight.create(bench.device, options), new CpuRayLight(options)];
  await bench.submit((encoder) => light.encode(encoder));
  const [baked, actual, expected] = [await light.readCounts(), await light.read(), twin.read()];
  expected.forEach(({ texels }, index) =>
    requireEqual('RayLight against its twin', actual[index].texels, texels, 1 / 255),
  );

  const how = { samples: 3, warmUps: 0, prepare: () => [light, twin].forEach((part) => part.invalidate()) };
  const gpu = await bench.gpu('RayLight: the whole bake', (encoder, timer) => light.encode(encoder, timer), how);
  const cpu = await bench.cpu('CPU twin: the whole bake', () => twin.update(), how);
  await bench.submit((encoder) => light.encode(encoder));

  const lamps = [...cave.ids.keys()]
    .filter((cell) => cave.ids[cell] >= FIRST_LAMP)
    .map((cell) => [cell % 128, cell >> 14, (cell >> 7) % 128]);
  const pick = picker(7);
  let worst = 0;
  const noteRays = async (sample: number): Promise<void> =>
    void (worst = Math.max(worst, sample > 0 ? (await light.readCounts()).rays : 0));
  const edits = await bench.gpu(
    'RayLight: a block beside a lamp placed or removed',
    (encoder, timer) => {
      const cell = add(lamps[pick(lamps.length)], FACE_NORMALS[pick(6)]);
      world.setBlock(cell, world.getBlock(cell) === STONE ? AIR : STONE);
      light.encode(encoder, timer);
    },
    { samples: EDITS, warmUps: 0, prepare: noteRays },
  );
  await noteRays(EDITS);

  const [{ byteLength }, { atlasTexelsUsed }] = [light, light.statistics];
  light.destroy();
  const modes = await compareModes(bench);
  return {
    workload: `a cave world of 128³ with 200 lamps of range ${RANGE}, at 2 texels a block`,
    rows: [gpu, cpu, edits, ...modes.rows],
    figures: [
      { name: 'Rays in the bake', value: baked.rays, unit: '' },
      { name: 'The bake against the CPU twin', value: cpu.milliseconds / gpu.milliseconds, unit: '×', atLeast: 1 },
      {
        name: `The worst of ${EDITS} edits, as a share of the bake's rays`,
        value: (100 * worst) / baked.rays,
        unit: '%',
        atMost: 2,
      },
      { name: 'GPU memory, all of it', value: byteLength / MEBIBYTE, unit: 'MiB' },
      { name: 'The part of the atlas in use', value: (8 * atlasTexelsUsed) / MEBIBYTE, unit: 'MiB' },
      {
        name: 'Stored ray lists would add (4 bytes for each cell of each ray)',
        value:
          (4 *
            crossings(
              expected,
              lamps.map((cell) => add(cell, [0.5, 0.5, 0.5])),
              2,
            )) /
          MEBIBYTE,
        unit: 'MiB',
      },
      ...modes.figures,
    ],
  };
}

import fc from 'fast-check';
import { MeshSet, raycast, turnBlock, unpackQuad, VoxelWorld, type BlockDefinition, type Box, type Quad } from 'fulgur';
import { CpuTracer } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { QUAD_FACET, quadCount } from '../../src/world/quads.js';
import { expectRefusal } from '../support/errors.js';
import { maxDifference, pictureOf } from '../support/pictures.js';
import { boxModel, CUBE_MODEL, RAMP_MODEL } from './meshes.js';

const worldOf = (...blocks: Omit<BlockDefinition, 'name'>[]): VoxelWorld =>
  new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }, ...blocks.map((block) => ({ name: '', ...block }))] });
const AROUND = { origin: [-8, -8, -8], size: [16, 16, 16] };

function quadsOf(world: VoxelWorld, bounds: Box = AROUND): Quad[] {
  return [...new MeshSet(world, bounds).update().values()].flatMap((mesh) =>
    Array.from({ length: quadCount(mesh) }, (_, at) => {
      const quad = unpackQuad(mesh!.quads, at);
      return { ...quad, min: quad.min.map((value, axis) => value + mesh!.box.origin[axis]) };
    }),
  );
}

const countsOf = (world: VoxelWorld): number[] =>
  [1, 2].map((id) => quadsOf(world).filter((quad) => quad.id === id).length);

test.each([
  ['a cube', { model: { ...CUBE_MODEL, doubleSided: false } }, [5, 5]],
  [
    'a cube of two halves',
    { model: [0, 0.5].map((y) => ({ ...boxModel([0, y, 0], [1, y + 0.5, 1]), doubleSided: false })) },
    [5, 10],
  ],
  ['a slab', { model: { ...boxModel([0, 0, 0], [1, 0.5, 1]), doubleSided: false } }, [6, 5]],
  ['a cube with a crack', { model: { ...boxModel([0, 0, 0], [1, 0.98, 1]), doubleSided: false } }, [6, 5]],
  ['a cube with holes', { model: { ...CUBE_MODEL, texture: pictureOf([9, 9, 9], (x) => (x < 4 ? 0 : 255)) } }, [6, 11]],
  ['a cube of glass', { alpha: 0.5, model: { ...CUBE_MODEL, doubleSided: false } }, [6, 5]],
  ['a post', { model: { ...boxModel([0.4, 0, 0.4], [0.6, 1, 0.6]), doubleSided: false } }, [6, 6]],
])('beside stone, across a chunk border, %s hides and is hidden as it should', (_, block, counts) => {
  const world = worldOf(block);
  world.setBlock([-1, 0, 0], 1);
  world.setBlock([0, 0, 0], 2);
  expect(countsOf(world)).toEqual(counts);
});

test('any bounds hold the facets of just the models within them', () => {
  const triple = (min: number, max: number): fc.Arbitrary<number[]> =>
    fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
  const property = fc.property(
    fc.uniqueArray(triple(-4, 4), { selector: String, minLength: 20 }),
    triple(-5, 0),
    triple(1, 9),
    (cells, origin, size) => {
      const world = worldOf({
        opacity: 0,
        model: Array.from({ length: 60 }, () => boxModel([0.1, 0.1, 0.1], [1.4, 0.9, 0.9], [0, 1, 3])),
      });
      for (const cell of cells) world.setBlock(cell, 2);
      const inside = cells.filter((cell) =>
        cell.every((value, axis) => value >= origin[axis] && value < origin[axis] + size[axis]),
      );
      const facets = quadsOf(world, { origin, size }).filter(({ flags }) => flags & QUAD_FACET);
      expect(facets.map(({ min }) => min.join()).sort()).toEqual(
        inside.flatMap((cell) => Array<string>(360).fill(cell.join())).sort(),
      );
    },
  );
  fc.assert(property, { seed: 23, numRuns: 8 });
});

test('a ray picks a box as a model where it picks that box as a shape', () => {
  const box = { min: [0.2, 0, 0.3], max: [0.9, 0.6, 0.7] };
  const worlds = [{ shape: [box] }, { model: boxModel(box.min, box.max) }].map((block) => worldOf(block));
  for (const world of worlds) world.fill({ origin: [-1, -1, -1], size: [3, 3, 3] }, 2);
  const part = fc.integer({ min: -1000, max: 1000 }).map((value) => value / 997 + 1e-4);
  const property = fc.property(fc.tuple(part, part, part), fc.tuple(part, part), (aim, [x, z]) => {
    const origin = [6 * x, 5, 6 * z];
    const [wanted, got] = worlds.map((world) =>
      raycast(world, { origin, direction: aim.map((value, axis) => value - origin[axis]) }, 20),
    );
    expect([got?.cell, got?.normal]).toEqual([wanted?.cell, wanted?.normal]);
    expect(maxDifference(got?.point ?? [0], wanted?.point ?? [0])).toBeLessThan(1e-9);
  });
  fc.assert(property, { seed: 23, numRuns: 200 });
});

test('a ramp is picked on its slope, and what reaches out of its cell is picked there', () => {
  const world = worldOf({ model: RAMP_MODEL }, { model: boxModel([0, 0, 0], [1.5, 1, 1]) });
  world.setBlock([0, 0, 0], 2);
  world.setBlock([4, 0, 0], 3);
  world.setBlock([5, -1, 0], 1);
  const down = (x: number): unknown => raycast(world, { origin: [x, 5, 0.75], direction: [0, -1, 0] }, 9);
  expect(down(0.5)).toMatchObject({ id: 2, point: [0.5, 0.25, 0.75] });
  expect(down(5.25)).toMatchObject({ id: 3, cell: [4, 0, 0], normal: [0, 1, 0] });
  expect(down(5.75)).toMatchObject({ id: 1 });
});

test('light rays meet a ramp as steps, pass blades that are mostly clear, and are tinted by a model of glass', () => {
  const blades = { ...RAMP_MODEL, texture: pictureOf([0, 99, 0], (x) => (x % 4 ? 0 : 255)) };
  const world = worldOf(
    ...[{ model: RAMP_MODEL }, { model: blades }, { model: RAMP_MODEL, alpha: 0.5, color: '#f00' }].map((block) => ({
      ...block,
      opacity: 0,
    })),
  );
  [2, 3, 4].forEach((id) => world.setBlock([id, 0, 0], id));
  const tracer = new CpuTracer({ world, bounds: AROUND });
  const drop = (x: number, z: number): ReturnType<CpuTracer['trace']> =>
    tracer.trace({ origin: [x, 2, 0], start: [0.4, 0, z], direction: [0, -1, 0], farthest: 4 });
  for (const z of [0.1, 0.4, 0.6, 0.9]) expect(Math.abs(drop(2, z).distance - (1 + z))).toBeLessThan(0.26);
  expect(drop(3, 0.4)).toMatchObject({ isHit: false, transmittance: [1, 1, 1] });
  expect(drop(4, 0.4).transmittance[0]).toBeGreaterThan(0.5 + drop(4, 0.4).transmittance[1]);
});

const spotted = pictureOf([200, 100, 50], (x, y) => 255 - x - 3 * y);
const ODD: BlockDefinition = {
  name: 'odd',
  opacity: 0,
  closedFaces: ['-y', '+x'],
  textures: { all: spotted },
  normalMaps: { '+y': spotted },
  tint: { name: 'grass', faces: ['+y'], masks: { side: spotted } },
  model: [{ ...RAMP_MODEL, texture: spotted }],
};

test('a palette is a palette again after a structured clone, and its models are copies', () => {
  const positions = Float32Array.from(RAMP_MODEL.positions);
  const { palette } = worldOf(ODD, { model: { ...RAMP_MODEL, positions } }, { fluid: 'lava', level: 0.5 });
  positions.fill(0);
  expect(palette[3].model![0].positions).toEqual(RAMP_MODEL.positions);
  expect(new VoxelWorld({ palette: structuredClone(palette) }).palette).toEqual(palette);
});

test('turns add up, and take closed faces and shapes along', () => {
  const resolved = (block: BlockDefinition): unknown => worldOf(block).palette[2];
  const quarters = fc.integer({ min: -4, max: 4 }).map((count) => 90 * count);
  const property = fc.property(quarters, quarters, quarters, (x, y, z) => {
    const undone = [{ z: -z }, { y: -y }, { x: -x }].reduce(turnBlock, turnBlock(ODD, { x, y, z }));
    expect(resolved(undone)).toEqual(resolved(ODD));
  });
  fc.assert(property, { seed: 23, numRuns: 12 });
  const slab = worldOf(turnBlock({ name: 'slab', opacity: 0, closedFaces: ['-y'] }, { z: 90 })).palette[2];
  expect(slab).toMatchObject({ closedFaces: ['+x'], shape: [{ min: [0.5, 0, 0], max: [1, 1, 1] }], stopsRain: false });
});

test.each([
  [
    { model: { ...RAMP_MODEL, positions: [0, 0, 1.6, 1, 0, 1, 0, 1, 0, 1, 1, 0] } },
    /model.positions\[2\] is 1.6.*-0.5 to 1.5/,
  ],
  [{ model: { ...RAMP_MODEL, indices: [0, 1, 4] } }, /model.indices\[2\] is 4/],
  [{ model: [RAMP_MODEL, { ...RAMP_MODEL, uvs: undefined, glowMap: spotted }] }, /model\[1\].uvs.length/],
  [{ model: { ...RAMP_MODEL, indices: new Uint8Array(3 * 8193) } }, /indices.length \/ 3 is 8193/],
  [{ model: [0, 1].map(() => ({ ...RAMP_MODEL, indices: new Uint8Array(3 * 5000) })) }, /number of triangles.*10000/],
  [{ level: 0.5 }, /fluid is undefined/],
  [{ fluid: 'lava', level: 0 }, /level is 0/],
  [{ tint: { faces: ['+y'] } }, /tint.name/],
])('a bad block is refused by name, and takes no id (%#)', async (block, message) => {
  const world = worldOf();
  await expectRefusal(() => world.addBlockType({ name: 'bad', ...(block as object) }), message);
  expect(world.palette).toHaveLength(2);
});

test('a turn is of whole quarters, and leaves a plant upright', async () => {
  await expectRefusal(() => turnBlock(ODD, { y: 45 }), /turn.y \/ 90 is 0.5/);
  await expectRefusal(() => turnBlock({ name: 'fern', shape: 'cross' }, { x: 90 }), /about y alone/);
});

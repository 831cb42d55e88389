import fc from 'fast-check';
import { MeshSet, raycast, turnBlock, unpackQuad, VoxelWorld, type BlockDefinition, type Box, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { add } from '../../src/core/vector.js';
import { waterAround } from '../../src/renderer/eye-water.js';
import { sixteenths, type ShapeBox } from '../../src/world/block.js';
import { QUAD_CUT, QUAD_SLOPE, QUAD_WORDS, quadCount, SUBCELL } from '../../src/world/quads.js';
import { boxModel } from './meshes.js';

const WATERS = {
  cubes: [{}, {}],
  fluid: [
    { fluid: 'water', level: 0.875 },
    { fluid: 'water', level: 0.25 },
  ],
  'brimming fluid': [{ fluid: 'water' }, { fluid: 'water', level: 0.5 }],
};
type WaterKind = keyof typeof WATERS;
const KINDS = Object.keys(WATERS) as WaterKind[];

const POST = sixteenths(4, 0, 4, 12, 16, 12);
const LEDGE = sixteenths(0, 8, 0, 16, 16, 4);
const BLOCKS: BlockDefinition[] = [
  { name: 'slab', closedFaces: ['-y'] },
  { name: 'top slab', closedFaces: ['+y'] },
  { name: 'stairs', closedFaces: ['-y', '+x'] },
  { name: 'post', shape: [POST] },
  { name: 'pane', shape: [sixteenths(0, 0, 4, 16, 16, 8)], material: 'glass' },
  { name: 'leaves', shape: 'cube', material: 'cutout' },
  { name: 'kelp', shape: 'cross' },
  { name: 'bubbles', shape: 'none' },
  { name: 'ledge', model: boxModel(LEDGE.min, LEDGE.max) },
];
const [AIR, STONE, WATER, OTHER_WATER, FIRST_BLOCK] = [0, 1, 2, 3, 4];
const IN_WATER = BLOCKS.map((_, at) => FIRST_BLOCK + at);

const worldOf = (
  kind: WaterKind,
  blocks = BLOCKS.map((block) => ({ ...block, standsIn: 'water' }) as BlockDefinition),
): VoxelWorld =>
  new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'stone' },
      ...WATERS[kind].map((depth) => ({
        name: 'water',
        material: 'water' as const,
        opacity: 2,
        filter: [3, 2, 1],
        ...depth,
      })),
      ...blocks,
    ],
  });

/** A point of a face of water, on a grid of four by four to the cell. */
interface Sample {
  readonly cell: Vec3;
  readonly face: number;
  /** Within the cell. */
  readonly point: Vec3;
  readonly id: number;
  readonly isCut: boolean;
  readonly isSlopingTop: boolean;
  /** So near a slanted edge that strips may fall on either side of it. */
  readonly isUnsure: boolean;
}

/** Off the edges of every box here. */
const GRID = [1 / 16, 5 / 16, 9 / 16, 13 / 16];

function heightOfSlope(words: Uint32Array, [x, , z]: Vec3): number {
  const bits = (words[0] & 255) | (((words[0] >> 16) & 255) << 8) | ((words[1] & 255) << 16);
  const weights = [(1 - x) * (1 - z), x * (1 - z), (1 - x) * z, x * z];
  return weights.reduce((sum, weight, corner) => sum + (weight * (((bits >> (6 * corner)) & 63) + 1)) / 64, 0);
}

function waterOf(world: VoxelWorld, bounds: Box): Sample[] {
  const samples: Sample[] = [];
  for (const mesh of new MeshSet(world, bounds, 1).update().values()) {
    for (let at = 0; at < quadCount(mesh); at++) {
      const { face, id, flags, min, max } = unpackQuad(mesh!.quads, at);
      if (world.palette[id].material !== 'water') continue;
      const [axis, isSlope] = [face >> 1, (flags & QUAD_SLOPE) !== 0];
      const local = min.map((value, along) =>
        along === axis && face & 1 && !isSlope ? Math.ceil(value) - 1 : Math.floor(value),
      );
      const depth = isSlope ? face & 1 : min[axis] - local[axis];
      for (const spot of GRID.flatMap((u) => GRID.map((v) => [depth, u, v]))) {
        let point = [0, 1, 2].map((along) => spot[(along - axis + 3) % 3]);
        if (add(point, local).some((value, along) => along !== axis && (value < min[along] || value >= max[along])))
          continue;
        const words = mesh!.quads.subarray(QUAD_WORDS * at);
        const height = isSlope ? heightOfSlope(words, point) : Infinity;
        const isSlopingTop = isSlope && face === 3 && !(flags & QUAD_CUT);
        if (isSlopingTop) point = point.with(1, height);
        const isUnsure = axis !== 1 && Math.abs(point[1] - height) < 1 / 30;
        const isCut = (flags & QUAD_CUT) !== 0;
        if (point[1] <= height || isUnsure)
          samples.push({ cell: add(local, mesh!.box.origin), face, point, id, isCut, isSlopingTop, isUnsure });
      }
    }
  }
  return samples;
}

const holds = ({ min, max }: ShapeBox, point: Vec3): boolean =>
  point.every((value, axis) => value >= min[axis] && value <= max[axis]);
const placeOf = ({ cell, face, point }: Sample): string => [cell, face, point.toSpliced(face >> 1, 1)].join(' ');
const describe = (sample: Sample): string =>
  [placeOf(sample), sample.point[sample.face >> 1].toFixed(4), sample.id, sample.isCut].join(' ');

const HEAP = { origin: [-2, -2, -2], size: [4, 3, 4] };
const heaps = fc.array(fc.constantFrom(AIR, AIR, AIR, STONE, WATER, WATER, OTHER_WATER, ...IN_WATER), {
  minLength: 48,
  maxLength: 48,
});
const cuts = fc.constantFrom<Box>(
  { origin: [-4, -4, -4], size: [8, 8, 8] },
  { origin: [-1, -1, -1], size: [2, 1, 3] },
  { origin: [0, -2, -2], size: [1, 2, 3] },
);

test.each(KINDS)('water of %s is that of the same world without its blocks, less what they cover', (kind) => {
  const property = fc.property(heaps, cuts, (heap, bounds) => {
    const [world, plain] = [worldOf(kind), worldOf(kind)];
    world.setBlocks(HEAP, Uint16Array.from(heap));
    plain.setBlocks(
      HEAP,
      Uint16Array.from(heap, (id) => (id >= FIRST_BLOCK ? WATER : id)),
    );
    const all = waterOf(plain, bounds);
    const ignored = new Set(all.filter(({ isUnsure }) => isUnsure).map(placeOf));
    const wanted: Sample[] = [];
    for (const sample of all) {
      const { shape, material, crossed, standsIn } = world.palette[world.getBlock(sample.cell)];
      const { point, face } = sample;
      const axis = face >> 1;
      const boxes = standsIn === undefined || crossed ? [] : shape.filter((box) => holds(box, point));
      const isInPlane = boxes.some(({ min, max }) => point[axis] === min[axis] || point[axis] === max[axis]);
      const steppedBack = point.with(axis, point[axis] + (face & 1 ? -1 : 1) / SUBCELL);
      const isFlush = isInPlane && !sample.isSlopingTop;
      if (boxes.length === 0) wanted.push(sample);
      else if (material !== 'opaque') wanted.push(isFlush ? { ...sample, point: steppedBack } : sample);
      // Within an opaque block it is hidden, whether it is there or not.
      else if (!isFlush) ignored.add(placeOf(sample));
    }
    const listed = (samples: readonly Sample[]): string[] =>
      samples
        .filter((sample) => !ignored.has(placeOf(sample)))
        .map(describe)
        .sort();
    expect(listed(waterOf(world, bounds))).toEqual(listed(wanted));
  });
  fc.assert(property, { seed: 24, numRuns: 30 });
});

const otherQuadsOf = (world: VoxelWorld, bounds: Box): string[] =>
  [...new MeshSet(world, bounds).update().values()].flatMap((mesh) =>
    Array.from({ length: quadCount(mesh) }, (_, at) => unpackQuad(mesh!.quads, at))
      .filter(({ id }) => world.palette[id].material !== 'water')
      .map((quad) => JSON.stringify(quad)),
  );

test('a block in water has the faces that it has on dry land', () => {
  const property = fc.property(heaps, cuts, fc.constantFrom(...KINDS), (heap, bounds, kind) => {
    const worlds = [
      worldOf(kind),
      worldOf(
        kind,
        BLOCKS.map((block) => ({ ...block, opacity: 0 })),
      ),
    ];
    for (const world of worlds) world.setBlocks(HEAP, Uint16Array.from(heap));
    expect(otherQuadsOf(worlds[0], bounds)).toEqual(otherQuadsOf(worlds[1], bounds));
  });
  fc.assert(property, { seed: 24, numRuns: 20 });
});

test.each([
  ['cubes', 'slab', 16],
  ['cubes', 'top slab', 0],
  ['cubes', 'stairs', 8],
  ['fluid', 'top slab', 0],
  ['fluid', 'post', 12],
  ['fluid', 'kelp', 16],
] as const)(
  'a lake of %s over a bed of blocks has only its surface, and around a %s %i sixteenths of it',
  (kind, name, left) => {
    const world = worldOf(kind);
    world.fill({ origin: [-6, -4, -6], size: [12, 4, 12] }, STONE);
    world.fill({ origin: [-5, -3, -5], size: [10, 3, 10] }, WATER);
    for (const id of IN_WATER) world.setBlock([id - FIRST_BLOCK - 5, -3, 0], id);
    world.setBlock([0, -1, 0], world.idOf(name));
    const samples = waterOf(world, { origin: [-8, -8, -8], size: [16, 16, 16] });
    const level = world.palette[WATER].level ?? 1;
    expect(new Set(samples.map(({ cell, face, point }) => `${face} at ${cell[1] + point[1]}`))).toEqual(
      new Set([`3 at ${level - 1}`]),
    );
    expect(samples).toHaveLength(99 * 16 + left);
  },
);

test('a block takes the light of its water unless it has its own, and keeps its shape, also when turned or copied', () => {
  const world = worldOf('cubes', []);
  const added = (definition: BlockDefinition): object => {
    const id = world.addBlockType(definition);
    return world.palette[id];
  };
  const lamp = { name: 'lamp', emission: 9, standsIn: 'water' };
  const { shape, color } = worldOf('cubes', [{ name: 'lamp', emission: 9, opacity: 0 }]).palette[FIRST_BLOCK];
  const wet = { standsIn: WATER, opacity: 2, filter: [3, 2, 1], stopsRain: true, shape, color };
  expect([added(lamp), added(turnBlock(lamp, { y: 90 })), added(world.palette[FIRST_BLOCK])]).toMatchObject([
    wet,
    wet,
    wet,
  ]);
  const own = { ...lamp, standsIn: OTHER_WATER, opacity: 5, stopsRain: false };
  expect([added(own), added(turnBlock(own, { x: 90 }))]).toMatchObject(
    [own, own].map(() => ({ ...own, emission: [9, 9, 9], filter: [5, 5, 5] })),
  );
  expect(new VoxelWorld({ palette: structuredClone(world.palette) }).palette).toEqual(world.palette);
});

test.each<Partial<BlockDefinition>>([
  { standsIn: 'stone' },
  { standsIn: 'sea' },
  { standsIn: 'new' },
  { standsIn: 'slab' },
  { standsIn: 0 },
  { standsIn: -1 },
  { standsIn: 2.5 },
  { standsIn: 99 },
  { standsIn: true as never },
  { standsIn: 'water', material: 'water' },
  { standsIn: 'water', fluid: 'lava' },
])('%j is refused', (fields) => {
  const world = worldOf('fluid');
  const { length } = world.palette;
  expect(() => world.addBlockType({ name: 'new', ...fields })).toThrow(`palette[${length}].standsIn is`);
  expect(world.palette).toHaveLength(length);
});

test('a ray and an eye find the water around a block', () => {
  const world = worldOf('fluid');
  const [slab, post] = [world.idOf('slab'), world.idOf('post')];
  world.setBlocks({ origin: [0, 0, 0], size: [2, 2, 1] }, Uint16Array.of(slab, WATER, AIR, post));
  const down = { origin: [0.5, 5, 0.5], direction: [0, -1, 0] };
  expect(raycast(world, down)).toMatchObject({ cell: [0, 0, 0], id: WATER, point: [0.5, 0.875, 0.5] });
  const past = raycast(world, down, { filter: ({ material }) => material !== 'water' });
  expect(past).toMatchObject({ id: slab, point: [0.5, 0.5, 0.5] });
  expect(raycast(world, { origin: [-3, 0.25, 0.5], direction: [1, 0, 0] })?.id).toBe(slab);

  const bounds = { origin: [0, 0, 0], size: [4, 4, 4] };
  const [under, beside, above] = [0.5, 1.5, 1.9].map((y) => waterAround(world, [1.1, y, 0.1], bounds));
  expect(under).toHaveLength(4);
  expect([beside, above]).toEqual([under, undefined]);
});

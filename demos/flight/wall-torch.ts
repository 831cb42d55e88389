// A torch that leans out from a wall: its model, its four turns, and where it can hang.
import { turnBlock, type BlockDefinition, type BlockModel, type RayHit, type Vec3, type ShapeBox } from 'fulgur';
import { mat4d, vec3d, type Mat4d } from 'wgpu-matrix';
import { meshBoxes, type PaintedBox } from '../shell/walking/boxes.js';
import { planPlacing, type Outcome, type Site } from '../shell/walking/building.js';
import { blockAt, isLiquid, type Land } from '../shell/walking/obstacles.js';

/** Each is a quarter turn from the one before, and is named after the way that it leans. */
const LEANS = [
  { name: 'wall torch +z', normal: [0, 0, 1] },
  { name: 'wall torch +x', normal: [1, 0, 0] },
  { name: 'wall torch -z', normal: [0, 0, -1] },
  { name: 'wall torch -x', normal: [-1, 0, 0] },
];
const TILT_RADIANS = 0.4;

function part(boxes: readonly PaintedBox[], transform: Mat4d, glow: number): BlockModel {
  const mesh = meshBoxes(boxes);
  const eachVertex = (values: number[], move: (vertex: number[]) => ArrayLike<number>): number[] =>
    values.flatMap((_, at) => (at % 3 === 0 ? Array.from(move(values.slice(at, at + 3))) : []));
  return {
    ...mesh,
    positions: eachVertex(mesh.positions, (position) => vec3d.transformMat4(position, transform)),
    normals: eachVertex(mesh.normals, (normal) => vec3d.transformMat4Upper3x3(normal, transform)),
    glow,
    doubleSided: false,
  };
}

/** They have the light of `standing`, and its pictures for their crumbs. */
export function wallTorches({ opacity, emission, textures }: BlockDefinition): BlockDefinition[] {
  const onWall = mat4d.translation([0.5, 0.18, 0]);
  const leaning = mat4d.rotateX(mat4d.translate(onWall, [0, 0, 0.07]), TILT_RADIANS);
  const plate: PaintedBox = [[-2, -1, 0], [4, 4, 1], 0x3a3633];
  const handle: PaintedBox = [[-1, 0, -1], [2, 8, 2], ({ column }) => (column % 2 ? 0x6b4a2b : 0x553a22)];
  const collar: PaintedBox = [[-1.5, 7.5, -1.5], [3, 1, 3], 0x2b2622];
  const flame: PaintedBox = [[-1, 8.5, -1], [2, 3, 2], ({ point }) => (point[1] < 10.5 ? 0xffc860 : 0xff8a28)];
  const model = [part([plate], onWall, 0), part([handle, collar], leaning, 0), part([flame], leaning, 1)];
  return LEANS.map(({ name }, turns) => turnBlock({ name, opacity, emission, textures, model }, { y: 90 * turns }));
}

/** A torch hangs on the side of a whole block, and stands on anything. */
export function planTorch(site: Site, hit: RayHit | undefined, bodies: readonly ShapeBox[]): Outcome {
  const { world } = site;
  const plan = (name: string): Outcome => {
    const outcome = planPlacing(site, hit, world.idOf(name), bodies);
    return typeof outcome !== 'string' && isLiquid(blockAt(site, outcome.cell))
      ? 'A torch needs a dry place.'
      : outcome;
  };
  if (!hit) return plan('torch');
  const { shape, crossed, model } = world.palette[hit.id];
  if (crossed || (hit.normal[1] > 0 && !model)) return plan('torch');
  const lean = LEANS.find(({ normal }) => normal.every((value, axis) => value === hit.normal[axis]));
  const isWhole = shape.some(({ min, max }) => Math.max(...min) === 0 && Math.min(...max) === 1);
  return lean && isWhole ? plan(lean.name) : 'A torch needs a wall or a floor.';
}

/** The cells of the torches that hang on a cell. */
export const torchesOn = (land: Land, cell: Vec3): Vec3[] =>
  LEANS.flatMap(({ name, normal }) => {
    const beside = cell.map((value, axis) => value + normal[axis]);
    return blockAt(land, beside).name === name ? [beside] : [];
  });

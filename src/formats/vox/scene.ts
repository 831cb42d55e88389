// Flattens a .vox scene graph into placed models, and turns it from z-up to y-up.
import { FulgurError } from '../../core/errors.js';
import { add, dot, type Vec3 } from '../../core/vector.js';
import { corrupt, type Attributes, type VoxFile, type VoxModel } from './chunks.js';

const MAX_SCENE_DEPTH = 256;
const MAX_SCENE_NODES = 1_000_000;
const MAX_TRANSLATION = 1_000_000;

/** The point p goes to `rows · p + shift`. */
interface Transform {
  readonly rows: readonly Vec3[];
  readonly shift: Vec3;
}

/** A model whose voxel v lies in the world's cell `rows · v + shift`. */
export interface Instance extends Transform {
  readonly model: VoxModel;
}

/** A quarter turn about x, not a swap of two axes, which would mirror the scene. */
const Z_UP_TO_Y_UP: Transform = {
  rows: [
    [1, 0, 0],
    [0, 0, 1],
    [0, -1, 0],
  ],
  shift: [0, 0, 0],
};
const NO_ROTATION = 4;

export const transformPoint = ({ rows, shift }: Transform, point: Vec3): Vec3 =>
  add(
    rows.map((row) => dot(row, point)),
    shift,
  );

function compose(outer: Transform, inner: Transform): Transform {
  const columns = [0, 1, 2].map((axis) => inner.rows.map((row) => row[axis]));
  return {
    rows: outer.rows.map((row) => columns.map((column) => dot(row, column))),
    shift: transformPoint(outer, inner.shift),
  };
}

/** `_r` gives the column of the first two rows' non-zero entries in two bits each, then each row's sign. */
function readTransform(frame: Attributes): Transform {
  const rotation = Number(frame.get('_r') ?? NO_ROTATION);
  const [first, second] = [rotation & 3, (rotation >> 2) & 3];
  if (first === 3 || second === 3 || first === second) throw corrupt(`${rotation} is not a rotation`);
  const shift = (frame.get('_t') ?? '0 0 0').trim().split(/\s+/, 4).map(Number);
  if (shift.length !== 3 || !shift.every((value) => Math.abs(value) <= MAX_TRANSLATION)) {
    throw corrupt(`a translation is not three numbers within ±${MAX_TRANSLATION}`);
  }
  const rows = [first, second, 3 - first - second].map((column, row) =>
    [0, 0, 0].with(column, (rotation >> (4 + row)) & 1 ? -1 : 1),
  );
  return { rows, shift: shift.map(Math.round) };
}

/** A model turns about the corner at half its size, rounded down, and each voxel goes where its centre does. */
function place(model: VoxModel, transform: Transform): Instance {
  const firstCentre = model.size.map((side) => 0.5 - Math.floor(side / 2));
  return { model, rows: transform.rows, shift: transformPoint(transform, firstCentre).map(Math.floor) };
}

export function flattenScene({ models, nodes, hiddenLayers }: VoxFile): Instance[] {
  // Without a scene graph, further models are the later frames of an animation.
  if (nodes.size === 0) return [{ model: models[0], rows: Z_UP_TO_Y_UP.rows, shift: [0, 0, models[0].size[1] - 1] }];

  const instances: Instance[] = [];
  const path = new Set<number>();
  let visits = 0;
  const visit = (id: number, outer: Transform): void => {
    const node = nodes.get(id);
    if (!node) throw corrupt(`its scene graph refers to node ${id}, which is missing`);
    if (path.has(id)) throw corrupt(`its scene graph has a cycle through node ${id}`);
    if (path.size === MAX_SCENE_DEPTH || ++visits > MAX_SCENE_NODES) {
      throw new FulgurError(
        'limit-exceeded',
        `The .vox scene is more than ${MAX_SCENE_DEPTH} nodes deep, or has more than ${MAX_SCENE_NODES} once instanced.`,
      );
    }
    if (node.hidden || (node.layer !== undefined && hiddenLayers.has(node.layer))) return;
    const transform = node.transform?.size ? compose(outer, readTransform(node.transform)) : outer;
    if (node.model !== undefined) {
      if (!models[node.model]) throw corrupt(`node ${id} refers to model ${node.model}, which is missing`);
      instances.push(place(models[node.model], transform));
    }
    path.add(id);
    for (const child of node.children ?? []) visit(child, transform);
    path.delete(id);
  };
  visit(0, Z_UP_TO_Y_UP);
  return instances;
}

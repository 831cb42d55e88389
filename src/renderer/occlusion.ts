// Which boxes the ground hides from a camera. The picture is cut into beams, and each is followed to the first layer of
// cells in which it meets nothing but opaque cubes. That never hides what a pixel could show.
//
// The cubes are those of the meshes that are drawn, and not the world's, which a game's own meshes may lag behind.
import {
  boxBetween,
  boxVolume,
  cellIndex,
  forEachCell,
  holdsCell,
  intersectBoxes,
  NOWHERE,
  squaredGapOf,
  tilesOf,
  type Box,
} from '../core/box.js';
import type { CameraRays } from '../core/camera-rays.js';
import { rowOf } from '../core/matrix.js';
import { clamp } from '../core/scalar.js';
import { add, cross, dot, length, scale, subtract, type Vec3 } from '../core/vector.js';
import type { View } from '../gpu/view.js';
import type { ChunkMesh } from '../world/chunk-meshes.js';
import { CHUNK_SHIFT, CHUNK_SIZE, indexInChunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';

const [COLUMNS, ROWS] = [16, 9];
/** A beam skips layers as it widens: its steps are this share of the way that it has come. */
const STEP_SHARE = 1 / 8;
/** In blocks. A near plane that reaches farther from the eye may be meant to cut the world open. */
const MOST_NEAR_REACH = 2;
/** In blocks, for rounding. */
const SLACK = 1e-3;

/** `place` runs from -1 to 1 across the picture. */
const beamAt = (place: number, count: number): number => clamp(Math.floor(((place + 1) / 2) * count), 0, count - 1);

/** How far from the eye the near plane's farthest corner is. */
function nearReachOf({ forward, right, up }: CameraRays, { toClip, position, origin }: View): number {
  const normal = subtract(rowOf(toClip, 2), rowOf(toClip, 3));
  const atEye = dot(normal, subtract(position, origin)) + toClip[14] - toClip[15];
  const reaches = [0, 1, 2, 3].map((corner) => {
    const direction = add(forward, add(scale(right, corner & 1 ? 1 : -1), scale(up, corner & 2 ? 1 : -1)));
    const along = -atEye / dot(normal, direction);
    return along > 0 ? along * length(direction) : Infinity;
  });
  return Math.max(...reaches);
}

export class Occlusion {
  readonly #world: VoxelWorld;
  /** For each beam: how far it gets, in lengths of the camera's `forward`. 0 until a box needs it to be followed. */
  readonly #depths = new Float64Array(COLUMNS * ROWS);
  /** Of the rays at the beams' corners, three numbers each. */
  readonly #directions = new Float64Array(3 * (COLUMNS + 1) * (ROWS + 1));
  /** In blocks: the most that a ray goes for each unit of depth. */
  #longestRay = 1;
  #nearReach = 0;
  #bounds = NOWHERE;
  #eye: Vec3 = [0, 0, 0];
  /** The rows that take a point from the eye to its `right`, `up` and `forward`. */
  #toCamera: readonly Vec3[] = [];
  #chunkTiles = NOWHERE;
  /** By their place among those. */
  #meshes: (ChunkMesh | undefined)[] = [];
  /** The one that a beam is trying. */
  readonly #cell = [0, 0, 0];

  constructor(world: VoxelWorld) {
    this.#world = world;
  }

  /** Aims the beams. Returns false for a camera from which nothing is sure to be hidden. */
  look(rays: CameraRays, view: View, bounds: Box, meshes: readonly ChunkMesh[]): boolean {
    const { start, forward, right, up, isParallel } = rays;
    const nearReach = isParallel ? Infinity : nearReachOf(rays, view) + SLACK;
    if (nearReach > MOST_NEAR_REACH || this.#isInWall(start, nearReach)) return false;
    this.#takeIn(meshes, bounds);
    this.#depths.fill(0);
    this.#nearReach = nearReach;
    this.#longestRay = length(forward) + length(right) + length(up);
    this.#eye = start;
    const volume = dot(right, cross(up, forward));
    this.#toCamera = [cross(up, forward), cross(forward, right), cross(right, up)].map((row) => scale(row, 1 / volume));
    for (let row = 0, at = 0; row <= ROWS; row++) {
      for (let column = 0; column <= COLUMNS; column++) {
        const [x, y] = [(2 * column) / COLUMNS - 1, (2 * row) / ROWS - 1];
        for (let axis = 0; axis < 3; axis++) this.#directions[at++] = forward[axis] + x * right[axis] + y * up[axis];
      }
    }
    return true;
  }

  /** After a `look` that returned true. */
  hides(box: Box): boolean {
    const { origin, size } = box;
    const [eye, [toRight, toUp, toForward]] = [this.#eye, this.#toCamera];
    let [left, right, bottom, top, nearest] = [Infinity, -Infinity, Infinity, -Infinity, Infinity];
    for (let corner = 0; corner < 8; corner++) {
      const x = origin[0] + (corner & 1 ? size[0] : 0) - eye[0];
      const y = origin[1] + (corner & 2 ? size[1] : 0) - eye[1];
      const z = origin[2] + (corner & 4 ? size[2] : 0) - eye[2];
      const depth = toForward[0] * x + toForward[1] * y + toForward[2] * z;
      // A box that reaches behind the eye may lie anywhere in the picture.
      if (depth <= 0) return this.#stopsAll(-1, 1, -1, 1, Math.sqrt(squaredGapOf(box, eye)) / this.#longestRay);
      const across = (toRight[0] * x + toRight[1] * y + toRight[2] * z) / depth;
      const upward = (toUp[0] * x + toUp[1] * y + toUp[2] * z) / depth;
      left = Math.min(left, across);
      right = Math.max(right, across);
      bottom = Math.min(bottom, upward);
      top = Math.max(top, upward);
      nearest = Math.min(nearest, depth);
    }
    return this.#stopsAll(left, right, bottom, top, nearest);
  }

  #takeIn(meshes: readonly ChunkMesh[], bounds: Box): void {
    this.#bounds = bounds;
    this.#chunkTiles = tilesOf(bounds, CHUNK_SIZE);
    this.#meshes = Array<undefined>(boxVolume(this.#chunkTiles));
    for (const mesh of meshes)
      if (intersectBoxes(mesh.box, bounds)) this.#meshes[this.#placeOf(mesh.box.origin)] = mesh;
  }

  /** Whether every beam in a part of the picture ends before a depth. One that does not is most likely near the top. */
  #stopsAll(left: number, right: number, bottom: number, top: number, depth: number): boolean {
    const [firstColumn, lastColumn] = [beamAt(left, COLUMNS), beamAt(right, COLUMNS)];
    for (let row = beamAt(top, ROWS); row >= beamAt(bottom, ROWS); row--) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const beam = column + COLUMNS * row;
        this.#depths[beam] ||= this.#follow(3 * (column + (COLUMNS + 1) * row));
        if (this.#depths[beam] >= depth) return false;
      }
    }
    return true;
  }

  /** From inside a block no face of it shows, and the eye sees through the ground. */
  #isInWall(eye: Vec3, reach: number): boolean {
    const world = this.#world;
    const cells = boxBetween(
      eye.map((value) => Math.floor(value - reach)),
      eye.map((value) => Math.floor(value + reach) + 1),
    );
    let isInWall = false;
    forEachCell(cells, (x, y, z) => {
      const { shape, material } = world.palette[world.idAt(x, y, z)];
      isInWall ||= shape.length > 0 && material === 'opaque';
    });
    return isInWall;
  }

  /** The depth at which the beam is stopped whose first corner is at `first` in `#directions`. */
  #follow(first: number): number {
    const [directions, eye, { origin, size }] = [this.#directions, this.#eye, this.#bounds];
    let axis = Math.abs(directions[first]) > Math.abs(directions[first + 1]) ? 0 : 1;
    if (Math.abs(directions[first + 2]) > Math.abs(directions[first + axis])) axis = 2;
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const sign = Math.sign(directions[first + axis]);

    // For each block that it goes along the axis, it goes this far along the others.
    let leastU = Infinity;
    let mostU = -Infinity;
    let leastV = Infinity;
    let mostV = -Infinity;
    let slowest = Infinity;
    for (let corner = 0; corner < 4; corner++) {
      const at = first + 3 * ((corner & 1) + (COLUMNS + 1) * (corner >> 1));
      const speed = sign * directions[at + axis];
      if (speed <= 0) return Infinity;
      leastU = Math.min(leastU, directions[at + u] / speed);
      mostU = Math.max(mostU, directions[at + u] / speed);
      leastV = Math.min(leastV, directions[at + v] / speed);
      mostV = Math.max(mostV, directions[at + v] / speed);
      slowest = Math.min(slowest, speed);
    }

    const firstLayer = origin[axis];
    const lastLayer = firstLayer + size[axis] - 1;
    const startU = origin[u];
    const startV = origin[v];
    const endU = startU + size[u];
    const endV = startV + size[v];
    let layer = Math.floor(eye[axis] + sign * (this.#nearReach + 1));
    layer = sign > 0 ? Math.max(layer, firstLayer) : Math.min(layer, lastLayer);
    while (layer >= firstLayer && layer <= lastLayer) {
      const way = sign * (layer + 0.5 - eye[axis]);
      const lowU = Math.floor(eye[u] + way * leastU - SLACK);
      const highU = Math.floor(eye[u] + way * mostU + SLACK);
      const lowV = Math.floor(eye[v] + way * leastV - SLACK);
      const highV = Math.floor(eye[v] + way * mostV + SLACK);
      this.#cell[axis] = layer;
      // What lies outside the bounds is not drawn, and hides nothing.
      if (lowU >= startU && highU < endU && lowV >= startV && highV < endV) {
        if (this.#isWall(u, lowU, highU, v, lowV, highV)) return way / slowest;
      }
      const hasLeftU = (highU >= endU && mostU > 0) || (lowU < startU && leastU < 0);
      const hasLeftV = (highV >= endV && mostV > 0) || (lowV < startV && leastV < 0);
      if (hasLeftU || hasLeftV) break;
      layer += sign * Math.max(1, Math.floor(way * STEP_SHARE));
    }
    return Infinity;
  }

  /** Whether a rectangle of the layer in `#cell` is all opaque cubes. */
  #isWall(u: number, lowU: number, highU: number, v: number, lowV: number, highV: number): boolean {
    const cell = this.#cell;
    for (cell[v] = highV; cell[v] >= lowV; cell[v]--) {
      for (cell[u] = highU; cell[u] >= lowU; cell[u]--) if (!this.#isOpaque(cell)) return false;
    }
    return true;
  }

  #isOpaque(cell: Vec3): boolean {
    const mesh = this.#meshes[this.#placeOf(cell)];
    if (!mesh?.opaqueCubes) return false;
    const index = indexInChunk(cell[0], cell[1], cell[2]);
    // A mesh that was cut for earlier bounds lacks a part of its chunk.
    return ((mesh.opaqueCubes[index >> CHUNK_SHIFT] >>> index) & 1) === 1 && holdsCell(mesh.box, cell);
  }

  #placeOf(cell: Vec3): number {
    return cellIndex(this.#chunkTiles, cell[0] >> CHUNK_SHIFT, cell[1] >> CHUNK_SHIFT, cell[2] >> CHUNK_SHIFT);
  }
}

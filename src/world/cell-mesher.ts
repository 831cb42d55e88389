// What is meshed cell by cell: the facets of models, the surface of fluids, and the water that blocks stand in.
import { FACE_NORMALS } from '../core/faces.js';
import type { Vec3 } from '../core/vector.js';
import { indexInChunk } from './chunk.js';
import { FaceFlag, type FaceRect, type FaceTable } from './face-table.js';
import { facetsOf, NO_SIDE } from './facets.js';
import type { MeshBuilder } from './mesh-builder.js';
import { QUAD_CUT, QUAD_FACET, QUAD_GROUPS, QUAD_SLOPE, SLOPE_FACE_SHIFT, SLOPE_STEPS, SUBCELL } from './quads.js';
import type { VoxelWorld } from './voxel-world.js';
import { WaterCovers } from './water-covers.js';

const TOP = 3;

/** Whether a face of a fluid's cell lies inside it, where no neighbour can hide it. */
const isLowered = (face: number, heights: readonly number[]): boolean =>
  face === TOP && heights.some((height) => height < SLOPE_STEPS);

/** Level tops of one block that follow each other along x. */
interface Run {
  readonly cell: Vec3;
  readonly id: number;
  readonly height: number;
  length: number;
}

export class CellMesher {
  readonly #world: VoxelWorld;
  readonly #table: FaceTable;
  readonly #builder: MeshBuilder;
  readonly #covers: WaterCovers;
  readonly #maxSide: number;
  #origin: Vec3 = [0, 0, 0];
  #ids: Uint16Array = new Uint16Array(0);
  #run: Run | undefined;

  constructor(world: VoxelWorld, table: FaceTable, builder: MeshBuilder, maxSide: number) {
    this.#world = world;
    this.#table = table;
    this.#builder = builder;
    this.#covers = new WaterCovers(world, table);
    this.#maxSide = maxSide;
  }

  /** The cells of the other calls are measured from this chunk's origin. */
  enter(origin: Vec3, ids: Uint16Array): void {
    this.#origin = origin;
    this.#ids = ids;
  }

  /**
   * Returns false if the block's own shape is left to mesh, as of a fluid under its own kind or a slab in water.
   * Call `finish` after the last.
   */
  add(cell: Vec3): boolean {
    const id = this.#idIn(cell);
    const { model, standsIn } = this.#world.palette[id];
    if (standsIn !== undefined) this.#addWater(cell, standsIn);
    if (model) this.#addModel(cell, id);
    else if (this.isSurface(cell)) this.#addSurface(cell, id);
    else return false;
    return true;
  }

  finish(): void {
    if (!this.#run) return;
    const { cell, id, height, length } = this.#run;
    const { group, innerFlags } = this.#table.faces[6 * id + TOP];
    const y = (cell[1] + height / SLOPE_STEPS) * SUBCELL;
    const flags = height < SLOPE_STEPS ? innerFlags : 0;
    const size = SUBCELL | ((length * SUBCELL) << 16);
    this.#builder.add(group, (cell[0] * SUBCELL) | (y << 16), (cell[2] * SUBCELL) | (TOP << 16) | flags, size, id);
    this.#run = undefined;
  }

  /** Whether `id`, by default the cell's own block, is a fluid with no more of it above. */
  isSurface(cell: Vec3, id = this.#idIn(cell)): boolean {
    return this.#world.palette[id].fluid !== undefined && !this.#isAlike(id, this.#idAt(cell[0], cell[1] + 1, cell[2]));
  }

  /** Closes a fluid's surface where the bounds cut it. `placed` is the cell as its mesh measures it. */
  addCut(cell: Vec3, placed: Vec3, face: number): void {
    const id = this.#idIn(cell);
    const heights = this.#cornerHeights(cell, id);
    if (!isLowered(face, heights)) this.#addSlope(placed, id, face, heights, QUAD_CUT);
  }

  /** The same for the water that the cell's block stands in. */
  addWaterCut(cell: Vec3, placed: Vec3, face: number): void {
    const [id, next] = [this.#idIn(cell), this.#idBehind(cell, face)];
    const water = this.#table.fillings[id];
    if (!this.#table.hides(next, water, face)) return;
    const whole = this.#table.faces[6 * water + face].rects.filter(({ onBorder }) => onBorder);
    const heights = this.isSurface(cell, water) ? this.#cornerHeights(cell, water) : undefined;
    if (heights && isLowered(face, heights)) return;
    const isBlockCut = this.#table.hides(next, id, face);
    const parts = heights
      ? this.#covers.leftOfFluid(heights, id, face, isBlockCut)
      : this.#covers.leftOf(whole, id, face, isBlockCut);
    if (parts) this.#addRects(placed, water, face, parts, QUAD_CUT);
    else this.#addSlope(placed, water, face, heights!, QUAD_CUT);
  }

  #idIn(cell: Vec3): number {
    return this.#idAt(cell[0], cell[1], cell[2]);
  }

  #idAt(x: number, y: number, z: number): number {
    if (((x | y | z) & ~31) === 0) return this.#ids[indexInChunk(x, y, z)];
    return this.#world.idAt(this.#origin[0] + x, this.#origin[1] + y, this.#origin[2] + z);
  }

  #idBehind(cell: Vec3, face: number): number {
    const step = FACE_NORMALS[face];
    return this.#idAt(cell[0] + step[0], cell[1] + step[1], cell[2] + step[2]);
  }

  /** Whether `other` is the same fluid, or stands in it. */
  #isAlike(fluid: number, other: number): boolean {
    const { looksLike, fillings } = this.#table;
    return looksLike[fluid] === looksLike[fillings[other]];
  }

  #addModel(cell: Vec3, id: number): void {
    const isHidden = FACE_NORMALS.map(
      (_, face) => this.#table.flags[6 * this.#idBehind(cell, face) + (face ^ 1)] & FaceFlag.hidesNeighbour,
    );
    const facets = facetsOf(this.#world.palette[id]);
    for (let at = 0; at < facets.length; at++) {
      const { side, group } = facets[at];
      const meetsItself =
        group !== QUAD_GROUPS.model && side !== NO_SIDE && this.#table.hides(this.#idBehind(cell, side), id, side);
      if (side === NO_SIDE || !(isHidden[side] || meetsItself))
        this.#builder.addInCell(group, cell, QUAD_FACET, at, id);
    }
  }

  #addWater(cell: Vec3, water: number): void {
    if (this.isSurface(cell, water)) return this.#addSurface(cell, water);
    for (let face = 0; face < 6; face++) {
      const isHidden = this.#table.hides(this.#idBehind(cell, face), water, face);
      if (isHidden && !(this.#table.flags[6 * water + face] & FaceFlag.inner)) continue;
      const shown = this.#table.faces[6 * water + face].rects.filter(({ onBorder }) => !(onBorder && isHidden));
      this.#addRects(cell, water, face, this.#covers.leftOf(shown, this.#idIn(cell), face), 0);
    }
  }

  #addSurface(cell: Vec3, id: number): void {
    const heights = this.#cornerHeights(cell, id);
    const isLevel = heights.every((height) => height === heights[0]);
    for (let face = 0; face < 6; face++) {
      if (!isLowered(face, heights) && this.#table.hides(this.#idBehind(cell, face), id, face)) continue;
      const parts = this.#idIn(cell) === id ? undefined : this.#covers.leftOfFluid(heights, this.#idIn(cell), face);
      if (parts) this.#addRects(cell, id, face, parts, 0);
      else if (face === TOP && isLevel) this.#addLevelTop(cell, id, heights[0]);
      else this.#addSlope(cell, id, face, heights, 0);
    }
  }

  #addRects(cell: Vec3, id: number, face: number, rects: readonly FaceRect[], flags: number): void {
    const { group, innerFlags } = this.#table.faces[6 * id + face];
    for (const rect of rects)
      this.#builder.addRect(group, cell, face, rect, flags | (rect.onBorder ? 0 : innerFlags), id);
  }

  #addLevelTop(cell: Vec3, id: number, height: number): void {
    const run = this.#run;
    const follows = run && cell[0] === run.cell[0] + run.length && cell[1] === run.cell[1] && cell[2] === run.cell[2];
    if (
      follows &&
      run.id === id &&
      run.height === height &&
      run.length < this.#maxSide &&
      this.#table.faces[6 * id + TOP].mergesV
    ) {
      run.length++;
      return;
    }
    this.finish();
    this.#run = { cell, id, height, length: 1 };
  }

  #addSlope(cell: Vec3, id: number, face: number, heights: readonly number[], flags: number): void {
    const { group } = this.#table.faces[6 * id + face];
    const isSeenThrough = group === QUAD_GROUPS.water || group === QUAD_GROUPS.glass;
    const bits = heights.reduce((packed, height, corner) => packed | ((height - 1) << (6 * corner)), 0);
    const allFlags = flags | QUAD_SLOPE | (face << SLOPE_FACE_SHIFT);
    this.#builder.addInCell(isSeenThrough ? group : QUAD_GROUPS.model, cell, allFlags, bits, id);
  }

  /** At x + 2z. Each is the mean level of the fluid around it, or the cell's top if any of that lies under more. */
  #cornerHeights([x, y, z]: Vec3, id: number): number[] {
    const { palette } = this.#world;
    return [0, 1, 2, 3].map((corner) => {
      let [sum, count] = [0, 0];
      for (let around = 0; around < 4; around++) {
        const nearX = x + (corner & 1) - (around & 1);
        const nearZ = z + (corner >> 1) - (around >> 1);
        const near = this.#idAt(nearX, y, nearZ);
        if (!this.#isAlike(id, near)) continue;
        if (this.#isAlike(id, this.#idAt(nearX, y + 1, nearZ))) return SLOPE_STEPS;
        sum += palette[this.#table.fillings[near]].level ?? 1;
        count++;
      }
      return Math.max(1, Math.round((SLOPE_STEPS * sum) / count));
    });
  }
}

// Greedy meshing: in each slice, equal visible faces grow into the widest, then tallest, rectangle.
import { forEachCell, intersectBoxes, type Box } from '../core/box.js';
import { FACE_NORMALS } from '../core/faces.js';
import { lowestBit } from '../core/scalar.js';
import { add, subtract, type Vec3 } from '../core/vector.js';
import { CellMesher } from './cell-mesher.js';
import { CHUNK_CELLS, CHUNK_SIDE, chunkOriginOf, idsOfChunk, indexInChunk } from './chunk.js';
import { BlockKind, FaceTable } from './face-table.js';
import { MeshBuilder } from './mesh-builder.js';
import { QUAD_CUT, SUBCELL, type Mesh } from './quads.js';
import { IS_CUT, SHOWS_BORDER, SHOWS_INNER, VisibleFaces } from './visible-faces.js';
import type { VoxelWorld } from './voxel-world.js';

export interface WholeMesh extends Mesh {
  /** The box of the world that its blocks take up. */
  readonly content: Box;
  /** As in a `ChunkMesh`. */
  readonly opaqueCubes: Int32Array;
}

/** Meshes a world's chunks as they are. Each call gives undefined if no face shows. */
export class Mesher {
  readonly #world: VoxelWorld;
  /** The longest side of a quad, in cells. */
  readonly #maxSide: number;
  readonly #table = new FaceTable();
  readonly #faces = new VisibleFaces(this.#table);
  readonly #builder = new MeshBuilder();
  readonly #cells: CellMesher;
  /** Stand in for chunks that are stored as one id: air, the chunk being meshed, and the one beside it. */
  readonly #uniform = [0, 1, 2].map(() => new Uint16Array(CHUNK_CELLS));

  constructor(world: VoxelWorld, maxSide: number) {
    this.#world = world;
    this.#maxSide = maxSide;
    this.#cells = new CellMesher(world, this.#table, this.#builder, maxSide);
  }

  meshChunk(origin: Vec3): WholeMesh | undefined {
    if (this.#isEmpty(origin)) return undefined;
    const ids = this.#idsAt(origin);
    this.#table.update(this.#world.palette);
    const drawn = this.#faces.load(ids);
    if (!drawn) return undefined;
    this.#cells.enter(origin, ids);
    this.#faces.handOver((cell) => this.#cells.add([cell & 31, cell >> 10, (cell >> 5) & 31]));
    this.#cells.finish();
    for (let face = 0; face < 6; face++) {
      this.#faces.find(face, ids, this.#idsAt(origin, face));
      for (let slice = 0; slice < CHUNK_SIDE; slice++) this.#mergeSlice(face, slice);
    }
    const mesh = this.#builder.take();
    const content = { origin: add(origin, drawn.origin), size: drawn.size };
    return mesh && { ...mesh, content, opaqueCubes: this.#faces.copyOpaqueCubes() };
  }

  /** Cuts a box out of its chunk's mesh, which is far quicker than meshing it. `cutSides` has a bit for each side to close. */
  meshPart(whole: WholeMesh | undefined, box: Box, cutSides: number): Mesh | undefined {
    const origin = chunkOriginOf(box.origin);
    if (this.#isEmpty(origin)) return undefined;
    const local = { origin: subtract(box.origin, origin), size: box.size };
    if (whole && intersectBoxes(whole.content, box)) this.#builder.addWithin(whole, local);
    for (let sides = cutSides; sides !== 0; sides &= sides - 1) {
      const face = lowestBit(sides);
      const slice = this.#faces.findCut(face, this.#idsAt(origin), this.#idsAt(origin, face), local);
      if (this.#table.hasFluids) this.#cutSurfaces(origin, local, face, slice);
      if (this.#table.hasBlocksInWater) this.#cutWaterAroundBlocks(origin, local, face, slice);
      this.#mergeSlice(face, slice);
    }
    return this.#builder.take();
  }

  /** Takes the surfaces of fluids out of a cut's faces, since those are lower than their cells. */
  #cutSurfaces(origin: Vec3, local: Box, face: number, slice: number): void {
    const { rows, keys } = this.#faces;
    const axis = face >> 1;
    this.#cells.enter(origin, this.#idsAt(origin));
    for (let v = 0, row = CHUNK_SIDE * slice; v < CHUNK_SIDE; v++, row++) {
      for (let left = rows[row]; left !== 0; left &= left - 1) {
        const u = lowestBit(left);
        if (!(this.#table.kinds[keys[CHUNK_SIDE * row + u] & 0xffff] & BlockKind.byCell)) continue;
        const placed = [slice, slice, slice].with((axis + 1) % 3, u).with((axis + 2) % 3, v);
        const cell = add(local.origin, placed);
        if (!this.#cells.isSurface(cell)) continue;
        rows[row] &= ~(1 << u);
        this.#cells.addCut(cell, placed, face);
      }
    }
  }

  #cutWaterAroundBlocks(origin: Vec3, local: Box, face: number, slice: number): void {
    const [ids, { fillings }] = [this.#idsAt(origin), this.#table];
    const axis = face >> 1;
    const side = { origin: local.origin.with(axis, local.origin[axis] + slice), size: local.size.with(axis, 1) };
    this.#cells.enter(origin, ids);
    forEachCell(side, (x, y, z) => {
      const id = ids[indexInChunk(x, y, z)];
      if (fillings[id] !== id) this.#cells.addWaterCut([x, y, z], subtract([x, y, z], local.origin), face);
    });
  }

  #isEmpty(origin: Vec3): boolean {
    return this.#world.chunkAt(origin[0], origin[1], origin[2]) === 0;
  }

  /** Of a chunk, or of the one behind a face of it. */
  #idsAt(origin: Vec3, face?: number): Uint16Array {
    const step = face === undefined ? [0, 0, 0] : FACE_NORMALS[face];
    const chunk = this.#world.chunkAt(
      origin[0] + CHUNK_SIDE * step[0],
      origin[1] + CHUNK_SIDE * step[1],
      origin[2] + CHUNK_SIDE * step[2],
    );
    return idsOfChunk(chunk, this.#uniform[chunk === 0 ? 0 : face === undefined ? 1 : 2]);
  }

  #mergeSlice(face: number, slice: number): void {
    const { rows, keys } = this.#faces;
    const end = CHUNK_SIDE * (slice + 1);
    for (let row = CHUNK_SIDE * slice; row < end; row++) {
      while (rows[row] !== 0) {
        const u = lowestBit(rows[row]);
        const start = CHUNK_SIDE * row + u;
        const key = keys[start];
        const { mergesU, mergesV } = this.#table.faces[6 * (key & 0xffff) + face];
        let width = 1;
        if (mergesU) {
          for (
            let ahead = (rows[row] >>> u) >>> 1;
            ahead & 1 && width < this.#maxSide && keys[start + width] === key;
            ahead >>= 1
          )
            width++;
        }
        const span = (~0 >>> (32 - width)) << u;
        rows[row] &= ~span;
        let height = 1;
        for (const most = mergesV ? Math.min(this.#maxSide, end - row) : 1; height < most; height++) {
          if ((rows[row + height] & span) !== span) break;
          let equal = 0;
          while (equal < width && keys[start + CHUNK_SIDE * height + equal] === key) equal++;
          if (equal < width) break;
          rows[row + height] &= ~span;
        }
        this.#addQuads(face, key, start, width, height);
      }
    }
  }

  /** `start` is the place of the first face's key. */
  #addQuads(face: number, key: number, start: number, width: number, height: number): void {
    const id = key & 0xffff;
    const { rects, group, innerFlags } = this.#table.faces[6 * id + face];
    for (let at = 0; at < rects.length; at++) {
      const rect = rects[at];
      if (!(key & (rect.onBorder ? SHOWS_BORDER : SHOWS_INNER))) continue;
      const depth = (start >> 10) * SUBCELL + rect.depth;
      const u = (start & 31) * SUBCELL + rect.u;
      const v = ((start >> 5) & 31) * SUBCELL + rect.v;
      const flags = rect.onBorder ? (key & IS_CUT ? QUAD_CUT : 0) : innerFlags;
      this.#builder.add(
        group,
        face < 2 ? depth | (u << 16) : face < 4 ? v | (depth << 16) : u | (v << 16),
        (face < 2 ? v : face < 4 ? u : depth) | (face << 16) | flags,
        ((width - 1) * SUBCELL + rect.width) | (((height - 1) * SUBCELL + rect.height) << 16),
        id,
      );
    }
  }
}

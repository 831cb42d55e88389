// The world's chunks as textured triangles, for an engine to draw.
import type { Block, Pixels, Vec3, VoxelWorld } from 'fulgur';
import { MeshSet, unpackQuad } from 'fulgur/cpu';
import { Atlas } from './atlas.js';
import { LAND } from './valley.js';

export interface Geometry {
  readonly positions: number[];
  readonly normals: number[];
  readonly uvs: number[];
  /** Anticlockwise from outside. */
  readonly indices: number[];
}

/** Leaves and plants are `solid`, with holes cut out. Glass and water are `clear`. */
const LAYERS = ['solid', 'clear'] as const;
export type Layer = (typeof LAYERS)[number];

export interface LandMesh {
  /** It replaces the mesh of the same key. */
  readonly key: string;
  readonly layer: Layer;
  readonly geometry: Geometry;
}

type Quad = ReturnType<typeof unpackQuad>;

const FACES = ['-x', '+x', '-y', '+y', '-z', '+z'] as const;
const UP = [0, 1, 0];
const FRONT = [0, 1, 3, 0, 3, 2];
const BACK = FRONT.toReversed();

const emptyGeometry = (): Geometry => ({ positions: [], normals: [], uvs: [], indices: [] });

function addQuad(geometry: Geometry, corners: readonly Vec3[], uvs: number[], normal: Vec3, order: number[]): void {
  const first = geometry.positions.length / 3;
  for (const index of order) geometry.indices.push(first + index);
  for (const corner of corners) {
    geometry.positions.push(...corner);
    geometry.normals.push(...normal);
  }
  geometry.uvs.push(...uvs);
}

/** Turns a plant's plane by 45° about the middle of its cell. */
function turned([x, y, z]: Vec3, cell: Vec3): Vec3 {
  const [east, south] = [x - cell[0] - 0.5, z - cell[2] - 0.5];
  return [cell[0] + 0.5 + east - south, y, cell[2] + 0.5 + east + south];
}

/** The mesher closes the land's sides and floor, which nobody sees. */
function isCut({ face, min }: Quad, origin: Vec3): boolean {
  const axis = face >> 1;
  return origin[axis] + min[axis] === LAND.origin[axis] + (face & 1) * LAND.size[axis];
}

export class LandMeshes {
  readonly atlas: Atlas;
  readonly #world: VoxelWorld;
  readonly #chunks: MeshSet;

  constructor(world: VoxelWorld) {
    this.#world = world;
    this.atlas = new Atlas(world.palette);
    // A picture in an atlas cannot repeat, so no quad spans more than one block.
    this.#chunks = new MeshSet(world, LAND, 1);
  }

  /** What has changed since the last call. The first gives everything. */
  update(): LandMesh[] {
    return [...this.#chunks.update()].flatMap(([chunk, mesh]) => {
      const layers = { solid: emptyGeometry(), clear: emptyGeometry() };
      for (let index = 0; mesh && index < mesh.groupStarts.at(-1)!; index++) {
        const quad = unpackQuad(mesh.quads, index);
        const block = this.#world.palette[quad.id];
        const layer = block.material === 'glass' || block.material === 'water' ? 'clear' : 'solid';
        if (!isCut(quad, mesh.box.origin)) this.#addFace(layers[layer], block, quad, mesh.box.origin);
      }
      return LAYERS.map((layer) => ({ key: `${chunk} ${layer}`, layer, geometry: layers[layer] }));
    });
  }

  #addFace(geometry: Geometry, block: Block, { face, min, max }: Quad, origin: Vec3): void {
    const axis = face >> 1;
    const cell = min.map((value, along) => origin[along] + Math.floor(value));
    const corners = [0, 1, 2, 3].map((corner) => {
      const isFar = [0, corner & 1, corner >> 1];
      return origin.map((start, along) => start + (isFar[(along - axis + 3) % 3] ? max : min)[along]);
    });
    const uvs = corners.flatMap((corner) => this.#uvAt(block.textures[FACES[face]]!, axis, corner, cell));
    if (block.crossed) {
      // Facing up, a plant is lit like the ground that it stands on.
      const plane = corners.map((corner) => turned(corner, cell));
      return addQuad(geometry, plane, uvs, UP, [...FRONT, ...BACK]);
    }
    const side = face & 1;
    addQuad(geometry, corners, uvs, [0, 0, 0].with(axis, 2 * side - 1), side ? FRONT : BACK);
  }

  #uvAt(picture: Pixels, axis: number, point: Vec3, cell: Vec3): number[] {
    const [x, y, z] = point.map((value, along) => value - cell[along]);
    return this.atlas.uvOf(picture, axis === 0 ? z : x, axis === 1 ? z : 1 - y);
  }
}

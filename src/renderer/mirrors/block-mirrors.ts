// The blocks' part in a camera's mirrors: the pipelines of wgsl/renderer/block_mirrors.wgsl, and the quads that each draws.
import shader from '../../../wgsl/renderer/block_mirrors.wgsl';
import { constants as picks } from '../../../wgsl/renderer/block_point.wgsl';
import { constants as finish } from '../../../wgsl/renderer/shading/finish.wgsl';
import type { Box } from '../../core/box.js';
import { clamp } from '../../core/scalar.js';
import { distance, type Vec3 } from '../../core/vector.js';
import { PipelineFamily } from '../../gpu/pipeline-family.js';
import { BLEND_OVER, BLEND_UNDER, describeDraw, type DrawPipelineOptions, type DrawTarget } from '../../gpu/target.js';
import { VIEW_GROUP, type View } from '../../gpu/view.js';
import type { QuadKind } from '../../world/quads.js';
import { cellsFor, PLACING } from '../block-pipelines.js';
import { ENVIRONMENT_GROUP, type Environment } from '../environment.js';
import { GEOMETRY_GROUP } from '../geometry.js';
import type { PaletteNeeds } from '../materials.js';
import type { Parts } from '../parts.js';
import type { StoredMesh } from '../quad-store.js';
import { drawnBoxOf, type VisibleQuads } from '../visible-quads.js';
import { IMAGE_GROUP, LAYER_TARGET, RAYS_GROUP } from './groups.js';
import type { LayerName } from './layer-names.js';
import { mirrorsIn, unite, type MeshMirrors, type Roughness } from './roughness.js';

type Job =
  | 'solidRays'
  | 'markBlock'
  | 'mirrorOnBlock'
  | 'lensRays'
  | 'lensBlock'
  | 'windowRays'
  | 'waterRays'
  | 'waterFrontBlock';
/** The numbers are as in a `BlockKey`. */
export type BlockMirrorKey = readonly [job: Job, kind: QuadKind, maps: number, cells: number];

const SOLID_KINDS = ['opaque', 'model', 'cutout'] as const;
const WET_GROUND: Roughness = [finish.WET_ROUGHNESS, finish.WET_ROUGHNESS];

const distanceTo = ({ origin, size }: Box, point: Vec3): number =>
  distance(
    point,
    point.map((value, axis) => clamp(value, origin[axis], origin[axis] + size[axis])),
  );

const keyOf = (job: Job, kind: QuadKind, needs: PaletteNeeds): BlockMirrorKey => [
  job,
  kind,
  job === 'markBlock' || job === 'lensBlock' ? 0 : (needs.maps.get(kind) ?? 0),
  cellsFor(kind, needs),
];

/** All that a palette needs in dry weather. */
export function mirrorKeysFor(needs: PaletteNeeds, fineDetail: boolean): BlockMirrorKey[] {
  const { kinds, hasMirrors, hasLenses } = needs;
  const keysOf = (isNeeded: boolean, kind: QuadKind, jobs: readonly Job[]): BlockMirrorKey[] =>
    isNeeded && kinds.has(kind) ? jobs.map((job) => keyOf(job, kind, needs)) : [];
  return [
    ...SOLID_KINDS.flatMap((kind) => keysOf(hasMirrors, kind, ['solidRays', 'markBlock', 'mirrorOnBlock'])),
    ...keysOf(hasLenses, 'glass', ['lensRays', 'lensBlock']),
    ...keysOf(fineDetail, 'glass', ['windowRays']),
    ...keysOf(true, 'water', ['waterRays', 'waterFrontBlock']),
  ];
}

type JobOptions = Omit<DrawPipelineOptions, 'module' | 'vertex'> & {
  readonly picks: number;
  readonly isLayer?: boolean;
};

function optionsOf([job, kind, MAPS, CELLS]: BlockMirrorKey): JobOptions {
  const groups = [VIEW_GROUP, GEOMETRY_GROUP, ENVIRONMENT_GROUP];
  const rays = { isLayer: true, writesDepth: true, groups: [...groups, RAYS_GROUP] };
  const solid = { fragment: job, picks: picks.PICKS_MIRRORS };
  const solidConstants = { MAPS, CELLS, IS_CUT: Number(kind !== 'opaque') };
  switch (job) {
    case 'solidRays':
      return { ...rays, ...solid, fragmentConstants: solidConstants };
    case 'markBlock':
      return { ...solid, groups, depthCompare: 'equal', writeMask: GPUColorWrite.ALPHA };
    case 'mirrorOnBlock':
      return {
        ...solid,
        groups: [...groups, IMAGE_GROUP],
        depthCompare: 'equal',
        blend: BLEND_UNDER,
        fragmentConstants: solidConstants,
      };
    case 'lensRays':
      return {
        ...rays,
        fragment: 'glassRays',
        picks: picks.PICKS_LENSES,
        fragmentConstants: { MAPS, CELLS, BENDS: 1 },
      };
    case 'lensBlock':
      return {
        fragment: job,
        picks: picks.PICKS_LENSES,
        groups: [...groups, IMAGE_GROUP],
        writesDepth: true,
        blend: BLEND_OVER,
        fragmentConstants: { CELLS },
      };
    case 'windowRays':
      return { ...rays, fragment: 'glassRays', picks: picks.PICKS_WINDOWS, fragmentConstants: { MAPS, CELLS } };
    case 'waterRays':
      return { ...rays, fragment: job, picks: 0, fragmentConstants: { MAPS, CELLS } };
    case 'waterFrontBlock':
      return { ...rays, groups, fragment: job, picks: 0, fragmentConstants: { MAPS, CELLS } };
  }
}

export function blockMirrorPipelines(device: GPUDevice, target: DrawTarget): PipelineFamily<BlockMirrorKey> {
  let module: GPUShaderModule | undefined;
  return new PipelineFamily<BlockMirrorKey>(device, (...key) => {
    module ??= device.createShaderModule(shader);
    const [[, kind, , CELLS], options] = [key, optionsOf(key)];
    const { primitive, vertexConstants } = PLACING[kind];
    const closing = kind === 'water' && { CLOSES_CRACKS: picks.ON_BOTH_SIDES };
    const placing = {
      primitive,
      vertex: 'placeQuad',
      vertexConstants: { ...vertexConstants, ...closing, CELLS, PICKS: options.picks },
    };
    return describeDraw(device, options.isLayer ? LAYER_TARGET : target, { module, ...options, ...placing });
  });
}

export class BlockMirrors {
  readonly #parts: Parts;
  readonly #view: View;
  readonly #environment: Environment;
  #visible!: VisibleQuads;
  #meshes!: Record<keyof MeshMirrors, readonly StoredMesh[]>;
  /** Those that mirror only where it has rained on them. */
  #onlyWet: readonly StoredMesh[] = [];

  constructor(parts: Parts, view: View, environment: Environment) {
    this.#parts = parts;
    this.#view = view;
    this.#environment = environment;
  }

  /** Finds what mirrors in a picture, and returns how rough each layer of it is. */
  update(visible: VisibleQuads, wetness: number, focus: Vec3): Record<LayerName, Roughness> {
    const { grid, geometry, quality } = this.#parts;
    const { hasMirrors } = geometry.materials;
    const isRaining = quality.fineDetail && wetness > 0;
    const near = isRaining
      ? visible.meshes.filter((mesh) => distanceTo(drawnBoxOf(mesh), focus) < finish.WET_TRACED_FAR)
      : [];
    const wet = near.length > 0 ? WET_GROUND : undefined;
    const meshes: Record<keyof MeshMirrors, StoredMesh[]> = { solid: [], lenses: [], windows: [], water: [] };
    const found: Record<keyof MeshMirrors, Roughness> = {
      solid: wet,
      lenses: undefined,
      windows: undefined,
      water: undefined,
    };
    for (const mesh of visible.meshes) {
      const own = mirrorsIn(mesh, grid.world.palette, hasMirrors);
      for (const name of ['solid', 'lenses', 'windows', 'water'] as const) {
        if (!own[name]) continue;
        meshes[name].push(mesh);
        found[name] = unite(found[name], own[name]);
      }
    }
    this.#visible = visible;
    this.#meshes = meshes;
    this.#onlyWet = near.filter((mesh) => !mirrorsIn(mesh, grid.world.palette, hasMirrors).solid);
    // At low quality a window only guesses at what it mirrors.
    return {
      solid: unite(found.solid, found.lenses),
      water: found.water,
      windows: quality.fineDetail ? found.windows : undefined,
    };
  }

  drawRays(pass: GPURenderPassEncoder, layer: LayerName): void {
    if (layer === 'water') return this.#draw(pass, 'waterRays', 'water', this.#meshes.water);
    if (layer === 'windows') return this.#draw(pass, 'windowRays', 'glass', this.#meshes.windows);
    this.#drawSolid(pass, 'solidRays');
    this.#draw(pass, 'lensRays', 'glass', this.#meshes.lenses);
  }

  drawWaterFront(pass: GPURenderPassEncoder): void {
    this.#draw(pass, 'waterFrontBlock', 'water', this.#meshes.water);
  }

  mark(pass: GPURenderPassEncoder): void {
    this.#drawSolid(pass, 'markBlock');
  }

  /** With the solid layer's image bound, as for `drawLenses`. */
  addImages(pass: GPURenderPassEncoder): void {
    this.#drawSolid(pass, 'mirrorOnBlock');
  }

  drawLenses(pass: GPURenderPassEncoder): void {
    this.#draw(pass, 'lensBlock', 'glass', this.#meshes.lenses);
  }

  #drawSolid(pass: GPURenderPassEncoder, job: Job): void {
    for (const kind of SOLID_KINDS) this.#draw(pass, job, kind, this.#meshes.solid);
    this.#draw(pass, job, 'model', this.#onlyWet);
    if (this.#onlyWet.length === 0) return;
    this.#use(pass, job, 'opaque');
    this.#visible.drawTops(pass, this.#onlyWet);
  }

  #draw(pass: GPURenderPassEncoder, job: Job, kind: QuadKind, meshes: readonly StoredMesh[]): void {
    if (!this.#visible.has(kind, meshes)) return;
    this.#use(pass, job, kind);
    this.#visible.draw(pass, kind, false, meshes);
  }

  #use(pass: GPURenderPassEncoder, job: Job, kind: QuadKind): void {
    const { geometry, pipelines } = this.#parts;
    pass.setPipeline(pipelines.blockMirrors.get(...keyOf(job, kind, geometry.materials)));
    pass.setBindGroup(0, this.#view.bindGroup);
    geometry.bind(pass);
    if (job === 'waterFrontBlock') this.#environment.bindWithoutWater(pass);
    else this.#environment.bind(pass);
  }
}

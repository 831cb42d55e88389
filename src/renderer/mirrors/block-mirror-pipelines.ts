// The pipelines of wgsl/renderer/block_mirrors.wgsl.
import shader from '../../../wgsl/renderer/block_mirrors.wgsl';
import { constants as quads } from '../../../wgsl/renderer/block_point.wgsl';
import { PipelineFamily } from '../../gpu/pipeline-family.js';
import { BLEND_OVER, BLEND_UNDER, describeDraw, type DrawPipelineOptions, type DrawTarget } from '../../gpu/target.js';
import { VIEW_GROUP } from '../../gpu/view.js';
import type { QuadKind } from '../../world/quads.js';
import { cellsFor, PLACING } from '../block-pipelines.js';
import { ENVIRONMENT_GROUP } from '../environment.js';
import { GEOMETRY_GROUP } from '../geometry.js';
import type { PaletteNeeds } from '../materials.js';
import { IMAGE_GROUP, LAYER_TARGET, RAYS_GROUP } from './groups.js';

export type Job =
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

export const SOLID_KINDS = ['opaque', 'model', 'cutout'] as const;

export const keyOf = (job: Job, kind: QuadKind, needs: PaletteNeeds): BlockMirrorKey => [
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
  const solid = { fragment: job, picks: quads.PICKS_MIRRORS };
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
        picks: quads.PICKS_LENSES,
        fragmentConstants: { MAPS, CELLS, BENDS: 1 },
      };
    case 'lensBlock':
      return {
        fragment: job,
        picks: quads.PICKS_LENSES,
        groups: [...groups, IMAGE_GROUP],
        writesDepth: true,
        blend: BLEND_OVER,
        fragmentConstants: { CELLS },
      };
    case 'windowRays':
      return { ...rays, fragment: 'glassRays', picks: quads.PICKS_WINDOWS, fragmentConstants: { MAPS, CELLS } };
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
    const closing = kind === 'water' && { CLOSES_CRACKS: quads.ON_BOTH_SIDES };
    const placing = {
      primitive,
      vertex: 'placeQuad',
      vertexConstants: { ...vertexConstants, ...closing, CELLS, PICKS: options.picks },
    };
    return describeDraw(device, options.isLayer ? LAYER_TARGET : target, { module, ...options, ...placing });
  });
}

// The pipelines of wgsl/renderer/blocks.wgsl.
import shader from '../../wgsl/renderer/blocks.wgsl';
import { group as opaqueGroup } from '../../wgsl/renderer/opaque_scene.wgsl';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { BLEND_OVER, describeDraw, type DrawPipelineOptions, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import type { BlockMaterial } from '../world/block.js';
import { ENVIRONMENT_GROUP } from './environment.js';
import { GEOMETRY_GROUP } from './geometry.js';
import { LIGHTING_MODES, type LightingMode } from './lighting-modes.js';
import { RAY_ATLAS_GROUP } from './ray-atlas.js';

/** One way of drawing one material. */
export type BlockLayer = BlockMaterial | 'waterDepth' | 'glassBehindWater';
/** `terms` is `TERMS` in environment.wgsl. */
export type BlockKey = readonly [layer: BlockLayer, mode: LightingMode | 'levels', terms: number];

const BACKS_CULLED = { cullMode: 'back' } as const;
const STATES: Record<BlockLayer, Partial<DrawPipelineOptions>> = {
  opaque: { writesDepth: true, primitive: BACKS_CULLED, vertexConstants: { CLOSES_CRACKS: 1 } },
  cutout: { writesDepth: true, vertexConstants: { THINS_OUT: 1 } },
  waterDepth: { writesDepth: true, writeMask: 0 },
  glassBehindWater: { blend: BLEND_OVER, primitive: BACKS_CULLED, depthCompare: 'less' },
  water: { blend: BLEND_OVER },
  glass: { blend: BLEND_OVER, primitive: BACKS_CULLED },
};

export const isSolidLayer = (layer: BlockLayer): boolean => layer === 'opaque' || layer === 'cutout';

/** Keys that would make the same pipeline are the same. What is seen through takes the flood's light in the finer modes. */
export function blockKey(layer: BlockLayer, mode: BlockKey[1], terms: number): BlockKey {
  if (mode === 'levels' || layer === 'waterDepth') return [layer, layer === 'waterDepth' ? 'flood' : mode, 0];
  return [layer, (mode === 'rays' || mode === 'bounced') && !isSolidLayer(layer) ? 'flood' : mode, terms];
}

/** All that a mode may need for some materials. */
export function keysFor(mode: LightingMode, materials: ReadonlySet<BlockMaterial>, terms: number): BlockKey[] {
  const layers: BlockLayer[] = [...materials];
  if (materials.has('water')) layers.push('waterDepth');
  if (materials.has('water') && materials.has('glass')) layers.push('glassBehindWater');
  return layers.map((layer) => blockKey(layer, mode, terms));
}

type FragmentStage = Pick<DrawPipelineOptions, 'fragment' | 'groups' | 'fragmentConstants'>;

function fragmentStage([layer, mode, TERMS]: BlockKey, { sampleCount }: Required<DrawTarget>): FragmentStage {
  const groups = [VIEW_GROUP, GEOMETRY_GROUP, ENVIRONMENT_GROUP];
  if (mode === 'levels') return { fragment: 'showLevels', groups };
  if (layer === 'waterDepth') return { fragment: layer, groups };
  const constants = { TERMS, ...(layer === 'cutout' && { SAMPLE_COUNT: sampleCount }) };
  const masked = layer === 'cutout' && sampleCount > 1 ? 'Masked' : '';
  if (mode === 'rays')
    return { fragment: `${layer}InRays${masked}`, groups: [...groups, RAY_ATLAS_GROUP], fragmentConstants: constants };
  return {
    fragment: layer === 'glassBehindWater' ? layer : `${layer}Block${masked}`,
    groups: layer === 'water' || layer === 'glassBehindWater' ? [...groups, opaqueGroup] : groups,
    fragmentConstants: { ...constants, MODE: LIGHTING_MODES.indexOf(mode) },
  };
}

export function blockPipelines(device: GPUDevice, target: Required<DrawTarget>): PipelineFamily<BlockKey> {
  const module = device.createShaderModule(shader);
  return new PipelineFamily<BlockKey>(device, (...key) =>
    describeDraw(device, target, { module, vertex: 'placeQuad', ...STATES[key[0]], ...fragmentStage(key, target) }),
  );
}

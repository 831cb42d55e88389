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
/** `isCalm` is as in environment.wgsl. */
export type BlockKey = readonly [layer: BlockLayer, mode: LightingMode | 'levels', isCalm: boolean];

const BACKS_CULLED = { cullMode: 'back' } as const;
const STATES: Record<BlockLayer, Partial<DrawPipelineOptions>> = {
  opaque: { writesDepth: true, primitive: BACKS_CULLED, vertexConstants: { CLOSES_CRACKS: 1 } },
  cutout: { writesDepth: true },
  waterDepth: { writesDepth: true, writeMask: 0 },
  glassBehindWater: { blend: BLEND_OVER, primitive: BACKS_CULLED, depthCompare: 'less' },
  water: { blend: BLEND_OVER },
  glass: { blend: BLEND_OVER, primitive: BACKS_CULLED },
};

export const isSolidLayer = (layer: BlockLayer): boolean => layer === 'opaque' || layer === 'cutout';

/** Only what covers most of a picture is worth a calm variant, and what is seen through takes the flood's lamps. */
export function blockKey(layer: BlockLayer, mode: LightingMode | 'levels', isCalm: boolean): BlockKey {
  if (mode === 'levels' || isSolidLayer(layer)) return [layer, mode, isCalm && mode !== 'levels'];
  return [layer, mode === 'rays' || layer === 'waterDepth' ? 'flood' : mode, false];
}

/** All that a mode may need for some materials. */
export function keysFor(mode: LightingMode, materials: ReadonlySet<BlockMaterial>): BlockKey[] {
  const layers: BlockLayer[] = [...materials];
  if (materials.has('water')) layers.push('waterDepth');
  if (materials.has('water') && materials.has('glass')) layers.push('glassBehindWater');
  return layers.flatMap((layer) => [true, false].map((isCalm) => blockKey(layer, mode, isCalm)));
}

type FragmentStage = Pick<DrawPipelineOptions, 'fragment' | 'groups' | 'fragmentConstants'>;

function fragmentStage([layer, mode, isCalm]: BlockKey, { sampleCount }: Required<DrawTarget>): FragmentStage {
  const groups = [VIEW_GROUP, GEOMETRY_GROUP, ENVIRONMENT_GROUP];
  if (mode === 'levels') return { fragment: 'showLevels', groups };
  if (layer === 'waterDepth') return { fragment: layer, groups };
  const constants = { IS_CALM: Number(isCalm), ...(layer === 'cutout' && { SAMPLE_COUNT: sampleCount }) };
  if (mode === 'rays')
    return { fragment: `${layer}InRays`, groups: [...groups, RAY_ATLAS_GROUP], fragmentConstants: constants };
  return {
    fragment: layer === 'glassBehindWater' ? layer : `${layer}Block`,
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

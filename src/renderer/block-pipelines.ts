// The pipelines of wgsl/renderer/blocks.wgsl.
import shader from '../../wgsl/renderer/blocks.wgsl';
import { group as opaqueGroup } from '../../wgsl/renderer/opaque_scene.wgsl';
import { constants } from '../../wgsl/renderer/quads.wgsl';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { BLEND_OVER, describeDraw, type DrawPipelineOptions, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import type { QuadKind } from '../world/quads.js';
import { ENVIRONMENT_GROUP } from './environment.js';
import { GEOMETRY_GROUP } from './geometry.js';
import { LIGHTING_MODES, type LightingMode } from './lighting-modes.js';
import type { PaletteNeeds } from './materials.js';
import { RAY_ATLAS_GROUP } from './ray-atlas.js';

/** One way of drawing one material. */
export type BlockLayer = QuadKind | 'waterDepth' | 'glassBehindWater';
/** The numbers are `TERMS` in environment.wgsl, `MAPS` in maps.wgsl and `CELLS` in quads.wgsl. */
export type BlockKey = readonly [
  layer: BlockLayer,
  mode: LightingMode | 'levels',
  terms: number,
  maps: number,
  cells: number,
];

const BACKS_CULLED = { cullMode: 'back' } as const;
const STATES: Record<BlockLayer, Partial<DrawPipelineOptions>> = {
  opaque: { writesDepth: true, primitive: BACKS_CULLED, vertexConstants: { CLOSES_CRACKS: 1 } },
  cutout: { writesDepth: true, vertexConstants: { THINS_OUT: 1 } },
  model: { writesDepth: true, primitive: BACKS_CULLED },
  waterDepth: { writesDepth: true, writeMask: 0 },
  glassBehindWater: { blend: BLEND_OVER, primitive: BACKS_CULLED, depthCompare: 'less' },
  water: { blend: BLEND_OVER },
  glass: { blend: BLEND_OVER, primitive: BACKS_CULLED },
};

export const takesRays = (layer: BlockLayer): boolean => layer === 'opaque' || layer === 'cutout';

/** `CELLS` for a kind of quad. */
export const cellsFor = (kind: QuadKind, { kindsInCells }: PaletteNeeds): number =>
  kind === 'model' ? constants.ONLY_CELLS : Number(kindsInCells.has(kind));

/** Keys that would make the same pipeline are the same. What a finer mode does not light takes the flood's light. */
export function blockKey(layer: BlockLayer, mode: BlockKey[1], terms: number, needs: PaletteNeeds): BlockKey {
  const kind = layer === 'waterDepth' ? 'water' : layer === 'glassBehindWater' ? 'glass' : layer;
  const cells = cellsFor(kind, needs);
  if (layer === 'waterDepth') return [layer, 'flood', 0, 0, cells];
  if (mode === 'levels') return [layer, mode, 0, 0, cells];
  const isLit = takesRays(layer) || (layer === 'model' && mode === 'bounced');
  const shown = (mode === 'rays' || mode === 'bounced') && !isLit ? 'flood' : mode;
  return [layer, shown, terms, needs.maps.get(kind) ?? 0, cells];
}

/** All that a mode may need for a palette. */
export function keysFor(mode: LightingMode, needs: PaletteNeeds, terms: number): BlockKey[] {
  const { kinds } = needs;
  const layers: BlockLayer[] = [...kinds];
  if (kinds.has('water')) layers.push('waterDepth');
  if (kinds.has('water') && kinds.has('glass')) layers.push('glassBehindWater');
  return layers.map((layer) => blockKey(layer, mode, terms, needs));
}

type FragmentStage = Pick<DrawPipelineOptions, 'fragment' | 'groups' | 'fragmentConstants'>;

function fragmentStage(
  [layer, mode, TERMS, MAPS, CELLS]: BlockKey,
  { sampleCount }: Required<DrawTarget>,
): FragmentStage {
  const groups = [VIEW_GROUP, GEOMETRY_GROUP, ENVIRONMENT_GROUP];
  if (mode === 'levels') return { fragment: 'showLevels', groups };
  if (layer === 'waterDepth') return { fragment: layer, groups };
  const isCut = layer === 'cutout' || layer === 'model';
  const overrides = { TERMS, MAPS, CELLS, ...(isCut && { SAMPLE_COUNT: sampleCount }) };
  const masked = isCut && sampleCount > 1 ? 'Masked' : '';
  if (mode === 'rays')
    return { fragment: `${layer}InRays${masked}`, groups: [...groups, RAY_ATLAS_GROUP], fragmentConstants: overrides };
  return {
    fragment: layer === 'glassBehindWater' ? layer : `${isCut ? 'cutout' : layer}Block${masked}`,
    groups: layer === 'water' || layer === 'glassBehindWater' ? [...groups, opaqueGroup] : groups,
    fragmentConstants: { ...overrides, MODE: LIGHTING_MODES.indexOf(mode) },
  };
}

export function blockPipelines(device: GPUDevice, target: Required<DrawTarget>): PipelineFamily<BlockKey> {
  const module = device.createShaderModule(shader);
  return new PipelineFamily<BlockKey>(device, (...key) => {
    const [layer, , , , CELLS] = key;
    const vertex = { vertex: 'placeQuad', vertexConstants: { ...STATES[layer].vertexConstants, CELLS } };
    return describeDraw(device, target, { module, ...STATES[layer], ...vertex, ...fragmentStage(key, target) });
  });
}

// The pipelines of wgsl/renderer/blocks.wgsl.
import shader from '../../wgsl/renderer/blocks.wgsl';
import { constants as placing } from '../../wgsl/renderer/block_point.wgsl';
import { constants as termBits } from '../../wgsl/renderer/environment.wgsl';
import { constants } from '../../wgsl/renderer/quads.wgsl';
import type { BindingGroup } from '../gpu/bindings.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { BLEND_OVER, describeDraw, type DrawPipelineOptions, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import type { QuadKind } from '../world/quads.js';
import { ENVIRONMENT_GROUP } from './environment.js';
import { GEOMETRY_GROUP } from './geometry.js';
import { LIGHTING_MODES, type LightingMode } from './lighting-modes.js';
import type { PaletteNeeds } from './materials.js';
import { IMAGE_GROUP, IMAGE_OVER_OPAQUE_GROUP } from './mirrors/groups.js';
import { RAY_ATLAS_GROUP } from './ray-atlas.js';

/** One way of drawing one material. */
export type BlockLayer = QuadKind | 'waterBody' | 'waterDepth' | 'glassBehindWater';
/** The numbers are `TERMS` in environment.wgsl, `MAPS` in maps.wgsl and `CELLS` in quads.wgsl. */
export type BlockKey = readonly [
  layer: BlockLayer,
  mode: LightingMode | 'levels',
  terms: number,
  maps: number,
  cells: number,
];

const BACKS_CULLED = { cullMode: 'back' } as const;
/** How the quads of each kind are placed, whatever is drawn on them. */
export const PLACING: Record<QuadKind, Pick<DrawPipelineOptions, 'primitive' | 'vertexConstants'>> = {
  opaque: { primitive: BACKS_CULLED, vertexConstants: { CLOSES_CRACKS: placing.ON_FRONTS } },
  cutout: { vertexConstants: { THINS_OUT: 1 } },
  model: { primitive: BACKS_CULLED },
  // From below it hides all that is behind it.
  water: { vertexConstants: { CLOSES_CRACKS: placing.ON_BACKS } },
  glass: { primitive: BACKS_CULLED },
};
const STATES: Record<BlockLayer, Partial<DrawPipelineOptions>> = {
  opaque: { writesDepth: true },
  cutout: { writesDepth: true },
  model: { writesDepth: true },
  waterBody: { blend: BLEND_OVER },
  waterDepth: { writesDepth: true, writeMask: 0 },
  glassBehindWater: { blend: BLEND_OVER, depthCompare: 'less' },
  water: { blend: BLEND_OVER },
  glass: { blend: BLEND_OVER },
};

export function kindOfLayer(layer: BlockLayer): QuadKind {
  if (layer === 'waterBody' || layer === 'waterDepth') return 'water';
  return layer === 'glassBehindWater' ? 'glass' : layer;
}

/** The terms that a layer has no code for. A change in those then needs no other pipeline. */
function idleTermsOf(layer: BlockLayer): number {
  const { WATER_TERM, MIRRORS_TERM, GLASS_MIRRORS_TERM, CAUSTICS_TERM, MOVING_LIGHTS_TERM, PENUMBRA_TERM } = termBits;
  const onWater = MIRRORS_TERM | GLASS_MIRRORS_TERM | CAUSTICS_TERM;
  if (layer === 'water') return onWater;
  if (layer === 'waterBody') return onWater | MOVING_LIGHTS_TERM | termBits.CROWD_TERM | PENUMBRA_TERM;
  if (layer === 'glassBehindWater') return MIRRORS_TERM | GLASS_MIRRORS_TERM;
  return layer === 'glass' ? MIRRORS_TERM : WATER_TERM | GLASS_MIRRORS_TERM;
}

export const takesRays = (layer: BlockLayer): boolean => layer === 'opaque' || layer === 'cutout';

/** `CELLS` for a kind of quad. */
export const cellsFor = (kind: QuadKind, { kindsInCells }: PaletteNeeds): number =>
  kind === 'model' ? constants.ONLY_CELLS : Number(kindsInCells.has(kind));

/** Keys that would make the same pipeline are the same. What `rays` does not light takes the flood's light. */
export function blockKey(layer: BlockLayer, mode: BlockKey[1], terms: number, needs: PaletteNeeds): BlockKey {
  const kind = kindOfLayer(layer);
  const cells = cellsFor(kind, needs);
  if (layer === 'waterDepth') return [layer, 'flood', 0, 0, cells];
  if (mode === 'levels') return [layer, mode, 0, 0, cells];
  const shown = mode === 'rays' && !takesRays(layer) ? 'flood' : mode;
  return [
    layer,
    layer === 'waterBody' ? 'flood' : shown,
    terms & ~idleTermsOf(layer) & ~(takesRays(layer) && shown === 'bounced' ? 0 : termBits.SHARP_LAMPS_TERM),
    needs.maps.get(kind) ?? 0,
    cells,
  ];
}

/** All that a mode may need for a palette. */
export function keysFor(mode: LightingMode, needs: PaletteNeeds, terms: number): BlockKey[] {
  const { kinds } = needs;
  const layers: BlockLayer[] = [...kinds];
  if (kinds.has('water')) layers.push('waterBody', 'waterDepth');
  if (kinds.has('water') && kinds.has('glass')) layers.push('glassBehindWater');
  return layers.map((layer) => blockKey(layer, mode, terms, needs));
}

const OWN_GROUPS: Partial<Record<BlockLayer, BindingGroup[]>> = {
  water: [IMAGE_OVER_OPAQUE_GROUP],
  glassBehindWater: [IMAGE_OVER_OPAQUE_GROUP],
  glass: [IMAGE_GROUP],
};

type FragmentStage = Pick<DrawPipelineOptions, 'fragment' | 'groups' | 'fragmentConstants'>;

function fragmentStage(
  [layer, mode, TERMS, MAPS, CELLS]: BlockKey,
  { sampleCount }: Required<DrawTarget>,
): FragmentStage {
  const groups = [VIEW_GROUP, GEOMETRY_GROUP, ENVIRONMENT_GROUP];
  if (mode === 'levels') return { fragment: 'showLevels', groups };
  if (layer === 'waterDepth') return { fragment: layer, groups };
  if (layer === 'waterBody')
    return {
      fragment: 'waterBodyBlock',
      groups: [...groups, IMAGE_OVER_OPAQUE_GROUP],
      fragmentConstants: { TERMS, MAPS, CELLS },
    };
  const isCut = layer === 'cutout' || layer === 'model';
  const overrides = { TERMS, MAPS, CELLS, ...(isCut && { SAMPLE_COUNT: sampleCount }) };
  const masked = isCut && sampleCount > 1 ? 'Masked' : '';
  if (mode === 'rays')
    return { fragment: `${layer}InRays${masked}`, groups: [...groups, RAY_ATLAS_GROUP], fragmentConstants: overrides };
  return {
    fragment: layer === 'glassBehindWater' ? layer : `${isCut ? 'cutout' : layer}Block${masked}`,
    groups: [...groups, ...(OWN_GROUPS[layer] ?? [])],
    fragmentConstants: { ...overrides, MODE: LIGHTING_MODES.indexOf(mode) },
  };
}

export function blockPipelines(device: GPUDevice, target: Required<DrawTarget>): PipelineFamily<BlockKey> {
  const module = device.createShaderModule(shader);
  return new PipelineFamily<BlockKey>(device, (...key) => {
    const [layer, mode, , , CELLS] = key;
    const kind = kindOfLayer(layer);
    const { primitive, vertexConstants } = PLACING[kind];
    const PICKS = kind === 'glass' && mode !== 'levels' ? placing.PICKS_WINDOWS : 0;
    const vertex = { primitive, vertex: 'placeQuad', vertexConstants: { ...vertexConstants, CELLS, PICKS } };
    return describeDraw(device, target, { module, ...STATES[layer], ...vertex, ...fragmentStage(key, target) });
  });
}

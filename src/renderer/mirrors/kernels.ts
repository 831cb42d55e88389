// The kernels that turn a layer's rays into its image. They differ only in bind group 3.
import { group as viewGroup } from '../../../wgsl/gpu/view.wgsl';
import { constants as terms, group as environmentGroup } from '../../../wgsl/renderer/environment.wgsl';
import { constants as maps } from '../../../wgsl/renderer/maps.wgsl';
import { group as beyondGroup } from '../../../wgsl/renderer/mirrors/beyond.wgsl';
import blurring, { group as blurGroup } from '../../../wgsl/renderer/mirrors/blur.wgsl';
import finding, { group as findGroup } from '../../../wgsl/renderer/mirrors/find_tiles.wgsl';
import { group as formsGroup } from '../../../wgsl/renderer/mirrors/forms.wgsl';
import { group as thingsGroup } from '../../../wgsl/renderer/mirrors/things.wgsl';
import { group as tilesGroup } from '../../../wgsl/renderer/mirrors/tiles.wgsl';
import tracing from '../../../wgsl/renderer/mirrors/trace_mirrors.wgsl';
import { group as paletteGroup } from '../../../wgsl/renderer/palette.wgsl';
import { joined, only, withRowOf, type BindingGroup } from '../../gpu/bindings.js';
import { PipelineFamily } from '../../gpu/pipeline-family.js';
import { pipelineLayout, type Shader } from '../../gpu/pipelines.js';
import { GENERAL_TERMS, generalKindOf } from '../general-terms.js';
import { LIGHTING_MODES, type LightingMode } from '../lighting-modes.js';
import type { PaletteNeeds } from '../materials.js';
import { IMAGE_GROUP, IMAGE_OVER_OPAQUE_GROUP } from './groups.js';

export type KernelName = 'findTiles' | 'traceMirrors' | 'blurImage';
/** The constants of `traceMirrors`, as for a `BlockKey`. */
type TraceKey = readonly [name: 'traceMirrors', mode: number, terms: number, maps: number, cells: number];
export type KernelKey = TraceKey | readonly [name: 'findTiles' | 'blurImage'];
export type MirrorKernels = PipelineFamily<KernelKey, GPUComputePipelineDescriptor>;

/** Groups 0 to 2. They leave out the water's front, since a stage may have only 16 textures. */
export function sceneGroups(): BindingGroup[] {
  const needed = Object.keys(environmentGroup.entries).filter((name) => name !== 'waterFront');
  return [viewGroup, joined(paletteGroup, formsGroup), only<string>(environmentGroup, needed)];
}

export const ownGroups = (): Record<KernelName, BindingGroup> => ({
  findTiles: joined(IMAGE_GROUP, findGroup),
  traceMirrors: joined(joined(IMAGE_OVER_OPAQUE_GROUP, tilesGroup), joined(beyondGroup, thingsGroup)),
  blurImage: joined(joined(IMAGE_GROUP, tilesGroup), withRowOf(blurGroup, 'stride')),
});

/** A ray's hit has no vertices, and no place in the atlas of the `rays` mode. */
const modeOfHits = (mode: LightingMode): number =>
  LIGHTING_MODES.indexOf(mode === 'rays' || mode === 'vertex' ? 'flood' : mode);

const termsFor = (mode: LightingMode, kind: number): number =>
  GENERAL_TERMS[kind] & ~(mode === 'bounced' ? 0 : terms.BOUNCED_TERM);

/** Nor has it derivatives for a normal map. */
const FLAT_MAPS = /* @__PURE__ */ (() => maps.ROUGHNESS_MAPS | maps.GLOW_MAPS | maps.TINTS | maps.TINT_MASKS)();

/** The kernel that serves any frame and any palette. */
export const generalTraceKey = (mode: LightingMode): TraceKey => [
  'traceMirrors',
  modeOfHits(mode),
  termsFor(mode, 1),
  FLAT_MAPS,
  1,
];

/** It is too large to compile for each set of terms, so of those it minds only moving lights. */
export function specialTraceKey(
  mode: LightingMode,
  frameTerms: number,
  { maps: byKind, kindsInCells }: PaletteNeeds,
): TraceKey {
  const used = [...byKind.values()].reduce((all, bits) => all | bits, 0);
  const hasFacets = kindsInCells.has('model') || kindsInCells.has('glass');
  return [
    'traceMirrors',
    modeOfHits(mode),
    termsFor(mode, generalKindOf(frameTerms)),
    used & FLAT_MAPS,
    Number(hasFacets),
  ];
}

export function mirrorKernels(device: GPUDevice): MirrorKernels {
  const shaders: Record<KernelName, Shader> = { findTiles: finding, traceMirrors: tracing, blurImage: blurring };
  const modules: Partial<Record<KernelName, GPUShaderModule>> = {};
  return new PipelineFamily<KernelKey, GPUComputePipelineDescriptor>(device, (...key) => {
    const [entryPoint] = key;
    const module = (modules[entryPoint] ??= device.createShaderModule(shaders[entryPoint]));
    const constants: Record<string, number> =
      key[0] === 'traceMirrors' ? { MODE: key[1], TERMS: key[2], MAPS: key[3], CELLS: key[4] } : {};
    const layout = pipelineLayout(device, [...sceneGroups(), ownGroups()[entryPoint]], 'compute');
    return { label: entryPoint, layout, compute: { module, entryPoint, constants } };
  });
}

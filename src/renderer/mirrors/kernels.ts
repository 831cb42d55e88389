// The kernels that turn a layer's rays into its image. They differ only in bind group 3.
import { group as viewGroup } from '../../../wgsl/gpu/view.wgsl';
import { constants as terms, group as environmentGroup } from '../../../wgsl/renderer/environment.wgsl';
import { constants as maps } from '../../../wgsl/renderer/maps.wgsl';
import { group as beyondGroup } from '../../../wgsl/renderer/mirrors/beyond.wgsl';
import blurring, { group as blurGroup } from '../../../wgsl/renderer/mirrors/blur.wgsl';
import finding, { group as findGroup } from '../../../wgsl/renderer/mirrors/find_tiles.wgsl';
import { group as formsGroup } from '../../../wgsl/renderer/mirrors/forms.wgsl';
import { group as tilesGroup } from '../../../wgsl/renderer/mirrors/tiles.wgsl';
import tracing from '../../../wgsl/renderer/mirrors/trace_mirrors.wgsl';
import { group as paletteGroup } from '../../../wgsl/renderer/palette.wgsl';
import { joined, only, withRowOf, type BindingGroup } from '../../gpu/bindings.js';
import { PipelineFamily } from '../../gpu/pipeline-family.js';
import { pipelineLayout, type Shader } from '../../gpu/pipelines.js';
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
  traceMirrors: joined(joined(IMAGE_OVER_OPAQUE_GROUP, tilesGroup), beyondGroup),
  blurImage: joined(joined(IMAGE_GROUP, tilesGroup), withRowOf(blurGroup, 'stride')),
});

/** A ray's hit has no place in the atlas of the `rays` mode, and no derivatives for a normal map. */
export function traceKey(mode: LightingMode, frameTerms: number, needs: PaletteNeeds): TraceKey {
  const unused = terms.UNDERWATER_TERM | terms.WATER_TERM | terms.MIRRORS_TERM | terms.GLASS_MIRRORS_TERM;
  const allMaps = [...needs.maps.values()].reduce((all, bits) => all | bits, 0);
  return [
    'traceMirrors',
    LIGHTING_MODES.indexOf(mode === 'rays' ? 'flood' : mode),
    frameTerms & ~unused,
    allMaps & ~maps.NORMAL_MAPS,
    Number(needs.kindsInCells.has('model') || needs.kindsInCells.has('glass')),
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

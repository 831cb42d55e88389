// The parts of a renderer that hold the world, around one grid. All its cameras share them.
import { BouncedLight } from '../bounce/bounced-light.js';
import { FloodLight } from '../flood/flood-light.js';
import { HALO } from '../flood/layout.js';
import { checkFloodOptions } from '../flood/planner.js';
import type { PipelineFamily } from '../gpu/pipeline-family.js';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { Grid } from '../grid/grid.js';
import { RoofMap } from '../grid/roof-map.js';
import { TraceLayer } from '../grid/trace-layer.js';
import { Tracer } from '../grid/tracer.js';
import { Backdrop } from './backdrop.js';
import { casterPipelines, type CasterPipelines } from './block-casters.js';
import { blockPipelines, keysFor, type BlockKey } from './block-pipelines.js';
import { BounceDaylight } from './bounce-daylight.js';
import { BoundsEdge } from './bounds-edge.js';
import { GENERAL_TERMS } from './general-terms.js';
import { Geometry } from './geometry.js';
import { Lighting, type PartMakers } from './lighting.js';
import type { LightingMode } from './lighting-modes.js';
import type { PaletteNeeds } from './materials.js';
import { blockMirrorPipelines, mirrorKeysFor, type BlockMirrorKey } from './mirrors/block-mirror-pipelines.js';
import { Forms } from './mirrors/forms.js';
import { mirrorKernels, specialTraceKey, type KernelKey, type MirrorKernels } from './mirrors/kernels.js';
import { Models } from './models.js';
import type { RendererOptions } from './options.js';
import type { QualitySettings } from './quality.js';
import { RayAtlas } from './ray-atlas.js';
import { shaftPipelines, type ShaftPipelines } from './shafts.js';

export interface Parts {
  readonly grid: Grid;
  readonly quality: QualitySettings;
  readonly roofs: RoofMap;
  readonly geometry: Geometry;
  readonly forms: Forms;
  readonly light: FloodLight;
  readonly tracer: Tracer;
  readonly lighting: Lighting;
  readonly daylight: BounceDaylight;
  readonly models: Models;
  readonly edge: BoundsEdge;
  readonly backdrop: Backdrop;
  readonly pipelines: {
    readonly blocks: PipelineFamily<BlockKey>;
    readonly blockMirrors: PipelineFamily<BlockMirrorKey>;
    readonly mirrors: MirrorKernels;
    readonly casters: CasterPipelines;
    readonly shafts: ShaftPipelines;
  };
}

/** Compiles what a mode needs for a palette. What only moving lights need follows in the background. */
async function prepare(
  { blocks, blockMirrors, mirrors }: Pick<Parts['pipelines'], 'blocks' | 'blockMirrors' | 'mirrors'>,
  mode: LightingMode,
  needs: PaletteNeeds,
  { fineDetail }: QualitySettings,
): Promise<void> {
  const [unlit, lit] = GENERAL_TERMS;
  const mirrorKeys = mirrorKeysFor(needs, fineDetail);
  const kernels: KernelKey[] =
    mirrorKeys.length > 0 ? [['findTiles'], ['blurImage'], specialTraceKey(mode, unlit, needs)] : [];
  await Promise.all([
    mirrors.prepare(kernels),
    blocks.prepare(keysFor(mode, needs, unlit)),
    blockMirrors.prepare(mirrorKeys),
  ]);
  blocks.prepareSoon(keysFor(mode, needs, lit));
}

/** Their lighting shows no mode yet. */
export async function createParts(
  resources: Resources,
  options: RendererOptions,
  quality: QualitySettings,
  target: Required<DrawTarget>,
): Promise<Parts> {
  const { device } = resources;
  const window = checkFloodOptions({ world: options.world, bounds: options.bounds });
  const grid = new Grid(resources, window);
  const geometry = new Geometry(grid, options.meshes);
  const families = {
    blocks: blockPipelines(device, target),
    blockMirrors: blockMirrorPipelines(device, target),
    mirrors: mirrorKernels(device),
  };
  const makers: PartMakers = {
    rays: () => RayAtlas.create(grid, geometry, light.bounds, options.rays),
    bounced: async () => {
      const settings = { ...options.bounce, world: window.world, bounds: light.bounds };
      return resources.adopt(await BouncedLight.create(device, settings, grid));
    },
  };
  const lighting = new Lighting(resources, makers, (mode) => prepare(families, mode, geometry.materials, quality));
  // These take longest.
  lighting.expect(options.lighting ?? 'flood');
  const light = resources.adopt(await FloodLight.create(device, window, grid));
  await grid.layer(TraceLayer).widen(HALO);
  const tracer = resources.adopt(await Tracer.create(device, window, grid));
  const roofs = await resources.watchMemory(() => grid.layer(RoofMap));
  const pipelines = {
    ...families,
    casters: await casterPipelines(device, geometry),
    shafts: await shaftPipelines(device, target, quality),
  };
  const models = new Models(resources, target);
  const edge = await BoundsEdge.create(grid, target);
  return {
    grid,
    quality,
    roofs,
    geometry,
    forms: new Forms(resources),
    light,
    tracer,
    lighting,
    daylight: new BounceDaylight(),
    models,
    edge,
    backdrop: new Backdrop(device, target),
    pipelines,
  };
}

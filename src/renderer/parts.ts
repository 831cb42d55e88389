// Everything that a renderer is made of, around one grid.
import particleLight from '../../wgsl/renderer/particle_light.wgsl';
import { FloodLight } from '../flood/flood-light.js';
import { checkFloodOptions } from '../flood/planner.js';
import { layoutOf } from '../gpu/bindings.js';
import type { Resources } from '../gpu/resources.js';
import { View } from '../gpu/view.js';
import { Grid } from '../grid/grid.js';
import { RoofMap } from '../grid/roof-map.js';
import { Attachments } from '../post/attachments.js';
import { Finisher } from '../post/finisher.js';
import { StrikeLayer } from '../post/strike-layer.js';
import { Precipitation } from '../precipitation/precipitation.js';
import { Sky } from '../sky/sky.js';
import { BlockCompiler } from './block-pipelines.js';
import { Blocks } from './blocks.js';
import { BoundsEdge } from './bounds-edge.js';
import { Environment, ENVIRONMENT_GROUP } from './environment.js';
import { Geometry } from './geometry.js';
import { LightMeter } from './light-meter.js';
import type { RendererOptions } from './options.js';
import type { QualitySettings } from './quality.js';
import { RayAtlas } from './ray-atlas.js';
import { ShadowPasses } from './shadow-passes.js';

export interface Parts {
  readonly attachments: Attachments;
  readonly finisher: Finisher;
  readonly view: View;
  readonly roofs: RoofMap;
  readonly geometry: Geometry;
  readonly light: FloodLight;
  readonly sky: Sky;
  readonly meter: LightMeter;
  readonly shadows: ShadowPasses;
  readonly environment: Environment;
  readonly blocks: Blocks;
  readonly edge: BoundsEdge;
  readonly precipitation: Precipitation;
  readonly strikes: StrikeLayer;
}

export async function createParts(
  resources: Resources,
  options: RendererOptions,
  quality: QualitySettings,
): Promise<Parts> {
  const { device } = resources;
  const { dome, rays, meshes, lighting = 'flood', onImpact, speedOfSound } = options;
  const window = checkFloodOptions({ world: options.world, bounds: options.bounds });
  const finisher = await Finisher.create(resources, options);
  const attachments = await Attachments.create(resources, quality.sampleCount);
  const target = attachments.drawTarget;

  const grid = new Grid(resources, window);
  const light = resources.adopt(await FloodLight.create(device, window, grid));
  const roofs = await resources.watchMemory(() => grid.layer(RoofMap));
  const sky = resources.adopt(
    await Sky.create(device, { target, dome, underlay: true, fineClouds: quality.fineDetail }),
  );
  const meter = await LightMeter.create(resources, light, sky);
  const shadows = await ShadowPasses.create(resources, quality);
  const environment = new Environment(resources, { sky, meter, light, roofs, shadows });

  const geometry = new Geometry(grid, meshes);
  const compiler = new BlockCompiler(device, target, quality);
  const createRays = (): Promise<RayAtlas> => RayAtlas.create(grid, geometry, light.bounds, rays);
  const blocks = new Blocks({ geometry, environment, compiler, levels: await compiler.levels(), createRays });
  await blocks.show([lighting]);
  const edge = await BoundsEdge.create(grid, target);

  const lit = { wgsl: particleLight.code, layout: layoutOf(device, ENVIRONMENT_GROUP, 'draw') };
  const falling = { ...window, target, lighting: lit, count: quality.particles };
  const precipitation = resources.adopt(await Precipitation.create(device, falling, grid));
  const strikes = await StrikeLayer.create(resources, target, { onImpact, speedOfSound });
  const view = resources.adopt(new View(device));
  return {
    attachments,
    finisher,
    view,
    roofs,
    geometry,
    light,
    sky,
    meter,
    shadows,
    environment,
    blocks,
    edge,
    precipitation,
    strikes,
  };
}

// Everything that a renderer is made of, around one grid.
import particleLight from '../../wgsl/renderer/particle_light.wgsl';
import { BouncedLight } from '../bounce/bounced-light.js';
import { FloodLight } from '../flood/flood-light.js';
import { checkFloodOptions } from '../flood/planner.js';
import type { Resources } from '../gpu/resources.js';
import { View } from '../gpu/view.js';
import { Grid } from '../grid/grid.js';
import { RoofMap } from '../grid/roof-map.js';
import type { Lines } from '../lines/lines.js';
import { Attachments } from '../post/attachments.js';
import { Finisher } from '../post/finisher.js';
import { StrikeLayer } from '../post/strike-layer.js';
import { Precipitation } from '../precipitation/precipitation.js';
import { Sky } from '../sky/sky.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { Blocks } from './blocks.js';
import { BoundsEdge } from './bounds-edge.js';
import { Environment } from './environment.js';
import { Geometry } from './geometry.js';
import { LightMeter } from './light-meter.js';
import { Lighting } from './lighting.js';
import { Models } from './models.js';
import type { RendererOptions } from './options.js';
import type { QualitySettings } from './quality.js';
import { RayAtlas } from './ray-atlas.js';
import { ShadowPasses } from './shadow-passes.js';
import { Shafts } from './shafts.js';

export interface Parts {
  readonly world: VoxelWorld;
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
  readonly lighting: Lighting;
  readonly blocks: Blocks;
  readonly shafts: Shafts;
  readonly models: Models;
  readonly edge: BoundsEdge;
  readonly precipitation: Precipitation;
  readonly strikes: StrikeLayer;
  /** Draws the strikes for water to mirror. */
  readonly boltsAlone: Lines;
}

export async function createParts(
  resources: Resources,
  options: RendererOptions,
  quality: QualitySettings,
): Promise<Parts> {
  const { device } = resources;
  const { dome, rays, meshes, bounce, onImpact, speedOfSound } = options;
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
  const view = resources.adopt(new View(device));
  const geometry = new Geometry(grid, meshes);
  const shadows = await ShadowPasses.create(resources, geometry, light.bounds, quality);
  const lighting = new Lighting(resources, {
    rays: () => RayAtlas.create(grid, geometry, light.bounds, rays),
    bounced: async () =>
      resources.adopt(
        await BouncedLight.create(device, { ...bounce, world: window.world, bounds: light.bounds }, grid),
      ),
  });
  const environment = new Environment(resources, {
    sky,
    light,
    roofs,
    shadows,
    lighting,
    fineDetail: quality.fineDetail,
  });
  const meter = await LightMeter.create(resources, environment);

  const blocks = new Blocks(resources, { geometry, environment, view, target, lighting });
  await lighting.show([options.lighting ?? 'flood'], (modes) => blocks.prepare(modes));
  const shafts = await Shafts.create(resources, target, quality);
  const models = new Models(resources, target);
  const edge = await BoundsEdge.create(grid, target);

  const lit = { wgsl: particleLight.code, layout: environment.layout };
  const falling = { ...window, target, lighting: lit, count: quality.particles };
  const precipitation = resources.adopt(await Precipitation.create(device, falling, grid));
  const strikes = await StrikeLayer.create(resources, target, { onImpact, speedOfSound });
  const boltsAlone = await strikes.linesFor(resources, { colorFormat: target.colorFormat });
  return {
    world: window.world,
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
    lighting,
    blocks,
    shafts,
    models,
    edge,
    precipitation,
    strikes,
    boltsAlone,
  };
}

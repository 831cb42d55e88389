// The parts of a renderer that hold one camera's picture. Later cameras take their pipelines from the first.
import particleLight from '../../wgsl/renderer/particle_light.wgsl';
import type { Resources } from '../gpu/resources.js';
import { View } from '../gpu/view.js';
import { TraceLayer } from '../grid/trace-layer.js';
import type { Lines } from '../lines/lines.js';
import { Accumulator } from '../post/accumulator.js';
import type { Attachments } from '../post/attachments.js';
import type { Finisher } from '../post/finisher.js';
import { createBoltLines, StrikeLayer } from '../post/strike-layer.js';
import { Precipitation } from '../precipitation/precipitation.js';
import { Sky } from '../sky/sky.js';
import { Blocks } from './blocks.js';
import { Environment } from './environment.js';
import { GENERAL_TERMS } from './general-terms.js';
import { LightMeter } from './light-meter.js';
import { mirrorKeysFor } from './mirrors/block-mirror-pipelines.js';
import { BlockMirrors } from './mirrors/block-mirrors.js';
import { Mirrors } from './mirrors/mirrors.js';
import type { RendererOptions } from './options.js';
import type { Parts } from './parts.js';
import { PlacedModels } from './placed-models.js';
import { ShadowPasses } from './shadow-passes.js';
import { Shafts } from './shafts.js';

export interface Output {
  readonly attachments: Attachments;
  readonly finisher: Finisher;
}

/** Those that compile nothing of their own. */
interface SceneParts {
  readonly sky: Sky;
  readonly view: View;
  readonly shadows: ShadowPasses;
  readonly environment: Environment;
  readonly blocks: Blocks;
  readonly mirrors: Mirrors;
  readonly blockMirrors: BlockMirrors;
  readonly shafts: Shafts;
  readonly placed: PlacedModels;
  readonly accumulator: Accumulator;
}

export interface CameraParts extends Output, SceneParts {
  readonly meter: LightMeter;
  readonly precipitation: Precipitation;
  readonly strikes: StrikeLayer;
  /** Draws the strikes for mirrors. */
  readonly boltsAlone: Lines;
}

function sceneParts(resources: Resources, parts: Parts, sky: Sky, attachments: Attachments): SceneParts {
  const { grid, geometry, light, roofs, lighting, quality, pipelines } = parts;
  const view = resources.adopt(new View(resources.device));
  const { size } = light.bounds;
  const shadows = new ShadowPasses(resources, { geometry, pipelines: pipelines.casters, size, quality });
  const { fineDetail } = quality;
  const cells = grid.layer(TraceLayer);
  const environment = new Environment(resources, { sky, light, roofs, cells, shadows, lighting, fineDetail });
  return {
    sky,
    view,
    shadows,
    environment,
    blocks: new Blocks(resources, { geometry, environment, view, lighting, pipelines: pipelines.blocks }),
    mirrors: new Mirrors(resources, parts, { attachments, view, environment }),
    blockMirrors: new BlockMirrors(parts, view, environment),
    shafts: new Shafts(resources, pipelines.shafts),
    placed: new PlacedModels(resources, parts.models, view, environment),
    accumulator: new Accumulator(resources),
  };
}

export async function createCameraParts(
  resources: Resources,
  parts: Parts,
  output: Output,
  { dome, onImpact, speedOfSound }: RendererOptions,
): Promise<CameraParts> {
  const { device } = resources;
  const { grid, quality } = parts;
  const target = output.attachments.drawTarget;
  const sky = resources.adopt(
    await Sky.create(device, { target, dome, underlay: true, fineClouds: quality.fineDetail }),
  );
  if (mirrorKeysFor(parts.geometry.materials, quality.fineDetail).length > 0) await sky.prepareMap();
  const scene = await resources.watchMemory(() => sceneParts(resources, parts, sky, output.attachments));
  const meter = await LightMeter.create(resources, scene.environment);
  const lighting = { wgsl: particleLight.code, layout: scene.environment.layout };
  const falling = { world: grid.world, bounds: grid.bounds, target, lighting, count: quality.particles };
  const variants = GENERAL_TERMS.map((TERMS) => ({ TERMS }));
  const precipitation = resources.adopt(await Precipitation.create(device, falling, grid, variants));
  const strikes = await StrikeLayer.create(resources, target, { onImpact, speedOfSound });
  const boltsAlone = strikes.feed(resources, await createBoltLines(device, { colorFormat: target.colorFormat }));
  return { ...output, ...scene, meter, precipitation, strikes, boltsAlone };
}

export function forkCameraParts(resources: Resources, parts: Parts, main: CameraParts): CameraParts {
  const attachments = main.attachments.fork(resources);
  const scene = sceneParts(resources, parts, resources.adopt(main.sky.fork()), attachments);
  const strikes = main.strikes.fork(resources);
  return {
    ...scene,
    attachments,
    finisher: main.finisher.fork(resources),
    meter: main.meter.fork(resources, scene.environment),
    precipitation: resources.adopt(main.precipitation.fork()),
    strikes,
    boltsAlone: strikes.feed(resources, main.boltsAlone.fork()),
  };
}

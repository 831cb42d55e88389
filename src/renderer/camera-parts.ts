// The parts of a renderer that hold one camera's picture. They take next to no memory until it is drawn.
import { Lightning } from '../bolts/lightning.js';
import { awaitAll } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { View } from '../gpu/view.js';
import { TraceLayer } from '../grid/trace-layer.js';
import type { Lines } from '../lines/lines.js';
import { Accumulator } from '../post/accumulator.js';
import type { Attachments } from '../post/attachments.js';
import type { Finisher } from '../post/finisher.js';
import { createBoltLines, StrikeLayer } from '../post/strike-layer.js';
import { Precipitation } from '../precipitation/precipitation.js';
import type { Sky } from '../sky/sky.js';
import { Blocks } from './blocks.js';
import { Environment } from './environment.js';
import { createReading, LightMeter, type Reading } from './light-meter.js';
import { BlockMirrors } from './mirrors/block-mirrors.js';
import { Mirrors } from './mirrors/mirrors.js';
import { Occlusion } from './occlusion.js';
import type { Parts } from './parts.js';
import { PlacedModels } from './placed-models.js';
import { ShadowPasses } from './shadow-passes.js';
import { Shafts } from './shafts.js';

/** Those that camera 0 keeps through any change of settings. */
export interface LastingParts {
  readonly attachments: Attachments;
  readonly reading: Reading;
  readonly finisher: Finisher;
  readonly sky: Sky;
  readonly lightning: Lightning;
}

/** Mirrors take the strikes alone. */
export type BoltLines = Readonly<Record<'inScene' | 'alone', Lines>>;

export interface CameraParts extends LastingParts {
  readonly boltLines: BoltLines;
  readonly view: View;
  readonly occlusion: Occlusion;
  readonly shadows: ShadowPasses;
  readonly environment: Environment;
  readonly meter: LightMeter;
  readonly blocks: Blocks;
  readonly mirrors: Mirrors;
  readonly blockMirrors: BlockMirrors;
  readonly shafts: Shafts;
  readonly placed: PlacedModels;
  readonly precipitation: Precipitation;
  readonly strikes: StrikeLayer;
  readonly accumulator: Accumulator;
}

export function compileBoltLines(resources: Resources, target: DrawTarget): Promise<BoltLines> {
  const linesFor = async (own: DrawTarget): Promise<Lines> =>
    resources.adopt(await createBoltLines(resources.device, own));
  return awaitAll({ inScene: linesFor(target), alone: linesFor({ colorFormat: target.colorFormat }) });
}

export function createCameraParts(
  resources: Resources,
  parts: Parts,
  lasting: LastingParts,
  boltLines: BoltLines,
): CameraParts {
  const { grid, geometry, light, roofs, lighting, quality, pipelines } = parts;
  const { attachments, reading, sky, lightning } = lasting;
  const view = resources.adopt(new View(resources.device));
  const shadows = new ShadowPasses(resources, { geometry, pipelines, size: light.bounds.size, quality });
  const { fineDetail } = quality;
  const cells = grid.layer(TraceLayer);
  const environment = new Environment(resources, {
    metered: reading.buffer,
    sky,
    light,
    roofs,
    cells,
    shadows,
    lighting,
    fineDetail,
  });
  const falling = { target: pipelines.target, count: quality.particles };
  return {
    ...lasting,
    boltLines,
    view,
    occlusion: new Occlusion(grid.world),
    shadows,
    environment,
    meter: new LightMeter(resources, pipelines.meter, environment, reading),
    blocks: new Blocks(resources, { geometry, environment, view, lighting, pipelines: pipelines.blocks }),
    mirrors: new Mirrors(resources, parts, { attachments, view, environment }),
    blockMirrors: new BlockMirrors(parts, view, environment),
    shafts: new Shafts(resources, pipelines.shafts),
    placed: new PlacedModels(resources, parts, view, environment),
    precipitation: Precipitation.within(resources, falling, roofs, pipelines.particles),
    strikes: new StrikeLayer(resources, lightning, pipelines.bolts),
    accumulator: new Accumulator(resources),
  };
}

/** For another picture, with nothing to compile. Only the first camera tells of impacts. */
export function forkCameraParts(resources: Resources, parts: Parts, main: CameraParts): CameraParts {
  const { inScene, alone } = main.boltLines;
  const lasting = {
    attachments: main.attachments.fork(resources),
    reading: createReading(resources),
    finisher: main.finisher.fork(resources),
    sky: resources.adopt(main.sky.fork()),
    lightning: new Lightning(),
  };
  const boltLines = { inScene: resources.adopt(inScene.fork()), alone: resources.adopt(alone.fork()) };
  return createCameraParts(resources, parts, lasting, boltLines);
}

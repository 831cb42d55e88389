// Keeps the shadow maps of the key light and of the strike current. Each is drawn again only when it would change.
import shader from '../../wgsl/renderer/caster.wgsl';
import { boxCentre, type Box } from '../core/box.js';
import type { Flash } from '../core/flash.js';
import type { Heavens } from '../core/heavens.js';
import { clamp, radians } from '../core/scalar.js';
import { distance, length, lerp, type Vec3 } from '../core/vector.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { VIEW_GROUP } from '../gpu/view.js';
import { SHADOW_FORMAT, ShadowMap } from '../shadows/shadow-map.js';
import { MOON_LEADS_BELOW } from '../sky/scene.js';
import { GEOMETRY_GROUP, type Geometry } from './geometry.js';
import type { QualitySettings } from './quality.js';

/** The sun's shadows reach over at most this many blocks around the eye, and their box moves in steps. */
const RECEIVER_SIDE = 512;
const RECEIVER_STEP = 64;
/** A strike's map looks down from this share of the channel's height, and leans this much towards the receivers' middle. */
const FLASH_MAP_HEIGHT = 0.45;
const FLASH_MAP_LEAN = 0.3;
/** Under more cloud than this the key light is gone. */
const CLOSED_SKY = 0.92;

export interface ShadowScene {
  readonly geometry: Geometry;
  readonly bounds: Box;
  readonly focus: Vec3;
  readonly heavens: Heavens;
  readonly cloudCover: number;
  readonly flash: Flash | undefined;
}

function receiversNear(eye: Vec3, bounds: Box): Box {
  const size = bounds.size.map((side) => Math.min(side, RECEIVER_SIDE));
  const origin = bounds.origin.map((start, axis) =>
    clamp(
      RECEIVER_STEP * Math.round(eye[axis] / RECEIVER_STEP) - size[axis] / 2,
      start,
      start + bounds.size[axis] - size[axis],
    ),
  );
  return { origin, size };
}

/** The direction of the sun or the moon, whichever lights the ground, unless it is down or behind a closed sky. */
function keyDirection({ heavens: { sun, moon }, cloudCover }: ShadowScene): Vec3 | undefined {
  const key = sun[1] < MOON_LEADS_BELOW ? moon : sun;
  return key && key[1] > MOON_LEADS_BELOW && cloudCover < CLOSED_SKY ? key : undefined;
}

export class ShadowPasses {
  readonly key: ShadowMap;
  readonly flash: ShadowMap;
  readonly #quality: QualitySettings;
  readonly #pipeline: GPURenderPipeline;
  #keyDrawn: { casters: string; direction: Vec3 } | undefined;
  #flashDrawn = '';

  static async create(resources: Resources, quality: QualitySettings): Promise<ShadowPasses> {
    const { device } = resources;
    const pipeline = await device.createRenderPipelineAsync({
      layout: pipelineLayout(device, [VIEW_GROUP, GEOMETRY_GROUP], 'draw'),
      vertex: { module: device.createShaderModule(shader) },
      primitive: { cullMode: 'back' },
      depthStencil: { format: SHADOW_FORMAT, depthWriteEnabled: true, depthCompare: 'greater' },
    });
    return resources.watchMemory(() => new ShadowPasses(resources, quality, pipeline));
  }

  private constructor(resources: Resources, quality: QualitySettings, pipeline: GPURenderPipeline) {
    this.#quality = quality;
    this.#pipeline = pipeline;
    this.key = new ShadowMap(resources, quality.shadowMapSide);
    this.flash = new ShadowMap(resources, quality.fineDetail ? quality.shadowMapSide / 2 : 1);
  }

  encode(encoder: GPUCommandEncoder, scene: ShadowScene, timer?: PassTimer): void {
    const { geometry, bounds, focus, flash } = scene;
    const towardsKey = keyDirection(scene);
    const receivers = receiversNear(focus, bounds);
    const casters = [geometry.store.revision, receivers.origin].join();
    const draw = (label: string, map: ShadowMap): void => {
      const pass = map.beginPass(encoder, timedPass(label, timer));
      pass.setPipeline(this.#pipeline);
      geometry.draw(pass, map.view, 'opaque');
      pass.end();
    };

    const drawn = this.#keyDrawn;
    if (
      towardsKey &&
      (drawn?.casters !== casters || distance(drawn.direction, towardsKey) > radians(this.#quality.shadowStepDegrees))
    ) {
      this.key.aimAlong(towardsKey, receivers, length(bounds.size));
      draw('sun shadows', this.key);
      this.#keyDrawn = { casters, direction: towardsKey };
    }
    if (flash && this.#quality.fineDetail && this.#flashDrawn !== casters + flash.key) {
      this.flash.aimFrom(
        lerp(flash.to, flash.from, FLASH_MAP_HEIGHT),
        lerp(flash.to, boxCentre(receivers).with(1, flash.to[1]), FLASH_MAP_LEAN),
        receivers,
      );
      draw('strike shadows', this.flash);
      this.#flashDrawn = casters + flash.key;
    }
  }

  invalidate(): void {
    [this.#keyDrawn, this.#flashDrawn] = [undefined, ''];
  }
}

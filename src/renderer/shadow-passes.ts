// Keeps the shadow maps of the key light and of the strike current. Each is drawn again only when it would change.
import viewWgsl from '../../wgsl/gpu/view.wgsl?raw';
import casterWgsl from '../../wgsl/renderer/caster.wgsl?raw';
import quadsWgsl from '../../wgsl/renderer/quads.wgsl?raw';
import { boxCentre, type Box } from '../core/box.js';
import type { Flash } from '../core/flash.js';
import { clamp, radians } from '../core/scalar.js';
import { distance, length, lerp, type Vec3 } from '../core/vector.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { BINDING, bindingLayout, shaderModule } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { viewLayout } from '../gpu/view.js';
import { SHADOW_FORMAT, ShadowMap } from '../shadows/shadow-map.js';
import { sightOf, type QuadStore, type Sight } from './quad-store.js';
import type { QualitySettings } from './quality.js';

/** The sun's shadows reach over at most this many blocks around the eye, and their box moves in steps. */
const RECEIVER_SIDE = 512;
const RECEIVER_STEP = 64;

export interface ShadowScene {
  readonly store: QuadStore;
  readonly bounds: Box;
  readonly eye: Vec3;
  /** Undefined while the key light is too weak to matter. */
  readonly towardsKey: Vec3 | undefined;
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

export class ShadowPasses {
  readonly key: ShadowMap;
  readonly flash: ShadowMap;
  readonly #quality: QualitySettings;
  readonly #pipeline: GPURenderPipeline;
  readonly #bindings: CachedBindings;
  #keyDrawn: { casters: string; direction: Vec3 } | undefined;
  #flashDrawn = '';

  static async create(resources: Resources, quality: QualitySettings): Promise<ShadowPasses> {
    const { device } = resources;
    const bindGroupLayouts = [
      viewLayout(device),
      bindingLayout(device, 'draw', [BINDING.readStorage, BINDING.readStorage]),
    ];
    const pipeline = await device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { module: shaderModule(device, 'casters', [viewWgsl, quadsWgsl, casterWgsl]) },
      primitive: { cullMode: 'back' },
      depthStencil: { format: SHADOW_FORMAT, depthWriteEnabled: true, depthCompare: 'greater' },
    });
    return resources.watchMemory(() => new ShadowPasses(resources, quality, pipeline));
  }

  private constructor(resources: Resources, quality: QualitySettings, pipeline: GPURenderPipeline) {
    this.#quality = quality;
    this.#pipeline = pipeline;
    this.#bindings = new CachedBindings(resources.device, pipeline.getBindGroupLayout(1));
    this.key = new ShadowMap(resources, quality.shadowMapSide);
    this.flash = new ShadowMap(resources, quality.fineDetail ? quality.shadowMapSide / 2 : 1);
  }

  encode(encoder: GPUCommandEncoder, { store, bounds, eye, towardsKey, flash }: ShadowScene, timer?: PassTimer): void {
    const receivers = receiversNear(eye, bounds);
    const casters = [store.revision, receivers.origin].join();
    const draw = (label: string, map: ShadowMap, sight: Sight): void => {
      const pass = map.beginPass(encoder, timedPass(label, timer));
      pass.setPipeline(this.#pipeline);
      pass.setBindGroup(0, map.view.bindGroup);
      pass.setBindGroup(1, this.#bindings.of(store.quads.buffer, store.origins.buffer));
      store.drawOpaque(pass, sight);
      pass.end();
    };

    const drawn = this.#keyDrawn;
    if (
      towardsKey &&
      (drawn?.casters !== casters || distance(drawn.direction, towardsKey) > radians(this.#quality.shadowStepDegrees))
    ) {
      this.key.aimAlong(towardsKey, receivers, length(bounds.size));
      draw('sun shadows', this.key, {
        ...sightOf(this.key.view),
        seesFace: (_, face) => towardsKey[face >> 1] * (face & 1 ? 1 : -1) > 0,
      });
      this.#keyDrawn = { casters, direction: towardsKey };
    }
    if (flash && this.#quality.fineDetail && this.#flashDrawn !== casters + flash.key) {
      // The map looks down from the middle of the channel, leaning towards the rest of the world.
      this.flash.aimFrom(
        lerp(flash.to, flash.from, 0.45),
        lerp(flash.to, boxCentre(receivers).with(1, flash.to[1]), 0.3),
        receivers,
      );
      draw('strike shadows', this.flash, sightOf(this.flash.view));
      this.#flashDrawn = casters + flash.key;
    }
  }

  invalidate(): void {
    [this.#keyDrawn, this.#flashDrawn] = [undefined, ''];
  }
}

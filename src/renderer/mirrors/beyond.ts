// What a camera's mirrors show besides blocks: the bindings of wgsl/renderer/mirrors/beyond.wgsl.
import { THINGS } from '../../../wgsl/renderer/mirrors/beyond.wgsl';
import { clamp } from '../../core/scalar.js';
import { distance, subtract } from '../../core/vector.js';
import type { PassTimer } from '../../gpu/pass-timer.js';
import type { Resources } from '../../gpu/resources.js';
import type { View } from '../../gpu/view.js';
import { HDR_FORMAT, type Attachment } from '../../post/attachments.js';
import { SKY_MAP_FORMAT, type Sky } from '../../sky/sky.js';
import type { Instance } from '../placement.js';
import type { QualitySettings } from '../quality.js';

/** As many as `Things` holds. */
const MOST_BALLS = 256;
/** The side of the sky's map, as a share of the picture's height, and its limits. */
const SKY_MAP_SHARE = 0.4;
const SKY_MAP_SIDES = [32, 512];

export interface BeyondState {
  /** The solid models that are in view. */
  readonly models: readonly Instance[];
  /** Whether the game draws things of its own. */
  readonly hasOwnThings: boolean;
  readonly bolts: GPUTexture | undefined;
}

export class Beyond {
  readonly #resources: Resources;
  readonly #quality: QualitySettings;
  readonly #things: GPUBuffer;
  readonly #black: GPUTexture;
  #bolts: GPUTexture | undefined;
  #skyMap: Attachment | undefined;

  constructor(resources: Resources, quality: QualitySettings) {
    this.#resources = resources;
    this.#quality = quality;
    this.#things = resources.uniform('things in mirrors', THINGS.size);
    this.#black = resources.texture('black', {
      size: [1, 1],
      format: HDR_FORMAT,
      usage: GPUTextureUsage.TEXTURE_BINDING,
    });
  }

  get bound(): { things: GPUBuffer; bolts: GPUTexture; skyMap: GPUTexture } {
    return { things: this.#things, bolts: this.#bolts ?? this.#black, skyMap: this.#skyMap?.texture ?? this.#black };
  }

  set({ models, hasOwnThings, bolts }: BeyondState, view: View): void {
    const nearest = models
      .map(({ centre, radius }) => ({ centre, radius, away: distance(centre, view.position) - radius }))
      .sort((a, b) => a.away - b.away)
      .slice(0, MOST_BALLS);
    const balls = new Float32Array(4 * MOST_BALLS);
    nearest.forEach(({ centre, radius }, at) => balls.set([...subtract(centre, view.origin), radius], 4 * at));
    const values = {
      balls,
      ballCount: nearest.length,
      areAnywhere: Number(hasOwnThings),
      steps: this.#quality.marchSteps,
      hasBolts: Number(bolts !== undefined),
    };
    this.#resources.device.queue.writeBuffer(this.#things, 0, THINGS.pack(values));
    this.#bolts = bolts;
  }

  encodeSky(encoder: GPUCommandEncoder, sky: Sky, view: View, timer?: PassTimer): void {
    const side = clamp(Math.round(SKY_MAP_SHARE * view.size[1]), SKY_MAP_SIDES[0], SKY_MAP_SIDES[1]);
    if (this.#skyMap?.texture.width !== side) {
      this.#resources.release(this.#skyMap?.texture);
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
      const texture = this.#resources.texture('sky map', { size: [side, side], format: SKY_MAP_FORMAT, usage });
      this.#skyMap = { texture, view: texture.createView() };
    }
    sky.encodeMap(encoder, this.#skyMap.view, view, timer);
  }
}

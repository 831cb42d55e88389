// What a camera's mirrors show besides blocks: the bindings of beyond.wgsl and things.wgsl in wgsl/renderer/mirrors.
import { THINGS_BYTES, THINGS_WORDS } from '../../../wgsl/renderer/mirrors/things.wgsl';
import { clamp } from '../../core/scalar.js';
import { distance } from '../../core/vector.js';
import type { PassTimer } from '../../gpu/pass-timer.js';
import type { Resources } from '../../gpu/resources.js';
import type { View } from '../../gpu/view.js';
import { HDR_FORMAT, type Attachment } from '../../post/attachments.js';
import { SKY_MAP_FORMAT, type Sky } from '../../sky/sky.js';
import { orientedBoxes } from '../oriented-box.js';
import type { Instance } from '../placement.js';
import type { QualitySettings } from '../quality.js';

/** As many as `Things` holds. */
const MOST_BOXES = 256;
const BOX_FLOATS = 16;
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
  readonly #boxes = new Float32Array(BOX_FLOATS * MOST_BOXES);
  #bolts: GPUTexture | undefined;
  #skyMap: Attachment | undefined;

  constructor(resources: Resources, quality: QualitySettings) {
    this.#resources = resources;
    this.#quality = quality;
    this.#things = resources.uniform('things in mirrors', THINGS_BYTES);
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
    const boxes = models
      .map((model) => ({ model, away: distance(model.centre, view.position) - model.radius }))
      .sort((a, b) => a.away - b.away)
      .slice(0, MOST_BOXES)
      .flatMap(({ model }) => orientedBoxes(model, view.origin))
      .slice(0, MOST_BOXES);
    boxes.forEach(({ centre, radius, x, y, half }, at) => {
      [centre, x, y, half].forEach((column, place) => this.#boxes.set(column, BOX_FLOATS * at + 4 * place));
      this.#boxes[BOX_FLOATS * at + 3] = radius;
    });
    const { queue } = this.#resources.device;
    const counts = Uint32Array.of(boxes.length, Number(hasOwnThings), this.#quality.marchSteps);
    queue.writeBuffer(this.#things, 4 * THINGS_WORDS.boxCount, counts);
    if (boxes.length > 0) queue.writeBuffer(this.#things, 0, this.#boxes, 0, BOX_FLOATS * boxes.length);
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

// Lightning in a picture: the timing, the bolts and the lines that draw them.
import type { Bolt } from '../bolts/bolt.js';
import { Bolts } from '../bolts/bolts.js';
import { Lightning, type LightningInput, type LightningOptions } from '../bolts/lightning.js';
import type { Flash } from '../core/flash.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import type { View } from '../gpu/view.js';
import { Lines } from '../lines/lines.js';

/** In a crowd of strikes each bolt gets fewer segments, so that any number up to some thousands fits. */
const MAX_SEGMENTS = 1 << 19;
const FULL_DETAIL_BOLTS = 8;

async function boltLines(resources: Resources, target: DrawTarget, bolts: Bolts): Promise<Lines> {
  const lines = resources.adopt(await Lines.create(resources.device, { target, blend: 'add' }));
  lines.setSegments(bolts);
  return lines;
}

export class StrikeLayer {
  isEmpty = true;
  readonly #lightning: Lightning;
  readonly #bolts: Bolts;
  readonly #lines: Lines;

  static async create(resources: Resources, target: DrawTarget, options: LightningOptions): Promise<StrikeLayer> {
    const lightning = new Lightning(options);
    const bolts = resources.adopt(await Bolts.create(resources.device, { maxSegments: MAX_SEGMENTS }));
    return new StrikeLayer(lightning, bolts, await boltLines(resources, target, bolts));
  }

  private constructor(lightning: Lightning, bolts: Bolts, lines: Lines) {
    this.#lightning = lightning;
    this.#bolts = bolts;
    this.#lines = lines;
  }

  /** `white` is the scene's value for white on screen. Returns the light that a strike throws, if any does. */
  update(input: Omit<LightningInput, 'width'>, pictureHeight: number, white: number): Flash | undefined {
    // A width in pixels keeps even a near bolt too small in area to count as a flash.
    const { bolts, flash } = this.#lightning.update({ ...input, width: pictureHeight / 380 });
    const crowding = Math.max(1, bolts.length / FULL_DETAIL_BOLTS);
    const fit = (bolt: Bolt): Bolt => ({
      ...bolt,
      intensity: bolt.intensity! * white,
      detail: bolt.detail! * crowding,
      branching: bolt.branching! / crowding,
    });
    this.#bolts.set(bolts.map(fit));
    this.isEmpty = bolts.length === 0;
    return flash;
  }

  /** Lines that draw the same bolts into another target. */
  linesFor(resources: Resources, target: DrawTarget): Promise<Lines> {
    return boltLines(resources, target, this.#bolts);
  }

  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#bolts.encode(encoder, timer);
  }

  draw(pass: GPURenderPassEncoder, view: View): void {
    if (!this.isEmpty) this.#lines.draw(pass, view);
  }
}

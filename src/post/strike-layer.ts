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

export const createBoltLines = (device: GPUDevice, target: DrawTarget): Promise<Lines> =>
  Lines.create(device, { target, blend: 'add' });

function drawing(resources: Resources, lines: Lines, bolts: Bolts): Lines {
  resources.adopt(lines).setSegments(bolts);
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
    return new StrikeLayer(
      lightning,
      bolts,
      drawing(resources, await createBoltLines(resources.device, target), bolts),
    );
  }

  private constructor(lightning: Lightning, bolts: Bolts, lines: Lines) {
    this.#lightning = lightning;
    this.#bolts = bolts;
    this.#lines = lines;
  }

  /** For another picture of the same strikes, whose impacts this one tells. */
  fork(resources: Resources): StrikeLayer {
    const bolts = resources.adopt(this.#bolts.fork());
    return new StrikeLayer(new Lightning(), bolts, drawing(resources, this.#lines.fork(), bolts));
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

  /** Makes lines for another target draw the same bolts. */
  feed(resources: Resources, lines: Lines): Lines {
    return drawing(resources, lines, this.#bolts);
  }

  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#bolts.encode(encoder, timer);
  }

  draw(pass: GPURenderPassEncoder, view: View): void {
    if (!this.isEmpty) this.#lines.draw(pass, view);
  }
}

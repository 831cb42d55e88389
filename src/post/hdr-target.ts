import { checkChoice, checkVec3 } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import { checkEncoding } from '../gpu/call-checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { Attachments } from './attachments.js';
import { Finisher, OUTPUT_FIELDS, type Finish, type OutputOptions } from './finisher.js';

export interface HdrTargetOptions extends OutputOptions {
  /** 1 or 4. Default 4. */
  readonly sampleCount?: number;
}

/**
 * A linear HDR picture with reversed depth for parts to draw into, and its way to the screen: bloom and tone mapping.
 *
 * @example
 * const hdr = await HdrTarget.create(device, { format });
 * const pass = hdr.begin(encoder, target); // Draw here, with parts made for `hdr.drawTarget`.
 * pass.end();
 * hdr.finish(encoder, target, { bloom: 0.1 });
 */
export class HdrTarget {
  /** Give this to the parts that draw into it. */
  readonly drawTarget: Required<DrawTarget>;
  readonly #resources: Resources;
  readonly #attachments: Attachments;
  readonly #finisher: Finisher;

  static async create(device: GPUDevice, options: HdrTargetOptions): Promise<HdrTarget> {
    const { sampleCount = 4 } = checkFields('options', options, { ...OUTPUT_FIELDS, sampleCount: 'number' });
    checkChoice('sampleCount', sampleCount, [1, 4]);
    return buildPart(device, 'HdrTarget', async (resources) => {
      const finisher = await Finisher.create(resources, options);
      return new HdrTarget(resources, new Attachments(resources, sampleCount), finisher);
    });
  }

  private constructor(resources: Resources, attachments: Attachments, finisher: Finisher) {
    this.drawTarget = attachments.drawTarget;
    this.#resources = resources;
    this.#attachments = attachments;
    this.#finisher = finisher;
  }

  /** Begins the pass to draw in, cleared to a linear colour without alpha, at the size of the texture that `finish` will write. */
  begin(
    encoder: GPUCommandEncoder,
    target: GPUTexture,
    background: readonly number[] = [0, 0, 0],
    timer?: PassTimer,
  ): GPURenderPassEncoder {
    checkEncoding(encoder, timer);
    this.#finisher.checkOutput(target);
    const options = { background: checkVec3('background', background, 0), isLast: true };
    this.#attachments.beginFrame(target);
    return this.#attachments.beginPass(encoder, options, timer);
  }

  /** Records bloom and tone mapping, once the pass from `begin` has ended. */
  finish(encoder: GPUCommandEncoder, target: GPUTexture, options: Finish = {}, timer?: PassTimer): void {
    checkEncoding(encoder, timer);
    this.#finisher.checkOutput(target);
    this.#finisher.encode(encoder, this.#attachments, target, options, timer);
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

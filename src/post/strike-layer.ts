// Lightning in a picture: the bolts, and the lines that draw them. Their segments take memory only around a strike.
import shader, { group } from '../../wgsl/bolts/subdivide.wgsl';
import { resolveBolts, type Bolt } from '../bolts/bolt.js';
import { Bolts } from '../bolts/bolts.js';
import type { Lightning, LightningInput } from '../bolts/lightning.js';
import type { Flash } from '../core/flash.js';
import { IDLE_FRAMES } from '../gpu/idle.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import type { View } from '../gpu/view.js';
import { Lines } from '../lines/lines.js';

/** In a crowd of strikes each bolt gets fewer segments, so that any number up to some thousands fits. */
const MAX_SEGMENTS = 1 << 19;
const FULL_DETAIL_BOLTS = 8;
/** Enough for the few strikes that a storm has at a time. */
const LEAST_SEGMENTS = 1 << 15;

export type SubdivisionKernel = PipelineFamily<[], GPUComputePipelineDescriptor>;

export function subdivisionKernel(device: GPUDevice): SubdivisionKernel {
  return new PipelineFamily(device, () => ({
    label: 'subdivide',
    layout: pipelineLayout(device, [group], 'compute'),
    compute: { module: device.createShaderModule(shader), entryPoint: 'subdivide' },
  }));
}

export const createBoltLines = (device: GPUDevice, target: DrawTarget): Promise<Lines> =>
  Lines.create(device, { target, blend: 'add' });

export class StrikeLayer {
  readonly #resources: Resources;
  readonly #lightning: Lightning;
  readonly #kernel: SubdivisionKernel;
  #bolts: Bolts | undefined;
  #emptyFrames = 1;

  constructor(resources: Resources, lightning: Lightning, kernel: SubdivisionKernel) {
    this.#resources = resources;
    this.#lightning = lightning;
    this.#kernel = kernel;
  }

  get isEmpty(): boolean {
    return this.#emptyFrames > 0;
  }

  /** `white` is the scene's value for white on screen. Returns the light that a strike throws, if any does. */
  update(input: Omit<LightningInput, 'width'>, pictureHeight: number, white: number): Flash | undefined {
    // A width in pixels keeps even a near bolt too small in area to count as a flash.
    const { bolts, flash } = this.#lightning.update({ ...input, width: pictureHeight / 380 });
    const crowding = Math.max(1, bolts.length / FULL_DETAIL_BOLTS);
    const fitted = bolts.map((bolt) => ({
      ...bolt,
      intensity: bolt.intensity! * white,
      detail: bolt.detail! * crowding,
      branching: bolt.branching! / crowding,
    }));
    if (bolts.length > 0) this.#withRoomFor(fitted).set(fitted);
    this.#emptyFrames = bolts.length > 0 ? 0 : this.#emptyFrames + 1;
    if (this.#emptyFrames > IDLE_FRAMES) this.#dropBolts();
    return flash;
  }

  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    if (!this.isEmpty) this.#bolts!.encode(encoder, timer);
  }

  /** `lines` are from `createBoltLines`. */
  draw(pass: GPURenderPassEncoder, lines: Lines, view: View): void {
    if (this.isEmpty) return;
    lines.setSegments(this.#bolts!);
    lines.draw(pass, view);
  }

  #withRoomFor(bolts: readonly Bolt[]): Bolts {
    const needed = resolveBolts(bolts, MAX_SEGMENTS).reduce((sum, { segmentCount }) => sum + segmentCount, 0);
    if (this.#bolts && needed <= this.#bolts.maxSegments) return this.#bolts;
    this.#dropBolts();
    const room = Math.max(LEAST_SEGMENTS, 2 ** Math.ceil(Math.log2(needed)));
    const own = new Resources(this.#resources.device, 'Bolts');
    return (this.#bolts = this.#resources.adopt(new Bolts(own, this.#kernel.get(), room)));
  }

  #dropBolts(): void {
    this.#resources.release(this.#bolts);
    this.#bolts = undefined;
  }
}

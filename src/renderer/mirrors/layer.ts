// One layer of mirrors in a frame: how finely its rays are cast, and how far its image is blurred.
import { constants as scatter } from '../../../wgsl/renderer/mirrors/scatter.wgsl';
import { MIRROR_LAYER } from '../../../wgsl/renderer/mirrors/texels.wgsl';
import type { Resources } from '../../gpu/resources.js';
import type { View } from '../../gpu/view.js';
import type { QualitySettings } from '../quality.js';
import type { CheckedSample } from '../sample.js';
import type { LayerName } from './layer-names.js';
import type { Roughness } from './roughness.js';

export const MOST_BLUR_PASSES = 8;
/** As a share of the picture's height. */
const WIDEST_BLUR = 0.05;
/** In texels. Less than this would not show. */
const LEAST_BLUR = 0.3;
/** What is at least this rough is blurred so much that a ray for four pixels is enough. */
const COARSE_ROUGHNESS = 0.2;

/** After n passes the variance is (4ⁿ − 1) / 6. */
const passesFor = (blur: number): number => Math.ceil(Math.log2(6 * blur ** 2 + 1) / 2);

export class MirrorLayer {
  /** Whether this frame has it. */
  isOn = false;
  /** In texels. */
  size: readonly number[] = [1, 1];
  blurPasses = 0;
  readonly uniforms: GPUBuffer;
  readonly #queue: GPUQueue;
  readonly #isWater: boolean;
  readonly #isSharp: boolean;
  readonly #mostSurfaces: number;

  constructor(resources: Resources, name: LayerName, quality: QualitySettings) {
    this.uniforms = resources.uniform('mirror layer', MIRROR_LAYER.size);
    this.#queue = resources.device.queue;
    this.#isWater = name === 'water';
    this.#isSharp = quality.sharpMirrors.includes(name);
    this.#mostSurfaces = quality.mirroredSurfaces;
  }

  set(roughness: Roughness, view: View, sample: CheckedSample | undefined): void {
    this.isOn = roughness !== undefined;
    if (!roughness) return;
    const [least, most] = roughness;
    const { index: sampleIndex = 0, count: sampleCount = 1 } = sample ?? {};
    const isCoarse = !sample && (!this.#isSharp || least >= COARSE_ROUGHNESS);
    this.size = view.size.map((side) => (isCoarse ? Math.ceil(side / 2) : side));
    const height = this.size[1];
    // In radians. The usual camera sees about one from top to bottom, and a longer lens only reaches the limit sooner.
    const spread = (2 * scatter.ROUGH_SLOPE * most ** 2) / Math.sqrt(sampleCount);
    const mostBlur = height * Math.min(spread, WIDEST_BLUR);
    this.blurPasses = mostBlur < LEAST_BLUR ? 0 : Math.min(passesFor(mostBlur), MOST_BLUR_PASSES);
    const values = {
      size: this.size,
      mostSurfaces: this.#mostSurfaces,
      mostBlur,
      sampleIndex,
      sampleCount,
      isWater: Number(this.#isWater),
    };
    this.#queue.writeBuffer(this.uniforms, 0, MIRROR_LAYER.pack(values));
  }
}

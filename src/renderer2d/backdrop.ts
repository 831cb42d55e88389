import shader, { group } from '../../wgsl/renderer2d/backdrop.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { drawPipeline, type DrawTarget } from '../gpu/target.js';

/** Copies a game's unlit picture into the scene. */
export class Backdrop {
  /** For a linear picture and for an encoded one. */
  readonly #pipelines: readonly GPURenderPipeline[];
  readonly #bindings: BindingsOf<typeof group>;
  readonly #linear: GPUSampler;

  static async create(device: GPUDevice, target: DrawTarget): Promise<Backdrop> {
    const stages = {
      module: device.createShaderModule(shader),
      vertex: 'coverScreen',
      fragment: 'copyBackdrop',
      groups: [group],
    };
    const pipelines = [0, 1].map((IS_ENCODED) =>
      drawPipeline(device, target, { ...stages, fragmentConstants: { IS_ENCODED } }),
    );
    return new Backdrop(device, await Promise.all(pipelines));
  }

  private constructor(device: GPUDevice, pipelines: readonly GPURenderPipeline[]) {
    this.#pipelines = pipelines;
    this.#bindings = new Bindings(device, group, 'draw');
    this.#linear = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
  }

  draw(pass: GPURenderPassEncoder, picture: GPUTexture): void {
    pass.setPipeline(this.#pipelines[Number(picture.format.endsWith('unorm'))]);
    this.#bindings.set(pass, { picture, linear: this.#linear });
    pass.draw(3);
  }
}

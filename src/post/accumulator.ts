// Averages the samples of a still in linear HDR. It compiles nothing and holds no memory until a frame is a sample.
import shader, { group } from '../../wgsl/post/accumulate.wgsl';
import { Bindings, only, type BindingGroup } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { Resources } from '../gpu/resources.js';
import { describeDraw } from '../gpu/target.js';
import { HDR_FORMAT } from './attachments.js';

const MEAN_FORMAT = 'rgba32float';

type BindingName = keyof typeof group.entries;

interface Step {
  readonly pipeline: GPURenderPipeline;
  readonly group: BindingGroup<BindingName>;
}

/** One picture's mean. */
interface Mean {
  readonly resources: Resources;
  readonly scene: GPUTexture;
  readonly newShare: GPUBuffer;
  /** Whole floats cannot be blended, so even and odd samples each write one of these, and read the other. */
  readonly textures: readonly GPUTexture[];
  readonly addFrom: readonly GPUBindGroup[];
  readonly showFrom: readonly GPUBindGroup[];
  /** The indices of the samples in it. */
  first: number;
  last: number;
}

function compileSteps(device: GPUDevice): Record<'add' | 'show', Step> {
  const module = device.createShaderModule(shader);
  const mean = { ...group.entries.mean, texture: { sampleType: 'unfilterable-float' } } as const;
  const all = { ...group, entries: { ...group.entries, mean } };
  const compile = (fragment: string, colorFormat: GPUTextureFormat, own: BindingGroup): Step => {
    const descriptor = describeDraw(
      device,
      { colorFormat },
      { module, vertex: 'coverScreen', fragment, groups: [own] },
    );
    return { pipeline: device.createRenderPipeline(descriptor), group: own };
  };
  return { add: compile('addSample', MEAN_FORMAT, all), show: compile('showMean', HDR_FORMAT, only(all, ['mean'])) };
}

export class Accumulator {
  readonly #resources: Resources;
  #steps: Record<'add' | 'show', Step> | undefined;
  #mean: Mean | undefined;

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  /**
   * Adds `scene` to the mean, and replaces it with the mean. The last sample may be given again. Any other that is not
   * the next one starts a new mean, as does a scene of a new size. A frame that is no sample frees the memory.
   */
  encode(encoder: GPUCommandEncoder, scene: GPUTexture, index: number | undefined, timer?: PassTimer): void {
    if (index === undefined || this.#mean?.scene !== scene) {
      this.#resources.release(this.#mean?.resources);
      this.#mean = undefined;
    }
    if (index === undefined) return;
    const { device } = this.#resources;
    const { add, show } = (this.#steps ??= compileSteps(device));
    const mean = (this.#mean ??= this.#createMean(scene, index, add, show));
    if (index !== mean.last && index !== mean.last + 1) mean.first = index;
    mean.last = index;
    device.queue.writeBuffer(mean.newShare, 0, Float32Array.of(1 / (index - mean.first + 1)));
    const cover = (target: GPUTexture, { pipeline }: Step, bindings: GPUBindGroup): void => {
      const pass = encoder.beginRenderPass({
        ...timedPass('mean of the samples', timer),
        colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.draw(3);
      pass.end();
    };
    const turn = index % 2;
    cover(mean.textures[turn], add, mean.addFrom[1 - turn]);
    cover(scene, show, mean.showFrom[turn]);
  }

  #createMean(scene: GPUTexture, index: number, add: Step, show: Step): Mean {
    const { device } = this.#resources;
    const resources = this.#resources.adopt(new Resources(device, 'Still'));
    const newShare = resources.uniform("sample's share", 4);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const size = [scene.width, scene.height];
    const textures = [0, 1].map(() => resources.texture('mean', { size, format: MEAN_FORMAT, usage }));
    const [addFrom, showFrom] = [add, show].map((step) => {
      const bindings = new Bindings(device, step.group, 'draw');
      return textures.map((mean) => bindings.of({ newShare, scene, mean }));
    });
    return { resources, scene, newShare, textures, addFrom, showFrom, first: index, last: index };
  }
}

// The named textures of a frame: linear HDR colour with reversed depth, and copies of both as the opaque things left them.
import shader, { group } from '../../wgsl/post/resolve_depth.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';

export const HDR_FORMAT = 'rgba16float';
export const DEPTH_FORMAT = 'depth32float';

/** `samples` is drawn into in place of `color` when there are several, and resolved into it. */
type AttachmentName = 'color' | 'samples' | 'depth' | 'opaqueColor' | 'opaqueDepth' | 'bolts';

/** The picture as the opaque things and the sky left it, with one sample a pixel. */
export interface OpaqueScene {
  /** `rgba16float`, linear, before exposure. */
  readonly color: GPUTexture;
  /** `depth32float`, reversed: 1 at the near plane, and 0 where there is only sky. */
  readonly depth: GPUTexture;
}

export interface Attachment {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
}

export interface PassOptions {
  /** The linear colour that a frame's first pass starts from. Later ones go on from the last. */
  readonly background?: readonly number[];
  /** Depth and samples are kept only for a pass that follows. */
  readonly isLast: boolean;
}

export class Attachments {
  readonly drawTarget: Required<DrawTarget>;
  readonly #resources: Resources;
  readonly #resolveDepth: GPURenderPipeline | undefined;
  readonly #depthSamples: BindingsOf<typeof group>;
  readonly #made = new Map<string, Attachment>();
  #size = [0, 0];

  static async create(resources: Resources, sampleCount: number): Promise<Attachments> {
    if (sampleCount === 1) return new Attachments(resources, sampleCount);
    const { device } = resources;
    const module = device.createShaderModule(shader);
    const resolveDepth = await device.createRenderPipelineAsync({
      layout: pipelineLayout(device, [group], 'draw'),
      vertex: { module },
      fragment: { module, targets: [] },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'always' },
    });
    return new Attachments(resources, sampleCount, resolveDepth);
  }

  private constructor(resources: Resources, sampleCount: number, resolveDepth?: GPURenderPipeline) {
    this.drawTarget = {
      colorFormat: HDR_FORMAT,
      depthFormat: DEPTH_FORMAT,
      depthDirection: 'reversed',
      sampleCount,
      encoding: 'linear',
    };
    this.#resources = resources;
    this.#resolveDepth = resolveDepth;
    this.#depthSamples = new Bindings(resources.device, group, 'draw');
  }

  fork(resources: Resources): Attachments {
    return new Attachments(resources, this.drawTarget.sampleCount, this.#resolveDepth);
  }

  get color(): GPUTexture {
    return this.#get('color').texture;
  }

  get opaque(): OpaqueScene {
    return { color: this.#get('opaqueColor').texture, depth: this.#get('opaqueDepth').texture };
  }

  /** Lightning alone on black, for mirrors. */
  get bolts(): GPUTexture {
    return this.#get('bolts').texture;
  }

  beginBoltsPass(encoder: GPUCommandEncoder, timer?: PassTimer): GPURenderPassEncoder {
    const colorAttachments = [{ view: this.#get('bolts').view, loadOp: 'clear', storeOp: 'store' } as const];
    return encoder.beginRenderPass({ ...timedPass('bolts alone', timer), colorAttachments });
  }

  resize({ width, height }: GPUTexture): void {
    if (width === this.#size[0] && height === this.#size[1]) return;
    for (const { texture } of this.#made.values()) this.#resources.release(texture);
    this.#made.clear();
    this.#size = [width, height];
  }

  beginPass(encoder: GPUCommandEncoder, { background, isLast }: PassOptions, timer?: PassTimer): GPURenderPassEncoder {
    const [loadOp, storeOp] = [background ? 'clear' : 'load', isLast ? 'discard' : 'store'] as const;
    const { view } = this.#get('color');
    const stored =
      this.drawTarget.sampleCount > 1
        ? { view: this.#get('samples').view, resolveTarget: view, storeOp }
        : ({ view, storeOp: 'store' } as const);
    return encoder.beginRenderPass({
      ...timedPass('scene', timer),
      colorAttachments: [{ ...stored, loadOp, clearValue: background && [...background, 0] }],
      depthStencilAttachment: {
        view: this.#get('depth').view,
        depthClearValue: 0,
        depthLoadOp: loadOp,
        depthStoreOp: storeOp,
      },
    });
  }

  /** Fills `opaque` from what has been drawn so far. */
  keepOpaque(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    encoder.copyTextureToTexture(this.#get('color'), this.#get('opaqueColor'), this.#size);
    if (!this.#resolveDepth)
      return encoder.copyTextureToTexture(this.#get('depth'), this.#get('opaqueDepth'), this.#size);
    const pass = encoder.beginRenderPass({
      ...timedPass('opaque depth', timer),
      colorAttachments: [],
      depthStencilAttachment: {
        view: this.#get('opaqueDepth').view,
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    pass.setPipeline(this.#resolveDepth);
    this.#depthSamples.set(pass, { depthSamples: this.#get('depth').texture });
    pass.draw(3);
    pass.end();
  }

  /** A texture of the picture's size. It takes memory from its first use. */
  named(name: string, descriptor: Omit<GPUTextureDescriptor, 'size'>): Attachment {
    if (!this.#made.has(name)) {
      const texture = this.#resources.texture(name, { ...descriptor, size: this.#size });
      this.#made.set(name, { texture, view: texture.createView() });
    }
    return this.#made.get(name)!;
  }

  #get(name: AttachmentName): Attachment {
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const sampleCount = name === 'samples' || name === 'depth' ? this.drawTarget.sampleCount : 1;
    return this.named(name, {
      format: name === 'depth' || name === 'opaqueDepth' ? DEPTH_FORMAT : HDR_FORMAT,
      sampleCount,
      usage:
        RENDER_ATTACHMENT | (name === 'samples' ? 0 : TEXTURE_BINDING) | (sampleCount > 1 ? 0 : COPY_SRC | COPY_DST),
    });
  }
}

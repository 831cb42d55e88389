// The named textures of a frame: linear HDR colour with reversed depth, and copies of both as the opaque things left them.
import shader, { group } from '../../wgsl/post/resolve_depth.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { IDLE_FRAMES } from '../gpu/idle.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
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

/** What of the picture so far a later stage reads. The colour comes with the depth. */
export type Kept = 'depth' | 'color';

export interface PassOptions {
  /** The linear colour that a frame's first pass starts from. Later ones go on from the last. */
  readonly background?: readonly number[];
  /** Samples are stored only for a pass that follows. */
  readonly isLast: boolean;
  /** What `keepOpaque` will be asked for when it has ended. */
  readonly kept?: Kept;
}

interface Made extends Attachment {
  readonly name: string;
  lastFrame: number;
}

export const sceneTarget = (sampleCount: number): Required<DrawTarget> => ({
  colorFormat: HDR_FORMAT,
  depthFormat: DEPTH_FORMAT,
  depthDirection: 'reversed',
  sampleCount,
  encoding: 'linear',
});

/** It is so small that no frame minds compiling it. */
function depthResolver(device: GPUDevice): PipelineFamily<[]> {
  return new PipelineFamily<[]>(device, () => {
    const module = device.createShaderModule(shader);
    return {
      layout: pipelineLayout(device, [group], 'draw'),
      vertex: { module },
      fragment: { module, targets: [] },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'always' },
    };
  });
}

export class Attachments {
  readonly #resources: Resources;
  readonly #resolveDepth: PipelineFamily<[]>;
  readonly #depthSamples: BindingsOf<typeof group>;
  readonly #made = new Map<string, Made>();
  readonly #lent = new WeakSet<GPUTexture>();
  #sampleCount: number;
  #size: readonly number[] = [0, 0];
  #frame = 0;

  constructor(resources: Resources, sampleCount: number, resolveDepth = depthResolver(resources.device)) {
    this.#resources = resources;
    this.#sampleCount = sampleCount;
    this.#resolveDepth = resolveDepth;
    this.#depthSamples = new Bindings(resources.device, group, 'draw');
  }

  fork(resources: Resources): Attachments {
    return new Attachments(resources, this.#sampleCount, this.#resolveDepth);
  }

  /** Frees all but the last picture, and what a game may have bound. */
  restart(sampleCount: number): void {
    this.#sampleCount = sampleCount;
    this.#release(({ name, texture }) => name !== 'color' && !this.#lent.has(texture));
  }

  get drawTarget(): Required<DrawTarget> {
    return sceneTarget(this.#sampleCount);
  }

  get size(): readonly number[] {
    return this.#size;
  }

  get color(): GPUTexture {
    return this.#get('color').texture;
  }

  get opaque(): OpaqueScene {
    return { color: this.#get('opaqueColor').texture, depth: this.opaqueDepth };
  }

  /** `opaque` for a game, whose bind groups may count on it until the picture's size changes. */
  lendOpaque(): OpaqueScene {
    const { opaque } = this;
    this.#lent.add(opaque.color).add(opaque.depth);
    return opaque;
  }

  get opaqueDepth(): GPUTexture {
    return this.#get('opaqueDepth').texture;
  }

  /** Lightning alone on black, for mirrors. */
  get bolts(): GPUTexture {
    return this.#get('bolts').texture;
  }

  beginBoltsPass(encoder: GPUCommandEncoder, timer?: PassTimer): GPURenderPassEncoder {
    const colorAttachments = [{ view: this.#get('bolts').view, loadOp: 'clear', storeOp: 'store' } as const];
    return encoder.beginRenderPass({ ...timedPass('bolts alone', timer), colorAttachments });
  }

  /** Takes the size of a target, and frees the textures that have not been used for long. */
  beginFrame({ width, height }: GPUTexture): void {
    const isResized = width !== this.#size[0] || height !== this.#size[1];
    this.#size = [width, height];
    this.#frame++;
    this.#release(
      ({ texture, lastFrame }) => isResized || (this.#frame - lastFrame > IDLE_FRAMES && !this.#lent.has(texture)),
    );
  }

  beginPass(encoder: GPUCommandEncoder, options: PassOptions, timer?: PassTimer): GPURenderPassEncoder {
    const { background, isLast, kept } = options;
    const loadOp = background ? 'clear' : 'load';
    return encoder.beginRenderPass({
      ...timedPass('scene', timer),
      colorAttachments: [{ ...this.#colorAttachment(options), loadOp, clearValue: background && [...background, 0] }],
      depthStencilAttachment: {
        view: this.#get('depth').view,
        depthClearValue: 0,
        depthLoadOp: loadOp,
        depthStoreOp: isLast && !kept ? 'discard' : 'store',
      },
    });
  }

  /** For drawing over `color` after the last pass, with one sample and no depth. */
  beginResolvedPass(encoder: GPUCommandEncoder, label: string, timer?: PassTimer): GPURenderPassEncoder {
    const colorAttachments = [{ view: this.#get('color').view, loadOp: 'load', storeOp: 'store' } as const];
    return encoder.beginRenderPass({ ...timedPass(label, timer), colorAttachments });
  }

  /** Fills `opaque`, or only its depth, from what has been drawn so far. */
  keepOpaque(encoder: GPUCommandEncoder, kept: Kept, timer?: PassTimer): void {
    // Samples have been resolved straight into it.
    if (kept === 'color' && this.#sampleCount === 1)
      encoder.copyTextureToTexture(this.#get('color'), this.#get('opaqueColor'), this.#size);
    if (this.#sampleCount === 1)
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
    pass.setPipeline(this.#resolveDepth.get());
    this.#depthSamples.set(pass, { depthSamples: this.#get('depth').texture });
    pass.draw(3);
    pass.end();
  }

  /** For the passes of one stage, which may not count on what it holds. `copy` tells apart those of one size. */
  halved(halvings: number, copy = 0): Attachment {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const size = this.#size.map((side) => Math.ceil(side / 2 ** halvings));
    return this.named(`halved ${halvings}, ${copy}`, { format: HDR_FORMAT, usage }, size);
  }

  /** A texture that takes memory while it is in use. Its size is the picture's, unless one is given. */
  named(name: string, descriptor: Omit<GPUTextureDescriptor, 'size'>, size = this.#size): Attachment {
    const key = `${name} ${size[0]}×${size[1]}`;
    let made = this.#made.get(key);
    if (!made) {
      const texture = this.#resources.texture(name, { ...descriptor, size: [...size] });
      made = { name, texture, view: texture.createView(), lastFrame: 0 };
      this.#made.set(key, made);
    }
    made.lastFrame = this.#frame;
    return made;
  }

  #release(isSpent: (made: Made) => boolean): void {
    for (const [key, made] of this.#made) {
      if (!isSpent(made)) continue;
      this.#resources.release(made.texture);
      this.#made.delete(key);
    }
  }

  #colorAttachment({ isLast, kept }: PassOptions): Omit<GPURenderPassColorAttachment, 'loadOp'> {
    if (this.#sampleCount === 1) return { view: this.#get('color').view, storeOp: 'store' };
    const { view } = this.#get('samples');
    if (isLast) return { view, resolveTarget: this.#get('color').view, storeOp: 'discard' };
    return { view, resolveTarget: kept === 'color' ? this.#get('opaqueColor').view : undefined, storeOp: 'store' };
  }

  #get(name: AttachmentName): Attachment {
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const sampleCount = name === 'samples' || name === 'depth' ? this.#sampleCount : 1;
    return this.named(name, {
      format: name === 'depth' || name === 'opaqueDepth' ? DEPTH_FORMAT : HDR_FORMAT,
      sampleCount,
      usage:
        RENDER_ATTACHMENT | (name === 'samples' ? 0 : TEXTURE_BINDING) | (sampleCount > 1 ? 0 : COPY_SRC | COPY_DST),
    });
  }
}

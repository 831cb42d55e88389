import colorWgsl from '../../wgsl/core/color.wgsl?raw';
import fullscreenWgsl from '../../wgsl/gpu/fullscreen.wgsl?raw';
import bloomWgsl from '../../wgsl/renderer/bloom.wgsl?raw';
import toneMapWgsl from '../../wgsl/renderer/tone-map.wgsl?raw';
import { checkChoice, checkNumber, checkVec3 } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { awaitAll, BINDING, bindGroup, bindingLayout, shaderModule } from '../gpu/pipelines.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import {
  checkColorFormat,
  checkTarget,
  drawPipeline,
  targetEncoding,
  type ColorEncoding,
  type DrawTarget,
} from '../gpu/target.js';

export const TONE_MAPPING = /* @__PURE__ */ defineStruct('ToneMapping', { exposure: 'f32', bloom: 'f32' });

const HDR_FORMAT = 'rgba16float';
/** Halving stops at about this height, so that the glow has the same shape at any resolution. */
const SMALLEST_BLOOM = 12;
const COARSER_SHARE = 0.62;

export interface OutputOptions {
  /** The format of the textures that take the finished picture. */
  readonly format: GPUTextureFormat;
  /** Default `srgb`, which a canvas of any format takes. `linear` suits further passes of your own. */
  readonly encoding?: ColorEncoding;
}

export const OUTPUT_FIELDS: Fields<OutputOptions> = { format: 'string', encoding: 'string' };

export interface HdrTargetOptions extends OutputOptions {
  /** 1 or 4. Default 4. */
  readonly sampleCount?: number;
}

export interface Finish {
  /** Default 1. */
  readonly exposure?: number;
  /** A uniform buffer whose first float multiplies the exposure. */
  readonly exposureBuffer?: GPUBuffer;
  /** The share of light that is spread into a glow, from 0 to 1. Default 0.07. */
  readonly bloom?: number;
}

const FINISH_FIELDS: Fields<Finish> = { exposure: 'number', exposureBuffer: 'other', bloom: 'number' };

interface Level {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
  readonly asSource: GPUBindGroup;
}

type Pipelines = Record<'halve' | 'enlarge' | 'toneMap', GPURenderPipeline>;

/** A linear HDR picture with reversed depth for parts to draw into, and its way to the screen: bloom and tone mapping. */
export class HdrTarget {
  /** Give this to the parts that draw into it. */
  readonly drawTarget: Required<DrawTarget>;
  readonly #resources: Resources;
  readonly #format: GPUTextureFormat;
  readonly #pipelines: Pipelines;
  readonly #sampler: GPUSampler;
  readonly #settings: GPUBuffer;
  readonly #unitExposure: GPUBuffer;
  readonly #toneBindings: CachedBindings;
  /** The scene, then its halves. */
  #levels: Level[] = [];
  /** Depth, then the samples if there are several. */
  #attachments: { texture: GPUTexture; view: GPUTextureView }[] = [];

  static async create(device: GPUDevice, options: HdrTargetOptions): Promise<HdrTarget> {
    const { format, encoding = 'srgb' } = checkFields('options', options, { ...OUTPUT_FIELDS, sampleCount: 'number' });
    const screen = checkTarget({ colorFormat: checkColorFormat('format', format), encoding });
    const sampleCount = checkChoice('sampleCount', options.sampleCount ?? 4, [1, 4]);
    return buildPart(device, 'HdrTarget', async (resources) => {
      const bloom = {
        module: shaderModule(device, 'bloom', [fullscreenWgsl, bloomWgsl]),
        vertex: 'coverScreen',
        layouts: [bindingLayout(device, 'draw', [BINDING.texture, BINDING.sampler])],
      };
      const mixing = { srcFactor: 'constant', dstFactor: 'one-minus-constant' } as const;
      const pipelines = await awaitAll({
        halve: drawPipeline(device, { colorFormat: HDR_FORMAT }, { ...bloom, fragment: 'halve' }),
        enlarge: drawPipeline(
          device,
          { colorFormat: HDR_FORMAT },
          { ...bloom, fragment: 'enlarge', blend: { color: mixing, alpha: mixing } },
        ),
        toneMap: drawPipeline(device, screen, {
          module: shaderModule(device, 'tone mapping', [fullscreenWgsl, colorWgsl, toneMapWgsl]),
          vertex: 'coverScreen',
          fragment: 'toneMap',
          fragmentConstants: targetEncoding(screen),
        }),
      });
      return new HdrTarget(resources, pipelines, screen.colorFormat, sampleCount);
    });
  }

  private constructor(resources: Resources, pipelines: Pipelines, format: GPUTextureFormat, sampleCount: number) {
    const { device } = resources;
    this.drawTarget = {
      colorFormat: HDR_FORMAT,
      depthFormat: 'depth32float',
      depthDirection: 'reversed',
      sampleCount,
      encoding: 'linear',
    };
    this.#resources = resources;
    this.#format = format;
    this.#pipelines = pipelines;
    this.#sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.#settings = resources.uniform('tone mapping', TONE_MAPPING.size);
    this.#unitExposure = resources.uniform('unit exposure', 4);
    device.queue.writeBuffer(this.#unitExposure, 0, Float32Array.of(1));
    this.#toneBindings = new CachedBindings(device, pipelines.toneMap.getBindGroupLayout(0));
  }

  /** Refuses a texture that `finish` could not write. */
  checkOutput(target: GPUTexture): void {
    this.#resources.checkAlive();
    if (!(target?.usage & GPUTextureUsage.RENDER_ATTACHMENT))
      throw invalidArgument('target', target, 'a GPUTexture with RENDER_ATTACHMENT usage');
    checkChoice('target.format', target.format, [this.#format]);
  }

  /** Begins the pass to draw in, cleared to a linear colour without alpha, at the size of the texture that `finish` will write. */
  begin(
    encoder: GPUCommandEncoder,
    target: GPUTexture,
    background: readonly number[] = [0, 0, 0],
    timer?: PassTimer,
  ): GPURenderPassEncoder {
    this.checkOutput(target);
    this.#resize(target.width, target.height);
    const [{ view }, [depth, samples]] = [this.#levels[0], this.#attachments];
    const stored = samples
      ? ({ view: samples.view, resolveTarget: view, storeOp: 'discard' } as const)
      : ({ view, storeOp: 'store' } as const);
    return encoder.beginRenderPass({
      ...timedPass('scene', timer),
      colorAttachments: [{ ...stored, loadOp: 'clear', clearValue: [...checkVec3('background', background, 0), 0] }],
      depthStencilAttachment: { view: depth.view, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'discard' },
    });
  }

  /** Records bloom and tone mapping, once the pass from `begin` has ended. */
  finish(encoder: GPUCommandEncoder, target: GPUTexture, options: Finish = {}, timer?: PassTimer): void {
    this.checkOutput(target);
    const { exposure = 1, exposureBuffer, bloom = 0.07 } = checkFields('options', options, FINISH_FIELDS);
    if (exposureBuffer !== undefined && !(exposureBuffer.usage & GPUBufferUsage.UNIFORM))
      throw invalidArgument('exposureBuffer', exposureBuffer, 'a GPUBuffer with UNIFORM usage');
    const settings = { exposure: checkNumber('exposure', exposure, 0), bloom: checkNumber('bloom', bloom, 0, 1) };
    this.#resources.device.queue.writeBuffer(this.#settings, 0, TONE_MAPPING.pack(settings));
    const cover = (label: string, view: GPUTextureView, pipeline: keyof Pipelines, bindings: GPUBindGroup): void => {
      const loadOp = pipeline === 'enlarge' ? 'load' : 'clear';
      const pass = encoder.beginRenderPass({
        ...timedPass(label, timer),
        colorAttachments: [{ view, loadOp, storeOp: 'store' }],
      });
      pass.setPipeline(this.#pipelines[pipeline]);
      pass.setBindGroup(0, bindings);
      pass.setBlendConstant(Array<number>(4).fill(COARSER_SHARE));
      pass.draw(3);
      pass.end();
    };
    const levels = this.#levels;
    if (bloom > 0) {
      for (let level = 1; level < levels.length; level++)
        cover('bloom', levels[level].view, 'halve', levels[level - 1].asSource);
      for (let level = levels.length - 2; level >= 1; level--)
        cover('bloom', levels[level].view, 'enlarge', levels[level + 1].asSource);
    }
    const bindings = this.#toneBindings.of(
      this.#settings,
      exposureBuffer ?? this.#unitExposure,
      levels[0].view,
      levels[1].view,
      this.#sampler,
    );
    cover('tone mapping', target.createView(), 'toneMap', bindings);
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  #resize(width: number, height: number): void {
    if (this.#levels[0]?.texture.width === width && this.#levels[0].texture.height === height) return;
    for (const { texture } of [...this.#levels, ...this.#attachments]) this.#resources.release(texture);
    const attach = (
      name: string,
      size: number[],
      format: GPUTextureFormat,
      sampleCount: number,
      usage = 0,
    ): Omit<Level, 'asSource'> => {
      const texture = this.#resources.texture(name, {
        size,
        format,
        sampleCount,
        usage: GPUTextureUsage.RENDER_ATTACHMENT | usage,
      });
      return { texture, view: texture.createView() };
    };
    const { depthFormat, sampleCount } = this.drawTarget;
    this.#attachments = [attach('depth', [width, height], depthFormat, sampleCount)];
    if (sampleCount > 1) this.#attachments.push(attach('samples', [width, height], HDR_FORMAT, sampleCount));
    const halvings = Math.max(1, Math.round(Math.log2(Math.min(width, height) / SMALLEST_BLOOM)));
    this.#levels = Array.from({ length: halvings + 1 }, (_, level) => {
      const size = [width, height].map((side) => Math.ceil(side / 2 ** level));
      const made = attach(`level ${level}`, size, HDR_FORMAT, 1, GPUTextureUsage.TEXTURE_BINDING);
      return {
        ...made,
        asSource: bindGroup(this.#resources.device, this.#pipelines.halve.getBindGroupLayout(0), [
          made.view,
          this.#sampler,
        ]),
      };
    });
  }
}

// From a linear HDR picture to the screen: bloom, then tone mapping.
import bloomShader, { group as bloomGroup } from '../../wgsl/post/bloom.wgsl';
import toneShader, { group as toneGroup, TONE_MAPPING } from '../../wgsl/post/tone_map.wgsl';
import { checkChoice, checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { awaitAll } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { checkColorFormat, checkTarget, drawPipeline, targetEncoding, type ColorEncoding } from '../gpu/target.js';
import { HDR_FORMAT, type Attachments } from './attachments.js';

/** Halving stops at about this height, so that the glow has the same shape at any resolution. */
const SMALLEST_BLOOM = 12;
/** What each level of the glow takes from the next coarser one. More makes it wider. */
const COARSER_SHARE = 0.62;

export interface OutputOptions {
  /** The format of the textures that take the finished picture. */
  readonly format: GPUTextureFormat;
  /** Default `srgb`, which a canvas of any format takes. `linear` suits further passes of your own. */
  readonly encoding?: ColorEncoding;
}

export const OUTPUT_FIELDS: Fields<OutputOptions> = { format: 'string', encoding: 'string' };

export interface Finish {
  /** Default 1. */
  readonly exposure?: number;
  /** A uniform buffer whose first float multiplies the exposure. */
  readonly exposureBuffer?: GPUBuffer;
  /** The share of light that is spread into a glow, from 0 to 1. Default 0.07. */
  readonly bloom?: number;
  /** Keeps the picture's alpha, premultiplied as a canvas takes it. Default: the result is opaque. */
  readonly transparent?: boolean;
}

const FINISH_FIELDS: Fields<Finish> = {
  exposure: 'number',
  exposureBuffer: 'other',
  bloom: 'number',
  transparent: 'boolean',
};

type Pipelines = Record<'halve' | 'enlarge' | 'toneMap', GPURenderPipeline>;

export class Finisher {
  readonly #resources: Resources;
  readonly #format: GPUTextureFormat;
  readonly #pipelines: Pipelines;
  readonly #linear: GPUSampler;
  readonly #settings: GPUBuffer;
  readonly #unitExposure: GPUBuffer;
  /** By level. */
  readonly #bloomBindings: BindingsOf<typeof bloomGroup>[] = [];
  readonly #toneBindings: BindingsOf<typeof toneGroup>;

  static async create(resources: Resources, { format, encoding = 'srgb' }: OutputOptions): Promise<Finisher> {
    const { device } = resources;
    const screen = checkTarget({ colorFormat: checkColorFormat('format', format), encoding });
    const bloom = { module: device.createShaderModule(bloomShader), vertex: 'coverScreen', groups: [bloomGroup] };
    const [level, mixing] = [
      { colorFormat: HDR_FORMAT },
      { srcFactor: 'constant', dstFactor: 'one-minus-constant' },
    ] as const;
    const pipelines = await awaitAll({
      halve: drawPipeline(device, level, { ...bloom, fragment: 'halve' }),
      enlarge: drawPipeline(device, level, { ...bloom, fragment: 'enlarge', blend: { color: mixing, alpha: mixing } }),
      toneMap: drawPipeline(device, screen, {
        module: device.createShaderModule(toneShader),
        vertex: 'coverScreen',
        fragment: 'toneMap',
        groups: [toneGroup],
        fragmentConstants: targetEncoding(screen),
      }),
    });
    return new Finisher(resources, pipelines, screen.colorFormat);
  }

  private constructor(resources: Resources, pipelines: Pipelines, format: GPUTextureFormat) {
    const { device } = resources;
    this.#resources = resources;
    this.#format = format;
    this.#pipelines = pipelines;
    this.#linear = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.#settings = resources.uniform('tone mapping', TONE_MAPPING.size);
    this.#unitExposure = resources.uniform('unit exposure', 4);
    device.queue.writeBuffer(this.#unitExposure, 0, Float32Array.of(1));
    this.#toneBindings = new Bindings(device, toneGroup, 'draw');
  }

  fork(resources: Resources): Finisher {
    return new Finisher(resources, this.#pipelines, this.#format);
  }

  /** Refuses a texture that `encode` could not write. */
  checkOutput(target: GPUTexture): void {
    this.#resources.checkAlive();
    if (!(target?.usage & GPUTextureUsage.RENDER_ATTACHMENT))
      throw invalidArgument('target', target, 'a GPUTexture with RENDER_ATTACHMENT usage');
    checkChoice('target.format', target.format, [this.#format]);
  }

  encode(
    encoder: GPUCommandEncoder,
    attachments: Attachments,
    target: GPUTexture,
    options: Finish,
    timer?: PassTimer,
  ): void {
    const {
      exposure = 1,
      exposureBuffer,
      bloom = 0.07,
      transparent = false,
    } = checkFields('options', options, FINISH_FIELDS);
    if (exposureBuffer !== undefined && !(exposureBuffer.usage & GPUBufferUsage.UNIFORM))
      throw invalidArgument('exposureBuffer', exposureBuffer, 'a GPUBuffer with UNIFORM usage');
    const settings = {
      exposure: checkNumber('exposure', exposure, 0),
      bloom: checkNumber('bloom', bloom, 0, 1),
      keepsAlpha: Number(transparent),
    };
    this.#resources.device.queue.writeBuffer(this.#settings, 0, TONE_MAPPING.pack(settings));
    const cover = (label: string, view: GPUTextureView, pipeline: keyof Pipelines, bindings: GPUBindGroup): void => {
      const loadOp = pipeline === 'enlarge' ? 'load' : 'clear';
      const pass = encoder.beginRenderPass({
        ...timedPass(label, timer),
        colorAttachments: [{ view, loadOp, storeOp: 'store' }],
      });
      pass.setPipeline(this.#pipelines[pipeline]);
      pass.setBindGroup(0, bindings);
      if (pipeline === 'enlarge') pass.setBlendConstant(Array<number>(4).fill(COARSER_SHARE));
      pass.draw(3);
      pass.end();
    };
    const halvings = Math.max(1, Math.round(Math.log2(Math.min(...attachments.size) / SMALLEST_BLOOM)));
    const halves = Array.from({ length: halvings }, (_, index) => attachments.halved(index + 1));
    const scene = attachments.color;
    // The scene, then its halves.
    const reading = (level: number): GPUBindGroup =>
      this.#reading(level, level === 0 ? scene : halves[level - 1].texture);
    if (bloom > 0) {
      for (let level = 1; level <= halvings; level++)
        cover('bloom', halves[level - 1].view, 'halve', reading(level - 1));
      for (let level = halvings - 1; level >= 1; level--)
        cover('bloom', halves[level - 1].view, 'enlarge', reading(level + 1));
    }
    const bindings = this.#toneBindings.of({
      toneMapping: this.#settings,
      meteredExposure: exposureBuffer ?? this.#unitExposure,
      scene,
      bloom: halves[0].texture,
      linear: this.#linear,
    });
    cover('tone mapping', target.createView(), 'toneMap', bindings);
  }

  #reading(level: number, source: GPUTexture): GPUBindGroup {
    this.#bloomBindings[level] ??= new Bindings(this.#resources.device, bloomGroup, 'draw');
    return this.#bloomBindings[level].of({ source, linear: this.#linear });
  }
}

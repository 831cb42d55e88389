import shader, { group } from '../../wgsl/lights2d/multiply.wgsl';
import { checkInteger, checkPair, checkPositive } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { fromHalf } from '../core/half.js';
import { checkMapView } from '../core/view-2d.js';
import { Bindings } from '../gpu/bindings.js';
import { checkEncoding, checkPass } from '../gpu/call-checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { readTexture } from '../gpu/read-back.js';
import { buildPart, Resources } from '../gpu/resources.js';
import { checkTarget, drawPipeline, targetEncoding, type DrawTarget } from '../gpu/target.js';
import type { Pixels } from '../world/picture.js';
import { checkBounce, type Bounce2DOptions, type BounceSettings } from './bounce-grid.js';
import { LightKernels } from './kernels.js';
import type { MapMoment } from './moment.js';
import type { Rect } from './rect.js';
import { SceneGatherer, type Lights2DState, type Scene2D } from './scene.js';
import { checkSurfacePicture, type SurfacePictures } from './surface.js';
import { LightTextures } from './textures.js';

export interface Lights2DOptions {
  /** The pass that `draw` multiplies. Leave it out if you only sample `texture`. */
  readonly target?: DrawTarget;
  /** The light texture's size. A larger view is lit at a lower resolution. Default 2560×1600. */
  readonly maxSize?: readonly number[];
  /** Texels of light per device pixel, up to 1 (the default). A half costs a quarter. */
  readonly resolution?: number;
  /** Pictures that lights can name, besides the built-in ones. */
  readonly textures?: Readonly<Record<string, Pixels>>;
  /** Lets glowing things light their surroundings, walls reflect, and daylight into roofed regions. Default false. */
  readonly bounce?: boolean | Bounce2DOptions;
}

export const LIGHTS_2D_FIELDS: Fields<Omit<Lights2DOptions, 'target'>> = {
  maxSize: 'other',
  resolution: 'number',
  textures: 'other',
  bounce: 'other',
};

const LEAST_SIDE = 16;

interface Lights2DSettings {
  readonly maxSize: readonly number[];
  readonly resolution: number;
  readonly textures: LightTextures;
  readonly bounce: BounceSettings | undefined;
}

export function checkLights2DOptions(options: Lights2DOptions): Lights2DSettings {
  const { maxSize = [2560, 1600], resolution = 1 } = checkFields('options', options, {
    target: 'other',
    ...LIGHTS_2D_FIELDS,
  });
  return {
    maxSize: checkPair('maxSize', maxSize).map((side, axis) => checkInteger(`maxSize[${axis}]`, side, LEAST_SIDE)),
    resolution: checkPositive('resolution', resolution, 1),
    textures: new LightTextures(options.textures),
    bounce: checkBounce(options.bounce),
  };
}

interface ViewOfMoment extends Pick<Lights2DState, 'view' | 'normals' | 'glow'> {
  readonly masks?: GPUTexture;
  /** In the map's pixels, around the feet of all that stand. */
  readonly feetBounds?: Rect;
}

const MULTIPLY_TWICE: GPUBlendState = {
  color: { srcFactor: 'dst', dstFactor: 'src' },
  alpha: { srcFactor: 'zero', dstFactor: 'one' },
};

/**
 * The light of a 2D map as an HDR texture that multiplies the game's scene. Any number of lights may be in view.
 *
 * @example
 * const lights = await Lights2D.create(device, { target: { colorFormat: format } });
 * lights.set({ map, view: { centre: [320, 180], size: [640, 360] }, ambient: '#223' });
 * lights.encode(encoder); // Before your render pass begins.
 * lights.draw(pass); // After your sprites.
 */
export class Lights2D {
  /** `rgba16float`, linear. The view lies in its top left corner, over `uvScale` of it. */
  readonly texture: GPUTexture;
  /** `rgba8unorm`: how hard it rains (red) and snows (green), a texel for every 16×16 of `texture`. */
  readonly fallingTexture: GPUTexture;
  /** A uniform `vec2f` that holds `uvScale`. */
  readonly uvScaleBuffer: GPUBuffer;
  readonly #resources: Resources;
  readonly #kernels: LightKernels;
  readonly #gatherer: SceneGatherer;
  readonly #resolution: number;
  readonly #multiply: { pipeline: GPURenderPipeline; bindings: GPUBindGroup } | undefined;
  #uvScale = [1, 1];
  #scene: Scene2D | undefined;
  #pictures: SurfacePictures = { pictureScale: 1 };
  #encoded: Scene2D | undefined;
  #isStale = false;

  static async create(device: GPUDevice, options: Lights2DOptions = {}): Promise<Lights2D> {
    const { maxSize, resolution, textures, bounce } = checkLights2DOptions(options);
    const target = options.target === undefined ? undefined : checkTarget(options.target);
    return buildPart(device, 'Lights2D', async (resources) => {
      const size = maxSize.map((side, axis) =>
        checkInteger(`maxSize[${axis}]`, side, LEAST_SIDE, device.limits.maxTextureDimension2D),
      );
      const module = device.createShaderModule(shader);
      const stages = {
        module,
        vertex: 'coverScreen',
        fragment: 'multiplyLight',
        groups: [group],
        blend: MULTIPLY_TWICE,
        depthCompare: 'always' as const,
      };
      const multiply =
        target && (await drawPipeline(device, target, { ...stages, fragmentConstants: targetEncoding(target) }));
      return new Lights2D(
        resources,
        await LightKernels.create(resources, { size, texels: textures.texels, bounce }),
        new SceneGatherer(textures, { bounce }),
        resolution,
        multiply,
      );
    });
  }

  private constructor(
    resources: Resources,
    kernels: LightKernels,
    gatherer: SceneGatherer,
    resolution: number,
    pipeline?: GPURenderPipeline,
  ) {
    const { device } = resources;
    this.texture = kernels.light;
    this.fallingTexture = kernels.falling;
    this.uvScaleBuffer = resources.uniform('uv scale', 8);
    this.#resources = resources;
    this.#kernels = kernels;
    this.#gatherer = gatherer;
    this.#resolution = resolution;
    const linear = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    const bound = { uvScale: this.uvScaleBuffer, light: this.texture, linear };
    this.#multiply = pipeline && { pipeline, bindings: new Bindings(device, group, 'draw').of(bound) };
  }

  /** @internal Another with the same options, which needs no compiling. */
  fork(): Lights2D {
    const resources = new Resources(this.#resources.device, 'Lights2D');
    const [kernels, gatherer] = [this.#kernels.fork(resources), this.#gatherer.fork()];
    return new Lights2D(resources, kernels, gatherer, this.#resolution, this.#multiply?.pipeline);
  }

  /** Multiply a point of the picture, from 0 to 1, by this to sample `texture`. */
  get uvScale(): readonly number[] {
    return [...this.#uvScale];
  }

  /** Of the last `set`: lights in the view's buckets, those that shine into it, and all look-ups in the hash so far. */
  get statistics(): Readonly<SceneGatherer['statistics']> {
    return { ...this.#gatherer.statistics };
  }

  /** The most rain and the most snow anywhere in the view. */
  get falling(): number[] {
    const { falling = [0, 0], areas = [] } = this.#scene ?? {};
    return falling.map((outdoors, kind) =>
      areas.reduce((most, area) => Math.max(most, outdoors + area.falling[kind]), outdoors),
    );
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  /** Takes in a map as it is now, and a view of it. Call it again whenever either changes. */
  set(state: Lights2DState): void {
    this.#resources.checkAlive();
    this.setMoment(this.#gatherer.momentOf(state), state);
  }

  /** @internal For a state that has been checked. */
  setMoment(moment: MapMoment, { view, normals, glow, masks, feetBounds }: ViewOfMoment): void {
    const { size } = checkMapView(view);
    checkSurfacePicture('normals', normals, size);
    checkSurfacePicture('glow', glow, size);
    const limits = [this.texture.width, this.texture.height];
    const resolution = Math.min(this.#resolution, limits[0] / size[0], limits[1] / size[1]);
    this.#scene = this.#gatherer.gather(moment, view, resolution, feetBounds);
    this.#pictures = { normals, glow, masks, pictureScale: 1 / resolution };
    this.#uvScale = size.map((side, axis) => (side * resolution) / limits[axis]);
    this.#isStale = true;
  }

  /** Records the binning and the sum, if `set` was called since the last time. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    if (!this.#isStale || !this.#scene) return;
    this.#kernels.encode(encoder, this.#scene, this.#pictures, timer);
    this.#resources.device.queue.writeBuffer(this.uvScaleBuffer, 0, Float32Array.from(this.#uvScale));
    [this.#encoded, this.#isStale] = [this.#scene, false];
  }

  /** @internal For another kernel that reads the scene, after `encode`. Returns that scene. */
  bindScene(pass: GPUComputePassEncoder): Scene2D {
    this.#kernels.bindView(pass, this.#pictures);
    return this.#encoded!;
  }

  /** Makes the next `encode` light the view again, for when an encoder was never submitted. */
  invalidate(): void {
    this.#isStale = true;
  }

  /** Multiplies everything that the pass has drawn so far by the light. */
  draw(pass: GPURenderPassEncoder): void {
    this.#resources.checkAlive();
    checkPass(pass);
    if (!this.#multiply)
      throw new FulgurError('invalid-argument', 'Lights2D.draw needs the `target` option at creation.');
    pass.setPipeline(this.#multiply.pipeline);
    pass.setBindGroup(0, this.#multiply.bindings);
    pass.draw(3);
  }

  /** The submitted light: red, green and blue for every texel of the view, row by row. */
  async read(): Promise<{ width: number; height: number; data: Float32Array }> {
    this.#resources.checkAlive();
    const [width, height] = this.#encoded?.frame.size ?? [1, 1];
    const halves = new Uint16Array(
      await readTexture(this.#resources.device, this.texture, { bytesPerTexel: 8, size: [width, height, 1] }),
    );
    return {
      width,
      height,
      data: new Float32Array(3 * width * height).map((_, at) => fromHalf(halves[at + Math.floor(at / 3)])),
    };
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

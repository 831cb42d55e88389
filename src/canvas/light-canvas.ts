import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import type { MapView, Point2D } from '../core/view-2d.js';
import { checkDevice } from '../gpu/resources.js';
import type { LightAtOptions } from '../lights2d/light-at.js';
import type { Lights2D } from '../lights2d/lights-2d.js';
import { OwnDevices } from './device-source.js';
import { LAYER_OPTION_FIELDS, layerSettingsOf, type LayerOptions } from './layer-options.js';
import { LAYER_STATE_FIELDS, type LayerState } from './layer-state.js';
import { resizeCanvas } from './layer.js';
import { LightLayer, type LightRoute } from './light-layer.js';
import { placeSprites, type MappedSprite } from './mapped-sprite.js';

type LayerCanvas = HTMLCanvasElement | OffscreenCanvas;

export interface LightCanvasOptions extends LayerOptions {
  /** One without a context of another kind. Default: a new one. */
  readonly canvas?: LayerCanvas;
  /** Another such canvas, for the weather, to be drawn plainly over the first. Without it the weather is part of the light. */
  readonly overlay?: LayerCanvas;
}

export interface LightCanvasState extends LayerState {
  /** The canvas takes its `size`. */
  readonly view: MapView;
  /** From the back to the front. */
  readonly sprites?: readonly MappedSprite[];
}

const OPTION_FIELDS: Fields<LightCanvasOptions> = { canvas: 'other', overlay: 'other', ...LAYER_OPTION_FIELDS };
const STATE_FIELDS: Fields<LightCanvasState> = { view: 'other', sprites: 'other', ...LAYER_STATE_FIELDS };

function newCanvas(): LayerCanvas {
  if (typeof document !== 'undefined') return document.createElement('canvas');
  if (typeof OffscreenCanvas !== 'undefined') return new OffscreenCanvas(1, 1);
  throw new FulgurError('invalid-argument', 'LightCanvas needs a browser. Elsewhere, use Lights2D or Renderer2D.');
}

/** A canvas keeps its kind of context for good, and this kind can show the picture of either route. */
function bitmapContextOf(name: string, canvas: LayerCanvas): ImageBitmapRenderingContext {
  const context = (canvas as OffscreenCanvas).getContext?.('bitmaprenderer');
  if (!context) throw invalidArgument(name, canvas, 'a canvas without a context of another kind');
  return context;
}

function show(
  context: ImageBitmapRenderingContext,
  picture: OffscreenCanvas | undefined,
  size: readonly number[],
): void {
  resizeCanvas(context.canvas, size);
  context.transferFromImageBitmap(picture?.transferToImageBitmap() ?? null);
}

/**
 * A light map's light on a canvas of its own, for any engine to multiply its picture by. It needs no WebGPU.
 *
 * @example
 * const lights = await LightCanvas.create();
 * lights.update({ map, view: { centre: hero, size: [640, 360] } });
 * context.globalCompositeOperation = 'multiply';
 * context.drawImage(lights.canvas, 0, 0);
 */
export class LightCanvas {
  readonly canvas: LayerCanvas;
  readonly #layer: LightLayer;
  readonly #context: ImageBitmapRenderingContext;
  readonly #overlay: ImageBitmapRenderingContext | undefined;

  /** Without a device it asks the browser for one. */
  static create(options?: LightCanvasOptions): Promise<LightCanvas>;
  static create(device: GPUDevice | null | undefined, options?: LightCanvasOptions): Promise<LightCanvas>;
  static async create(
    first?: GPUDevice | LightCanvasOptions | null,
    second?: LightCanvasOptions,
  ): Promise<LightCanvas> {
    const startsWithOptions = second === undefined && Object.prototype.toString.call(first) === '[object Object]';
    const [given, options = {}] = startsWithOptions ? [undefined, first as LightCanvasOptions] : [first, second];
    const device = given === undefined || given === null ? undefined : checkDevice(given as GPUDevice);
    const { canvas = newCanvas(), overlay, ...layerOptions } = checkFields('options', options, OPTION_FIELDS);
    const settings = layerSettingsOf(layerOptions, overlay !== undefined);
    const [context, overlayContext] = [
      bitmapContextOf('options.canvas', canvas),
      overlay && bitmapContextOf('options.overlay', overlay),
    ];
    return new LightCanvas(
      await LightLayer.create('LightCanvas', settings, new OwnDevices(device)),
      context,
      overlayContext,
    );
  }

  private constructor(
    layer: LightLayer,
    context: ImageBitmapRenderingContext,
    overlay: ImageBitmapRenderingContext | undefined,
  ) {
    this.canvas = context.canvas;
    this.#layer = layer;
    this.#context = context;
    this.#overlay = overlay;
  }

  /** What lights the next frame. It is `cpu` without WebGPU, and from a lost device until there is another. */
  get route(): LightRoute {
    return this.#layer.route;
  }

  /** The part behind the canvas, on the `webgpu` route. */
  get lights(): Lights2D | undefined {
    return this.#layer.lights;
  }

  /** Lights this frame. */
  update(state: LightCanvasState): void {
    const { view, sprites, ...lit } = checkFields('state', state, STATE_FIELDS);
    const { light, overlay } = this.#layer.paint(lit, view, placeSprites(sprites));
    show(this.#context, light as OffscreenCanvas, view.size);
    if (this.#overlay) show(this.#overlay, overlay as OffscreenCanvas | undefined, view.size);
  }

  /** The linear light of the last `update` at a point of the map, in view or not, without bounced light. */
  lightAt(point: Point2D, options?: LightAtOptions): Vec3 {
    return this.#layer.lightAt(point, options);
  }

  destroy(): void {
    this.#layer.destroy();
  }
}

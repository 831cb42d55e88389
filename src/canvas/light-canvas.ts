import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import type { MapView } from '../core/view-2d.js';
import { checkDevice } from '../gpu/resources.js';
import { LIGHTS_2D_FIELDS, type Lights2D, type Lights2DOptions } from '../lights2d/lights-2d.js';
import { LAYER_STATE_FIELDS, LayerFrames, type LayerState } from './layer-state.js';
import { LightPainter, type LayerCanvas } from './light-painter.js';
import type { MappedSprite } from './mapped-sprite.js';

export interface LightCanvasOptions extends Omit<Lights2DOptions, 'target'> {
  /** One without a context of another kind. Default: a new one. */
  readonly canvas?: LayerCanvas;
}

export interface LightCanvasState extends LayerState {
  /** The canvas takes its `size`. */
  readonly view: MapView;
  /** From the back to the front. */
  readonly sprites?: readonly MappedSprite[];
}

function newCanvas(): LayerCanvas {
  if (typeof document !== 'undefined') return document.createElement('canvas');
  if (typeof OffscreenCanvas !== 'undefined') return new OffscreenCanvas(1, 1);
  throw new FulgurError('invalid-argument', 'LightCanvas needs a browser. Elsewhere, use Lights2D or Renderer2D.');
}

/** A light map's light on a canvas of its own, for any engine to multiply its picture by. */
export class LightCanvas {
  readonly canvas: LayerCanvas;
  readonly #painter: LightPainter;
  readonly #frames = new LayerFrames();

  static async create(device: GPUDevice, options: LightCanvasOptions = {}): Promise<LightCanvas> {
    checkDevice(device);
    const { canvas = newCanvas(), ...lightOptions } = checkFields('options', options, {
      canvas: 'other',
      ...LIGHTS_2D_FIELDS,
    });
    const context = (canvas as OffscreenCanvas).getContext?.('webgpu');
    if (!context) throw invalidArgument('options.canvas', canvas, 'a canvas without a context of another kind');
    return new LightCanvas(canvas, await LightPainter.create(device, 'LightCanvas', lightOptions, context));
  }

  private constructor(canvas: LayerCanvas, painter: LightPainter) {
    this.canvas = canvas;
    this.#painter = painter;
  }

  /** The part behind the canvas. */
  get lights(): Lights2D {
    return this.#painter.lights;
  }

  /** Lights this frame, and submits it. Copy the canvas before the next `await`. */
  update(state: LightCanvasState): void {
    const { view, sprites, ...lit } = checkFields('state', state, {
      view: 'other',
      sprites: 'other',
      ...LAYER_STATE_FIELDS,
    });
    this.#painter.paint(this.#frames.next(lit, view, sprites));
  }

  destroy(): void {
    this.#painter.destroy();
  }
}

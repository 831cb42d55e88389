import { CoarseLight } from '../lights2d/coarse-light.js';
import { LampPatches } from '../lights2d/lamp-patches.js';
import { GROUND_MASK } from '../lights2d/schema.js';
import { frameView } from '../lights2d/view-frame.js';
import { toPicture } from './affine.js';
import { CpuGround, newContext2D, type Context2D } from './cpu-ground.js';
import { paintSprites } from './cpu-sprites.js';
import { paintBolts, paintPrecipitation } from './cpu-weather.js';
import type { LayerFrame } from './layer-state.js';
import type { LayerPictures } from './light-painter.js';

/** Giving a canvas a size clears it and resets its context, also in browsers that lack `reset`. */
function begin({ canvas }: Context2D, [width, height]: readonly number[]): void {
  Object.assign(canvas, { width, height });
}

/** A light layer's pictures with no GPU: the twin's light at few points, put together on 2D canvases. */
export class CpuPainter {
  readonly #hasOverlay: boolean;
  readonly #patches = new LampPatches();
  readonly #ground = new CpuGround();
  readonly #light = newContext2D();
  readonly #weather = newContext2D();

  constructor(hasOverlay: boolean) {
    this.#hasOverlay = hasOverlay;
  }

  paint(frame: LayerFrame): LayerPictures<OffscreenCanvas> {
    const { moment, view, sprites } = frame;
    const [context, ground, mapToPicture] = [this.#light, this.#ground, toPicture(view)];
    const light = new CoarseLight(moment, frameView(view, 1), this.#patches);
    ground.set(light, mapToPicture);
    begin(context, view.size);
    ground.draw(context, GROUND_MASK);
    paintSprites(context, sprites, { moment, ground, mapToPicture });

    const weather = this.#paintWeather(frame, light);
    if (!weather || this.#hasOverlay) return { light: context.canvas, overlay: weather };
    // Its colour counts twice, as with `SCENE_GREY` in wgsl/canvas/light_layer.wgsl.
    context.resetTransform();
    context.drawImage(weather, 0, 0);
    context.globalCompositeOperation = 'lighter';
    context.drawImage(weather, 0, 0);
    return { light: context.canvas, overlay: undefined };
  }

  #paintWeather({ view, precipitation, bolts }: LayerFrame, light: CoarseLight): OffscreenCanvas | undefined {
    const falls = precipitation && light.falls.includes(true);
    if (!falls && bolts.length === 0) return undefined;
    const context = this.#weather;
    begin(context, view.size);
    if (falls) paintPrecipitation(context, precipitation, light, this.#ground);
    paintBolts(context, bolts);
    return context.canvas;
  }
}

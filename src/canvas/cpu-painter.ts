import { CoarseLight } from '../lights2d/coarse-light.js';
import { LampPatches } from '../lights2d/lamp-patches.js';
import { MapMoment } from '../lights2d/moment.js';
import { GROUND_MASK } from '../lights2d/schema.js';
import { frameView } from '../lights2d/view-frame.js';
import { toPicture } from './affine.js';
import { CpuGround, newContext2D } from './cpu-ground.js';
import { paintSprites } from './cpu-sprites.js';
import { paintBolts, paintPrecipitation } from './cpu-weather.js';
import type { LayerSettings } from './layer-options.js';
import type { LayerFrame } from './layer-state.js';
import { resizeCanvas } from './layer.js';
import type { LayerPictures } from './light-painter.js';

/** A light layer's pictures with no GPU: the twin's light at few points, put together on 2D canvases. */
export class CpuPainter {
  readonly #settings: LayerSettings;
  readonly #patches = new LampPatches();
  readonly #ground = new CpuGround();
  readonly #light = newContext2D();
  readonly #weather = newContext2D();

  constructor(settings: LayerSettings) {
    this.#settings = settings;
  }

  paint(frame: LayerFrame): LayerPictures<OffscreenCanvas> {
    const { state, view, sprites } = frame;
    const [context, ground, mapToPicture] = [this.#light, this.#ground, toPicture(view)];
    const moment = new MapMoment(state, this.#settings.textures);
    const light = new CoarseLight(moment, frameView(view, 1), this.#patches);
    ground.set(light, mapToPicture);
    resizeCanvas(context.canvas, view.size);
    context.reset();
    ground.draw(context, GROUND_MASK);
    paintSprites(context, sprites, { moment, ground, mapToPicture });

    const weather = this.#paintWeather(frame, light);
    if (!weather || this.#settings.hasOverlay) return { light: context.canvas, overlay: weather };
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
    resizeCanvas(context.canvas, view.size);
    context.reset();
    if (falls) paintPrecipitation(context, precipitation, light, this.#ground);
    paintBolts(context, bolts);
    return context.canvas;
  }
}

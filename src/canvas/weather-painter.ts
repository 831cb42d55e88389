import { Bolts } from '../bolts/bolts.js';
import { awaitAll } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { View } from '../gpu/view.js';
import type { Lights2D } from '../lights2d/lights-2d.js';
import { Lines } from '../lines/lines.js';
import { Precipitation2D } from '../precipitation/precipitation-2d.js';
import type { LayerFrame } from './layer-state.js';
import { MOST_BOLTS } from './layer-storm.js';
import { beginPainting, Layer } from './layer.js';

const TARGET = { colorFormat: 'rgba8unorm' } as const;
/** With the most branching, at a layer's detail. */
const SEGMENTS_PER_BOLT = 6144;

interface Parts {
  readonly precipitation: Precipitation2D;
  readonly bolts: Bolts;
  readonly lines: Lines;
}

/** Rain, snow and bolts on a clear picture, in premultiplied sRGB. */
export class WeatherPainter {
  readonly #lights: Lights2D;
  readonly #parts: Parts;
  readonly #view: View;
  readonly #picture: Layer;

  static async create(resources: Resources, lights: Lights2D): Promise<WeatherPainter> {
    const { device } = resources;
    const adopt = <Part extends { destroy(): void }>(part: Part): Part => resources.adopt(part);
    const parts = await awaitAll({
      precipitation: Precipitation2D.create(device, { target: TARGET, lights }).then(adopt),
      bolts: Bolts.create(device, { maxSegments: MOST_BOLTS * SEGMENTS_PER_BOLT }).then(adopt),
      lines: Lines.create(device, { target: TARGET, blend: 'add' }).then(adopt),
    });
    return new WeatherPainter(resources, lights, parts);
  }

  private constructor(resources: Resources, lights: Lights2D, parts: Parts) {
    this.#lights = lights;
    this.#parts = parts;
    this.#view = resources.adopt(new View(resources.device));
    this.#picture = new Layer(resources, TARGET.colorFormat);
    parts.lines.setSegments(parts.bolts);
  }

  /** After the lights. Returns the picture, if anything is on it. */
  encode(encoder: GPUCommandEncoder, frame: LayerFrame): GPUTexture | undefined {
    const { precipitation, bolts, lines } = this.#parts;
    const { size } = frame.view;
    const falling = this.#lights.falling.some((amount) => amount > 0) ? frame.precipitation : undefined;
    const hasBolts = frame.bolts.length > 0;
    if (!falling && !hasBolts) return undefined;
    if (falling) precipitation.set(falling);
    if (hasBolts) {
      this.#view.set2D({ centre: [size[0] / 2, size[1] / 2] }, size);
      bolts.set(frame.bolts);
      bolts.encode(encoder);
    }
    this.#picture.resize(size);
    const pass = beginPainting(encoder, this.#picture.texture);
    if (falling) precipitation.draw(pass);
    if (hasBolts) lines.draw(pass, this.#view);
    pass.end();
    return this.#picture.texture;
  }
}

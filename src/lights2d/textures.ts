// Pictures that multiply a light, packed into one array of linear 10-bit colours.
import { checkInteger, checkObject } from '../core/checks.js';
import { linearBytes } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { smoothstep } from '../core/scalar.js';
import { checkPixels, type Pixels } from '../world/picture.js';

const SIDE = 64;
const MAX_TEXTURES = 256;
/** On the GPU the array is folded into rows of this length, and layers of this many rows. A buffer could not hold the most. */
export const TEXEL_ROW = 1024;
export const TEXEL_LAYER_ROWS = 2048;

/** Brightness by position, from -1 to 1 along x and y. */
const PATTERNS: Record<string, (x: number, y: number) => number> = {
  rays: (x, y) =>
    1 - 0.85 * smoothstep(0.05, 0.3, Math.hypot(x, y)) * smoothstep(-0.3, 0.5, Math.cos(8 * Math.atan2(y, x))),
  window: (x, y) => smoothstep(0.02, 0.07, Math.min(Math.abs(x), Math.abs(y), 0.56 - Math.abs(x), 0.56 - Math.abs(y))),
  dapple: (x, y) =>
    0.25 +
    0.75 * smoothstep(-0.2, 0.7, Math.sin(11 * x + 2 * Math.sin(7 * y)) * Math.sin(13 * y + 2 * Math.sin(6 * x))),
};

/** The textures that every light map can name. */
export const BUILT_IN_LIGHT_TEXTURES = /* @__PURE__ */ Object.freeze(Object.keys(PATTERNS));

export interface TexturePlace {
  readonly start: number;
  readonly width: number;
  readonly height: number;
}

export class LightTextures {
  readonly texels: Uint32Array<ArrayBuffer>;
  readonly #places = new Map<string, TexturePlace>();

  constructor(own: Readonly<Record<string, Pixels>> = {}) {
    const entries = Object.entries(checkObject('textures', own));
    checkInteger('the number of textures', entries.length, 0, MAX_TEXTURES);
    const linear = linearBytes();
    const painters = [
      ...Object.entries(PATTERNS).map(([name, pattern]) => ({
        name,
        width: SIDE,
        height: SIDE,
        channelAt: (texel: number): number =>
          pattern((2 * (texel % SIDE) + 1) / SIDE - 1, (2 * Math.floor(texel / SIDE) + 1) / SIDE - 1),
      })),
      ...entries.map(([name, pixels]) => {
        const { width, height, data } = checkPixels(`textures.${name}`, pixels);
        return {
          name,
          width,
          height,
          channelAt: (texel: number, channel: number) =>
            (linear[data[4 * texel + channel]] * data[4 * texel + 3]) / 255,
        };
      }),
    ];
    const count = painters.reduce((sum, { width, height }) => sum + width * height, 0);
    this.texels = new Uint32Array(TEXEL_ROW * Math.ceil(count / TEXEL_ROW));
    let start = 0;
    for (const { name, width, height, channelAt } of painters) {
      for (let texel = 0; texel < width * height; texel++) {
        for (let channel = 0; channel < 3; channel++)
          this.texels[start + texel] |= Math.round(1023 * channelAt(texel, channel)) << (10 * channel);
      }
      this.#places.set(name, { start, width, height });
      start += width * height;
    }
  }

  placeOf(name: string): TexturePlace {
    const place = this.#places.get(name);
    if (!place)
      throw invalidArgument("A light's texture", name, `among the textures: ${[...this.#places.keys()].join(', ')}`);
    return place;
  }
}

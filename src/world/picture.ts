// The pictures of a palette: private copies of the caller's, and the room that they take on the GPU.
import { checkInteger } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';

export const MAX_TEXTURE_SIDE = 512;
/** Pictures share square pages of the largest one's side. Every device has this many layers to hold them. */
export const MAX_PICTURE_PAGES = 256;
/** A side that is no power of two is stretched to at least this, so that its pixels come out nearly even. */
const LEAST_STRETCHED_SIDE = 64;

/** Rows of sRGB RGBA bytes from the top. An `ImageData` fits. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

export function checkPixels(name: string, pixels: Pixels, maxSide = MAX_TEXTURE_SIDE): Pixels {
  if (!pixels?.data) throw invalidArgument(name, pixels, "{ width, height, data }, such as a canvas's ImageData");
  const width = checkInteger(`${name}.width`, pixels.width, 1, maxSide);
  const height = checkInteger(`${name}.height`, pixels.height, 1, maxSide);
  const [{ data }, bytes] = [pixels, 4 * width * height];
  if (data.length !== bytes)
    throw invalidArgument(`${name}.data.length`, data.length, `${bytes}, four bytes per pixel`);
  if (data.BYTES_PER_ELEMENT > 1) throw invalidArgument(`${name}.data`, data, 'bytes');
  return { width, height, data };
}

/** By a caller's picture, and by each copy itself. */
const copies = /* @__PURE__ */ new WeakMap<Pixels, { copy: Pixels; words: Int32Array }>();

/** A copy that nothing can change. A picture gives the same copy for as long as it holds the same. */
export function keepPicture(name: string, pixels: Pixels, maxSide?: number): Pixels {
  const known = copies.get(pixels);
  if (known?.copy === pixels && known) return pixels;
  const { width, height, data } = checkPixels(name, pixels, maxSide);
  const bytes = new Uint8Array(data);
  const words = new Int32Array(bytes.buffer);
  if (
    known?.copy.width === width &&
    known.copy.height === height &&
    words.every((word, at) => word === known.words[at])
  )
    return known.copy;
  const copy = Object.freeze({
    width,
    height,
    // Bytes cannot be frozen.
    get data() {
      return bytes.slice();
    },
  });
  copies.set(pixels, { copy, words }).set(copy, { copy, words });
  return copy;
}

export interface PictureAlpha {
  /** The mean alpha, from 0 to 1. */
  readonly cover: number;
  /** A cut-out may have soft edges, but has more texels that are clear. */
  readonly kind: 'opaque' | 'cutout' | 'glass';
}

/** Thousands of blocks may share one picture. */
const alphas = /* @__PURE__ */ new WeakMap<Pixels, PictureAlpha>();

export function alphaOf(picture: Pixels): PictureAlpha {
  if (!alphas.has(picture)) {
    const { data } = picture;
    let [sum, clear, partial] = [0, 0, 0];
    for (let at = 3; at < data.length; at += 4) {
      sum += data[at];
      if (data[at] === 0) clear++;
      else if (data[at] < 255) partial++;
    }
    alphas.set(picture, {
      cover: (4 * sum) / 255 / data.length,
      kind: partial > clear ? 'glass' : clear ? 'cutout' : 'opaque',
    });
  }
  return alphas.get(picture)!;
}

/** The side of the square, a power of two, that a picture is stretched to. */
export function squareSideOf({ width, height }: Pixels): number {
  const side = 2 ** Math.ceil(Math.log2(Math.max(width, height)));
  return side % width === 0 && side % height === 0 ? side : Math.max(side, LEAST_STRETCHED_SIDE);
}

/** A picture is stored 2×2 times over, so that filtering wraps around it. One that fills a page wraps by itself. */
export const tileSideOf = (picture: Pixels): number => Math.min(2 * squareSideOf(picture), MAX_TEXTURE_SIDE);

/** The texels that a palette's pictures may take. A plain white one has the rest. */
export const PICTURE_ROOM = MAX_PICTURE_PAGES * MAX_TEXTURE_SIDE ** 2 - 4;

/** A picture that changes no colour. */
export const WHITE_PICTURE: Pixels = {
  width: 1,
  height: 1,
  data: /* @__PURE__ */ new Uint8Array([255, 255, 255, 255]),
};

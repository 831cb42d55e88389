// Turns a picture into the mips of an sRGB texture with premultiplied alpha.
import { linearBytes, linearToSrgb } from '../core/color.js';
import { squareSideOf, type Pixels } from '../world/picture.js';

/** A picture's bytes are sRGB colours, or else plain numbers from 0 to 1, as a normal map's are. */
export type PictureKind = 'color' | 'data';

const DECODED: Record<PictureKind, Float32Array> = {
  color: /* @__PURE__ */ linearBytes(),
  data: /* @__PURE__ */ Float32Array.from({ length: 256 }, (_, byte) => byte / 255),
};

/** Linear colour with premultiplied alpha, enlarged to a square without smoothing. */
function toLinearSquare({ width, height, data }: Pixels, side: number, kind: PictureKind): Float32Array {
  const texels = new Float32Array(4 * side * side);
  for (let at = 0; at < side * side; at++) {
    const [x, y] = [((at % side) * width) / side, (Math.floor(at / side) * height) / side];
    const pixel = 4 * (Math.floor(x) + width * Math.floor(y));
    texels[4 * at + 3] = data[pixel + 3] / 255;
    for (let channel = 0; channel < 3; channel++)
      texels[4 * at + channel] = DECODED[kind][data[pixel + channel]] * texels[4 * at + 3];
  }
  return texels;
}

function halve(texels: Float32Array, side: number): Float32Array {
  return new Float32Array(side * side).map((_, at) => {
    const corner = 8 * (((at >> 2) % (side / 2)) + side * Math.floor((at >> 2) / (side / 2))) + (at % 4);
    return (texels[corner] + texels[corner + 4] + texels[corner + 4 * side] + texels[corner + 4 * side + 4]) / 4;
  });
}

function toTileBytes(texels: Float32Array, side: number, repeats: number): Uint8ClampedArray<ArrayBuffer> {
  const bytes = new Uint8ClampedArray(texels.length).map(
    (_, at) => 255 * (at % 4 === 3 ? texels[at] : linearToSrgb(texels[at])),
  );
  const tile = new Uint8ClampedArray(bytes.length * repeats ** 2);
  for (let run = 0; run < side * repeats ** 2; run++) {
    const row = Math.floor(run / repeats) % side;
    tile.set(bytes.subarray(4 * side * row, 4 * side * (row + 1)), 4 * side * run);
  }
  return tile;
}

/** Down to one texel of the picture, which each mip holds `repeats` times across and down. */
export function mipsOf(picture: Pixels, repeats = 1, kind: PictureKind = 'color'): Uint8ClampedArray<ArrayBuffer>[] {
  let side = squareSideOf(picture);
  let texels = toLinearSquare(picture, side, kind);
  const mips = [toTileBytes(texels, side, repeats)];
  for (; side > 1; side /= 2) mips.push(toTileBytes((texels = halve(texels, side)), side / 2, repeats));
  return mips;
}

export const pictureSampler = (device: GPUDevice): GPUSampler =>
  device.createSampler({
    addressModeU: 'repeat',
    addressModeV: 'repeat',
    magFilter: 'linear',
    minFilter: 'linear',
    mipmapFilter: 'linear',
  });

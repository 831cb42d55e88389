export const SIZE = [160, 120];

export function painted(width: number, height: number, colorAt: (x: number, y: number) => string): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  for (let at = 0; at < width * height; at++) {
    context.fillStyle = colorAt(at % width, Math.floor(at / width));
    context.fillRect(at % width, Math.floor(at / width), 1, 1);
  }
  return canvas;
}

/** Squares of 4 pixels. No turn or mirroring of any part is like it. */
export const patchwork = (): HTMLCanvasElement =>
  painted(
    32,
    32,
    (x, y) => `rgb(${255 - 32 * (x >> 2)} ${31 + 32 * (y >> 2)} ${(97 * (x >> 2) + 151 * (y >> 2)) % 256})`,
  );

export interface Shot {
  readonly data: Uint8ClampedArray;
  at(x: number, y: number): number[];
}

export function shotOf(...layers: [CanvasImageSource, GlobalCompositeOperation][]): Shot {
  const context = new OffscreenCanvas(SIZE[0], SIZE[1]).getContext('2d', { willReadFrequently: true })!;
  for (const [image, blend] of layers) {
    context.globalCompositeOperation = blend;
    context.drawImage(image, 0, 0, SIZE[0], SIZE[1]);
  }
  const { data } = context.getImageData(0, 0, SIZE[0], SIZE[1]);
  return { data, at: (x, y) => [...data.subarray(4 * (x + SIZE[0] * y), 4 * (x + SIZE[0] * y) + 3)] };
}

/** How many pixels between two columns differ in any channel by more than `least`. */
export function differing(a: Shot, b: Shot, least: number, [left, right] = [0, SIZE[0]]): number {
  let count = 0;
  for (let y = 0; y < SIZE[1]; y++) {
    for (let x = left; x < right; x++)
      count += Number(a.at(x, y).some((value, channel) => Math.abs(value - b.at(x, y)[channel]) > least));
  }
  return count;
}

/** The page keeps no way to another device, and the one that it has is lost. */
export async function loseForGood(device: GPUDevice): Promise<void> {
  navigator.gpu.requestAdapter = () => Promise.resolve(null);
  device.destroy();
  await device.lost;
}

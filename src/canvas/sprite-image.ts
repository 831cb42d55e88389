// The kinds of picture that a browser has, and their size in their own pixels.
import { invalidArgument } from '../core/errors.js';
import { MAX_SIDE } from './layer.js';

/** A sprite's picture. It is copied to the GPU when first seen, and a video again in every frame. */
export type SpriteImage =
  | ImageBitmap
  | ImageData
  | HTMLImageElement
  | HTMLVideoElement
  | HTMLCanvasElement
  | OffscreenCanvas;

const KINDS = [
  'ImageBitmap',
  'ImageData',
  'HTMLImageElement',
  'HTMLVideoElement',
  'HTMLCanvasElement',
  'OffscreenCanvas',
];

export const isVideo = (image: SpriteImage): image is HTMLVideoElement => 'videoWidth' in image;

/** An element's `width` and `height` are those at which the page shows it. */
export function sizeOf(image: SpriteImage): [width: number, height: number] {
  if (isVideo(image)) return [image.videoWidth, image.videoHeight];
  if ('naturalWidth' in image) return image.complete ? [image.naturalWidth, image.naturalHeight] : [0, 0];
  return [image.width, image.height];
}

/** Returns its size. */
export function checkImage(name: string, image: SpriteImage): [width: number, height: number] {
  // Not `instanceof`: a worker has no elements, and another window has its own classes.
  const isImage = KINDS.includes(Object.prototype.toString.call(image).slice('[object '.length, -1));
  if (isImage && sizeOf(image).every((side) => side > 0 && side <= MAX_SIDE)) return sizeOf(image);
  throw invalidArgument(name, image, `a loaded image, video, bitmap or canvas of up to ${MAX_SIDE} pixels a side`);
}

/** Browsers differ in the size at which they copy an element with an SVG or a `srcset`, and Firefox copies no video or `ImageData`. */
function copyOf(image: SpriteImage): OffscreenCanvas {
  const canvas = new OffscreenCanvas(...sizeOf(image));
  const context = canvas.getContext('2d')!;
  if ('data' in image) context.putImageData(image, 0, 0);
  else context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function refusingForeign(image: SpriteImage, use: () => unknown): void {
  try {
    use();
  } catch (error) {
    if ((error as Error).name !== 'SecurityError') throw error;
    throw invalidArgument("A sprite's image", image, "from the page's origin, or loaded with `crossOrigin`");
  }
}

export function copyImage(queue: GPUQueue, image: SpriteImage, texture: GPUTexture): void {
  // While it seeks, it keeps the picture that it had.
  if (isVideo(image) && image.readyState < image.HAVE_CURRENT_DATA) return;
  const source = 'naturalWidth' in image || 'data' in image || isVideo(image) ? copyOf(image) : image;
  refusingForeign(image, () => queue.copyExternalImageToTexture({ source }, { texture }, sizeOf(image)));
}

const drawables = /* @__PURE__ */ new WeakMap<SpriteImage, CanvasImageSource>();

/** For a 2D canvas. As on the GPU, all but a video are read once. */
export function drawableOf(image: SpriteImage): CanvasImageSource {
  if (!drawables.has(image)) {
    const copy = copyOf(image);
    refusingForeign(image, () => copy.getContext('2d')!.getImageData(0, 0, 1, 1));
    drawables.set(image, isVideo(image) ? image : copy.transferToImageBitmap());
  }
  return drawables.get(image)!;
}

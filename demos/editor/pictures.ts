// Turns a picture's file into something to draw.
const MAX_SIDE = 16_384;
const MAX_AREA = 2 ** 27;
const SVG = 'image/svg+xml';

export const isPicture = ({ type, name }: File): boolean =>
  type.startsWith('image/') || /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i.test(name);

/** A browser knows other pictures by their bytes, but an SVG only by its type. */
export const typeOfPicture = ({ type, name }: File): string => (/\.svg$/i.test(name) ? SVG : type);

function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_AREA)
    throw new Error(`At ${width}×${height} pixels it is too large for a background.`);
}

/** An SVG with no size of its own takes that of its `viewBox`. */
async function sizeOfSvg(file: Blob, image: HTMLImageElement): Promise<number[]> {
  const root = new DOMParser().parseFromString(await file.text(), SVG).documentElement;
  const hasSize = ['width', 'height'].some((side) => /^[\d.][^%]*$/.test(root.getAttribute(side) ?? ''));
  const box = root instanceof SVGSVGElement ? root.viewBox.baseVal : undefined;
  return !hasSize && box?.width && box.height ? [box.width, box.height] : [image.naturalWidth, image.naturalHeight];
}

/** Firefox makes a bitmap even of a PNG that lacks its last chunk. */
async function isCutOffPng(file: Blob): Promise<boolean> {
  const bytes = new TextDecoder('latin1').decode(await file.arrayBuffer());
  return bytes.startsWith('PNG', 1) && !bytes.includes('IEND');
}

/** An `img` shows as much of a cut-off file as there is, without a word. A bitmap is made only of a whole one. */
export async function checkWhole(file: Blob): Promise<void> {
  if (file.type === SVG) return;
  const bitmap = await createImageBitmap(file, { resizeWidth: 1, resizeHeight: 1 }).catch(() => undefined);
  bitmap?.close();
  if (!bitmap || (await isCutOffPng(file)))
    throw new Error('It is cut off or damaged, or not a picture that this browser reads.');
}

/** In an `img`, an SVG runs no script and loads nothing. */
export async function decodePicture(file: Blob): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode().catch(() => Promise.reject(new Error('This browser cannot read it as a picture.')));
    const size = file.type === SVG ? await sizeOfSvg(file, image) : [image.naturalWidth, image.naturalHeight];
    const [width, height] = size.map((side) => Math.max(1, Math.ceil(side)));
    checkSize(width, height);
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.drawImage(image, 0, 0, width, height);
    try {
      context.getImageData(0, 0, 1, 1);
    } catch {
      throw new Error('This browser does not let a page light it. Export it as a PNG.');
    }
    return canvas;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

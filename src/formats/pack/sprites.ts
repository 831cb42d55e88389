// A pack's texture as the frames that it shows.
import { linearBytes, linearToSrgb } from '../../core/color.js';
import { alphaOf, keepPicture, type Pixels } from '../../world/picture.js';
import { damaged } from '../limits.js';
import type { AnimationMeta } from './schemas.js';

export const TICK_SECONDS = 1 / 20;
export const MAX_FRAMES = 256;

export interface Sprite {
  /** One that is shown for longer is repeated. */
  readonly frames: readonly Pixels[];
  /** For each frame. */
  readonly ticks: number;
}

export const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

const LINEAR = linearBytes();

/** By a whole factor, in linear light. Clear texels lend no colour, and a cut-out stays one. */
function shrink(picture: Pixels, maxSide: number): Pixels {
  const factor = Math.ceil(Math.max(picture.width, picture.height) / maxSide);
  if (factor === 1) return picture;
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side / factor));
  // Red, green and blue times alpha, then alpha, then the count.
  const sums = new Float32Array(5 * width * height);
  const source = picture.data;
  for (let at = 0; at < picture.width * picture.height; at++) {
    const to = 5 * (Math.floor((at % picture.width) / factor) + width * Math.floor(at / picture.width / factor));
    const alpha = source[4 * at + 3];
    for (let channel = 0; channel < 3; channel++) sums[to + channel] += alpha * LINEAR[source[4 * at + channel]];
    sums[to + 3] += alpha;
    sums[to + 4]++;
  }
  const isCutout = alphaOf(picture).kind === 'cutout';
  const data = new Uint8ClampedArray(4 * width * height).map((_, at) => {
    const from = 5 * (at >> 2);
    if (at % 4 < 3) return 255 * linearToSrgb(sums[from + (at % 4)] / sums[from + 3] || 0);
    const alpha = sums[from + 3] / sums[from + 4];
    return isCutout ? 255 * Number(alpha >= 127.5) : alpha;
  });
  return { width, height, data };
}

const keep = (picture: Pixels, maxSide: number): Pixels => keepPicture('texture', shrink(picture, maxSide));

function crop(sheet: Pixels, left: number, top: number, width: number, height: number): Pixels {
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    const start = 4 * (left + sheet.width * (top + y));
    data.set(sheet.data.subarray(start, start + 4 * width), 4 * width * y);
  }
  return { width, height, data };
}

/** Each different frame is converted once. */
function mapFrames<Frame>(frames: readonly Frame[], convert: (frame: Frame) => Pixels): Pixels[] {
  const converted = new Map(Array.from(new Set(frames), (frame) => [frame, convert(frame)]));
  return frames.map((frame) => converted.get(frame)!);
}

export function spriteOf(what: string, sheet: Pixels, animation: AnimationMeta, maxSide: number): Sprite {
  if (!animation) return { frames: [keep(sheet, maxSide)], ticks: 1 };
  const square = (animation.width ?? animation.height) ? undefined : Math.min(sheet.width, sheet.height);
  const { width = square ?? sheet.width, height = square ?? sheet.height, frametime } = animation;
  const across = Math.floor(sheet.width / width);
  const count = across * Math.floor(sheet.height / height);
  const listed = animation.frames?.length
    ? animation.frames
    : Array.from({ length: Math.min(count, 65536) }, (_, index) => index);
  const shown = listed
    .map((frame) =>
      typeof frame === 'number' ? { index: frame, time: frametime } : { ...frame, time: frame.time ?? frametime },
    )
    .filter(({ index }) => Number.isInteger(index) && index >= 0 && index < count);
  if (shown.length === 0) throw damaged(what, 'its animation has no frame within the picture');

  const duration = shown.reduce((sum, { time }) => sum + time, 0);
  const ticks = Math.max(shown.map(({ time }) => time).reduce(gcd), Math.ceil(duration / MAX_FRAMES));
  const indices: number[] = [];
  let end = 0;
  for (const { index, time } of shown) {
    end += time;
    while (indices.length * ticks < end) indices.push(index);
  }
  const frames = mapFrames(indices, (index) =>
    keep(crop(sheet, width * (index % across), height * Math.floor(index / across), width, height), maxSide),
  );
  return { frames, ticks };
}

export const shrinkSprite = ({ frames, ticks }: Sprite, maxSide: number): Sprite => ({
  frames: mapFrames(frames, (frame) => keep(frame, maxSide)),
  ticks,
});

/** A picture that is made to be tinted has next to no colour of its own. */
export function isGrey({ frames: [{ data }] }: Sprite): boolean {
  let [spread, cover] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue, alpha] = data.subarray(at, at + 4);
    spread += alpha * (Math.max(red, green, blue) - Math.min(red, green, blue));
    cover += alpha;
  }
  return spread <= 12 * cover;
}

/** In uv. */
type Extent = Readonly<Record<'min' | 'max', readonly number[]>>;
const extents = new WeakMap<Sprite, Extent>();

/** Around the texels that are not clear in some frame. */
export function extentOf(sprite: Sprite): Extent {
  if (extents.has(sprite)) return extents.get(sprite)!;
  const { width, height } = sprite.frames[0];
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const { data } of new Set(sprite.frames)) {
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at + 3] === 0) continue;
      const [x, y] = [at % width, Math.floor(at / width)];
      [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
    }
  }
  extents.set(sprite, { min: [left / width, top / height], max: [right / width, bottom / height] });
  return extents.get(sprite)!;
}

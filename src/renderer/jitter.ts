// Where one sample of a still lies in the pixel, on the lens and on the sun.
// The count is known, so each gets a whole set of low discrepancy, which is more even than the start of an endless sequence.
import { cameraFrame, type CheckedMatrices } from '../core/camera.js';
import { product, translation, type Matrix } from '../core/matrix.js';
import { radians } from '../core/scalar.js';
import { add, normalize, scale, type Vec3 } from '../core/vector.js';
import type { SunPatch } from '../shadows/shadow-maps.js';
import type { CheckedSample, Lens } from './sample.js';

type Point = readonly [x: number, y: number];
/** One of `count` points that cover a shape evenly. Their mean is 0, so a still lies where the plain frame does. */
type Pattern = (place: number, count: number) => Point;

const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;
/** As shares of the count. Each pattern is walked with a stride of its own, so that no two move together. */
const STRIDES = { pixel: Math.SQRT2 - 1, lens: Math.sqrt(3) - 1, sun: Math.sqrt(11) - 3 };
/** The radius of a sample's patch of the sun, over that of patches whose areas just add up to the sun's. */
const PATCH_OVERLAP = 1.3;
/** A low sun is flattened to this share of its height over the horizon, or part of it would shine from below. */
const LOW_SUN_SHARE = 0.9;

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

/** About `share` of the count. Its multiples visit every place once. */
function strideFor(count: number, share: number): number {
  let stride = Math.round(share * count);
  while (greatestCommonDivisor(stride, count) > 1) stride++;
  return stride;
}

/** A lattice like Fibonacci's, with one point in each row and column of a square of side 1. */
const inSquare: Pattern = (place, count) => {
  const row = (place * strideFor(count, 1 - GOLDEN_SECTION)) % count;
  return [(place + 0.5) / count - 0.5, (row + 0.5) / count - 0.5];
};

/** Rings in a disc of radius 1. Unlike a spiral's, even a few such points have the disc's spread in every direction. */
const inDisc: Pattern = (place, count) => {
  const rings = Math.round(Math.sqrt(count / Math.PI));
  const firstOf = (ring: number): number => Math.round(count * (ring / rings) ** 2);
  let ring = 0;
  while (firstOf(ring + 1) <= place) ring++;
  const [first, end] = [firstOf(ring), firstOf(ring + 1)];
  // It halves the area that the ring stands for.
  const radius = Math.sqrt((first + end) / (2 * count));
  const angle = 2 * Math.PI * ((place - first) / (end - first) + GOLDEN_SECTION * (ring + 1));
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
};

const offsetOf = ({ index, count }: CheckedSample, pattern: Pattern, strideShare: number): Point =>
  pattern((index * strideFor(count, strideShare)) % count, count);

/** Moves the eye across the lens, and shears the frustum back so that the plane in focus stays in its place. */
function throughLens(matrices: CheckedMatrices, { aperture, focus }: Lens, onLens: Point): CheckedMatrices {
  const { view, projection } = matrices;
  const [x, y] = onLens.map((value) => (value * aperture) / 2);
  // An engine may look along either way of z. Clip w grows ahead or, if the rays are parallel, reversed depth falls.
  const ahead = Math.sign(projection[11] || -projection[10]);
  const shear: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, (ahead * x) / focus, (ahead * y) / focus, 1, 0, 0, 0, 0, 1];
  return { ...matrices, view: product(translation([-x, -y, 0]), view), projection: product(projection, shear) };
}

/** The camera of one sample, for a picture of `size` pixels. Depth is reversed. */
export function jitterCamera(
  matrices: CheckedMatrices,
  sample: CheckedSample | undefined,
  size: readonly number[],
): CheckedMatrices {
  if (!sample) return matrices;
  const moved = sample.lens ? throughLens(matrices, sample.lens, offsetOf(sample, inDisc, STRIDES.lens)) : matrices;
  const [x, y] = offsetOf(sample, inSquare, STRIDES.pixel);
  const inClip = translation([(2 * x) / size[0], (2 * y) / size[1], 0]);
  return { ...moved, projection: product(inClip, moved.projection) };
}

const sunRadiusOf = ({ sunSize }: CheckedSample): number => Math.tan(radians(sunSize) / 2);

export function sunPatchOf(sample: CheckedSample): SunPatch {
  const radius = (PATCH_OVERLAP * sunRadiusOf(sample)) / Math.sqrt(sample.count);
  return { radius, turn: (2 * Math.PI * sample.index) / sample.count };
}

/** The direction of the middle of one sample's patch of the sun or the moon. */
export function jitterSun(towardsSun: Vec3, sample: CheckedSample): Vec3 {
  const { right, up } = cameraFrame({ position: [0, 0, 0], target: towardsSun });
  // The patches' own blur is taken off their spread, so that the penumbra keeps its width.
  const radius = Math.sqrt(sunRadiusOf(sample) ** 2 - sunPatchOf(sample).radius ** 2);
  const overHorizon = Math.max(towardsSun[1], 0) / Math.hypot(towardsSun[0], towardsSun[2]);
  const [x, y] = offsetOf(sample, inDisc, STRIDES.sun);
  const offset = add(scale(right, x * radius), scale(up, y * Math.min(radius, LOW_SUN_SHARE * overHorizon)));
  return normalize(add(towardsSun, offset));
}

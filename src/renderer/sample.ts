// A frame as one of the samples whose mean is a still.
import { checkInteger, checkNumber, MAX_POSITION } from '../core/checks.js';
import { checkFields, type Fields } from '../core/fields.js';

export const MAX_SAMPLES = 4096;
/** In degrees. */
export const MAX_SUN_SIZE = 30;
const TRUE_SUN_SIZE = 0.53;
/** In blocks. */
export const MAX_APERTURE = 1000;
export const LEAST_FOCUS = 0.01;

/** A thin lens. */
export interface Lens {
  /** Its diameter, in blocks. */
  readonly aperture: number;
  /** The distance from the camera to the plane that is sharp, in blocks. */
  readonly focus: number;
}

export interface FrameSample {
  /** From 0, which starts a new mean, to `count - 1`. */
  readonly index: number;
  /** From 1, which is a plain frame, to 4,096. */
  readonly count: number;
  /** The diameter of the sun or the moon for its shadows, in degrees from 0 to 30. Default 0.53, as in nature. */
  readonly sunSize?: number;
  /** Default: a pinhole, through which everything is sharp. */
  readonly lens?: Lens;
}

export interface CheckedSample extends FrameSample {
  readonly sunSize: number;
}

const SAMPLE_FIELDS: Fields<FrameSample> = { index: 'number', count: 'number', sunSize: 'number', lens: 'other' };

function checkLens(lens: Lens): Lens {
  const { aperture, focus } = checkFields('sample.lens', lens, { aperture: 'number', focus: 'number' });
  return {
    aperture: checkNumber('sample.lens.aperture', aperture, 0, MAX_APERTURE),
    focus: checkNumber('sample.lens.focus', focus, LEAST_FOCUS, MAX_POSITION),
  };
}

/** Undefined for a plain frame, which is what the only sample of a still is. */
export function checkSample(sample: FrameSample | undefined): CheckedSample | undefined {
  if (sample === undefined) return undefined;
  const { index, count, sunSize = TRUE_SUN_SIZE, lens } = checkFields('sample', sample, SAMPLE_FIELDS);
  const checked = {
    count: checkInteger('sample.count', count, 1, MAX_SAMPLES),
    index: checkInteger('sample.index', index, 0, count - 1),
    sunSize: checkNumber('sample.sunSize', sunSize, 0, MAX_SUN_SIZE),
    lens: lens === undefined ? undefined : checkLens(lens),
  };
  return count > 1 ? checked : undefined;
}

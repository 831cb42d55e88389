// The twin of wgsl/bounce/rays.wgsl.
import { constants } from '../../wgsl/bounce/rays.wgsl';
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import { clamp } from '../core/scalar.js';
import { add, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import type { TraceHit } from '../grid/cpu-trace.js';
import type { Colors, CpuField } from './cpu-field.js';

const { ENDLESS, MOST_CUTOUTS, STEP_PAST } = constants;
const BLACK = [0, 0, 0];

export interface Gathered {
  readonly transmittance: Vec3;
  readonly light: Colors;
  readonly counts: number;
}

export const NOTHING: Gathered = { transmittance: BLACK, light: [BLACK, BLACK, BLACK], counts: 0 };

/** What a face passes on to a ray that meets it. */
export type Takes = (face: number) => Colors;

const isBuried = ({ isHit, face }: TraceHit): boolean => isHit && face === tracing.TRACE_NO_FACE;

function seesSky({ window: { box, heights, hangsFree } }: CpuField, cell: Vec3): boolean {
  const [x, y, z] = add(box.origin, cell);
  return cell[1] < 0 ? hangsFree : y >= heights.at(x, z);
}

export function gatherSky(field: CpuField, cell: Vec3, start: Vec3, direction: Vec3): Gathered {
  const hit = field.trace(cell, start, direction, ENDLESS);
  if (hit.isHit) return { ...NOTHING, counts: Number(!isBuried(hit)) };
  const outside = start.map((from, axis) =>
    Math.floor(from + direction[axis] * hit.distance + Math.sign(direction[axis]) * STEP_PAST),
  );
  return { ...NOTHING, transmittance: seesSky(field, add(cell, outside)) ? hit.transmittance : BLACK, counts: 1 };
}

export function gatherFaces(
  field: CpuField,
  firstCell: Vec3,
  firstStart: Vec3,
  direction: Vec3,
  takes: Takes,
): Gathered {
  let [cell, start] = [firstCell, firstStart];
  let light = NOTHING.light;
  let left: Vec3 = [1, 1, 1];
  for (let leg = 0; leg <= MOST_CUTOUTS; leg++) {
    const hit = field.trace(cell, start, direction, ENDLESS, tracing.TRACE_STOPS_AT_CUTOUTS);
    left = multiply(left, hit.transmittance);
    const face = hit.isHit ? field.faceNumberAt(hit.cell, hit.face) : undefined;
    if (face !== undefined) {
      const [outgoing, share] = [takes(face), scale(left, hit.cover || 1)];
      light = light.map((sum, source) => add(sum, multiply(outgoing[source], share)));
    }
    if (hit.cover === 0) return { transmittance: BLACK, light, counts: Number(!isBuried(hit)) };
    const within = subtract(add(start, scale(direction, hit.distance)), subtract(hit.cell, cell));
    [cell, start] = [hit.cell, within.map((value) => clamp(value, STEP_PAST, 1 - STEP_PAST))];
  }
  return { transmittance: BLACK, light, counts: 1 };
}

// The twin of wgsl/bounce/rays.wgsl.
import { constants } from '../../wgsl/bounce/rays.wgsl';
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import { FACE_NORMALS } from '../core/faces.js';
import { hashPair } from '../core/hash.js';
import { clamp, mix } from '../core/scalar.js';
import { add, dot, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import type { TraceHit } from '../grid/cpu-trace.js';
import { axesOf, evenPoint, pointOn, shiftsOf, type Colors, type CpuField, type Face } from './cpu-field.js';
import { meetsBall, spotAt, towardsBall, type Ball } from './cpu-spots.js';

const { ENDLESS, MOST_CUTOUTS, STEP_PAST } = constants;
export const BLACK = [0, 0, 0];

export interface Gathered {
  readonly transmittance: Vec3;
  readonly light: Colors;
  readonly counts: number;
  readonly spot: number;
  /** Where it starts on its face, from 0 to 1 each way. */
  readonly along?: readonly number[];
}

const NOTHING: Gathered = { transmittance: BLACK, light: [BLACK, BLACK, BLACK], counts: 0, spot: 0 };

/** What a face passes on to a ray that meets it. */
export type Takes = (face: number, point: Vec3) => Colors;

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

function gatherFaces(field: CpuField, firstCell: Vec3, firstStart: Vec3, direction: Vec3, takes: Takes): Gathered {
  let [cell, start] = [firstCell, firstStart];
  let light = NOTHING.light;
  let left: Vec3 = [1, 1, 1];
  let spot = 0;
  for (let leg = 0; leg <= MOST_CUTOUTS; leg++) {
    const hit = field.trace(cell, start, direction, ENDLESS, tracing.TRACE_STOPS_AT_CUTOUTS);
    left = multiply(left, hit.transmittance);
    const within = subtract(add(start, scale(direction, hit.distance)), subtract(hit.cell, cell));
    start = within.map((value) => clamp(value, STEP_PAST, 1 - STEP_PAST));
    const face = hit.isHit ? field.faceNumberAt(hit.cell, hit.face) : undefined;
    if (face !== undefined) {
      const [outgoing, share] = [takes(face, start), scale(left, hit.cover || 1)];
      light = light.map((sum, source) => add(sum, multiply(outgoing[source], share)));
    }
    const isOnFace = hit.isHit && !isBuried(hit);
    spot = isOnFace ? spotAt(field, add(hit.cell, FACE_NORMALS[hit.face]), dot(light[1], [1, 1, 1])) : 0;
    if (hit.cover === 0) return { transmittance: BLACK, light, counts: Number(!isBuried(hit)), spot };
    cell = hit.cell;
  }
  return { transmittance: BLACK, light, counts: 1, spot };
}

export const daylightOf = ([sky, sun]: Colors): number => dot(add(sky, scale(sun, constants.SUN_OVER_SKY)), [1, 1, 1]);

export const pointWithin = (face: Face, u: number, v: number): Vec3 =>
  pointOn(face, [mix(face.low[0], face.high[0], u), mix(face.low[1], face.high[1], v)]);

export interface Mean extends Gathered {
  readonly squares: number;
  readonly moment: readonly number[];
}

export function meanOf(rays: readonly Gathered[]): Mean {
  let { transmittance, light, counts, spot } = NOTHING;
  let [squares, moment] = [0, [0, 0]];
  for (const gathered of rays) {
    transmittance = add(transmittance, gathered.transmittance);
    light = light.map((sum, source) => add(sum, gathered.light[source]));
    counts += gathered.counts;
    squares += daylightOf(gathered.light) ** 2;
    spot = Math.max(spot, gathered.spot);
    const { along = [0.5, 0.5] } = gathered;
    moment = moment.map((sum, axis) => sum + dot(gathered.transmittance, [1, 1, 1]) * (along[axis] - 0.5));
  }
  const perRay = 1 / Math.max(counts, 1);
  return {
    transmittance: scale(transmittance, perRay),
    light: light.map((sum) => scale(sum, perRay)),
    counts,
    squares: squares * perRay ** 2,
    spot,
    moment: moment.map((sum) => sum * perRay),
  };
}

/** `count` points that fill four dimensions evenly. */
export function evenPoints(face: Face, count: number, seed: number): number[][] {
  const shifts = shiftsOf(hashPair(face.seed, seed));
  return Array.from({ length: count }, (_, ray) => evenPoint(ray, count, shifts));
}

export interface Volley {
  readonly count: number;
  readonly seed: number;
  readonly balls?: readonly Ball[];
}

/** Without `takes`, they seek the sky. */
export function castRays(field: CpuField, face: Face, { count, seed, balls = [] }: Volley, takes?: Takes): Mean {
  const [axis, u, v] = axesOf(face.side);
  const cast = (start: Vec3, direction: Vec3): Gathered =>
    takes ? gatherFaces(field, face.cell, start, direction, takes) : gatherSky(field, face.cell, start, direction);
  const rays = evenPoints(face, count, seed).map(([out, turn, ...along]): Gathered => {
    const [around, direction] = [2 * Math.PI * (turn - 0.5), [0, 0, 0]];
    [direction[u], direction[v]] = [Math.cos(around) * Math.sqrt(out), Math.sin(around) * Math.sqrt(out)];
    direction[axis] = face.normal[axis] * Math.sqrt(1 - out);
    const start = pointWithin(face, along[0], along[1]);
    const isTaken = balls.some((ball) => meetsBall(ball, start, direction));
    return isTaken ? { ...NOTHING, counts: 1 } : { ...cast(start, direction), along };
  });
  const perBall = Math.floor(count / 2);
  balls.forEach((ball, place) => {
    for (const even of evenPoints(face, perBall, seed)) {
      const start = pointWithin(face, even[2], even[3]);
      const { direction, solidAngle } = towardsBall(ball, start, even);
      const weight = ((dot(direction, face.normal) / Math.PI) * solidAngle * count) / perBall;
      if (weight <= 0 || (place > 0 && meetsBall(balls[0], start, direction))) continue;
      const { transmittance, light, spot } = cast(start, direction);
      const weighted = light.map((color) => scale(color, weight));
      rays.push({
        transmittance: scale(transmittance, weight),
        light: weighted,
        counts: 0,
        spot,
        along: even.slice(2),
      });
    }
  });
  return meanOf(rays);
}

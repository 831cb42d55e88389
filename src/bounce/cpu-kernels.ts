// The twin of wgsl/bounce/solve.wgsl.
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { constants } from '../../wgsl/bounce/solve.wgsl';
import { constants as tracing } from '../../wgsl/bounce/trace.wgsl';
import { hashPair } from '../core/hash.js';
import { mix } from '../core/scalar.js';
import { add, dot, lerp, multiply, scale, type Vec3 } from '../core/vector.js';
import { axesOf, evenPoint, pointOn, shiftsOf, type Colors, type CpuField, type Face } from './cpu-field.js';
import { lampsOnQuarter } from './cpu-lamps.js';
import { NOTHING, trace, type Traced } from './cpu-trace.js';
import type { EmitterRecord } from './emitter-tree.js';
import {
  FACE_WORDS,
  GATHERED,
  IS_GATHERED,
  IS_OPEN,
  OUTGOING,
  QUARTERS,
  SHOWN,
  STRAIGHT_SKY,
  STRAIGHT_SUN,
  straightLamps,
} from './face-values.js';
import type { Step } from './planner.js';
import type { Kernel } from './solve.js';

const BLUR_FALLOFFS = [constants.SKY_BLUR_FALLOFF, constants.SUN_BLUR_FALLOFF, constants.LAMP_BLUR_FALLOFF];

export interface Dispatch extends Step {
  readonly field: CpuField;
  readonly tick: number;
  readonly raysPerFace: number;
  readonly clusters: readonly EmitterRecord[];
}

const isProbe = ({ low, high }: Face): boolean => low[0] === high[0] && low[1] === high[1];
const spotOn = (face: Face, u: number, v: number): Vec3 =>
  pointOn(face, [mix(face.low[0], face.high[0], u), mix(face.low[1], face.high[1], v)]);

/** The mean of `count` rays. */
function meanOf(face: Face, count: number, seed: number, cast: (even: number[]) => Traced): Traced {
  const shifts = shiftsOf(hashPair(face.seed, seed));
  let { through, light, counts } = NOTHING;
  for (let ray = 0; ray < count; ray++) {
    const traced = cast(evenPoint(ray, count, shifts));
    [through, light, counts] = [
      add(through, traced.through),
      light.map((sum, source) => add(sum, traced.light[source])),
      counts + traced.counts,
    ];
  }
  const perRay = 1 / Math.max(counts, 1);
  return { through: scale(through, perRay), light: light.map((sum) => scale(sum, perRay)), counts };
}

function castRays(field: CpuField, face: Face, count: number, seed: number, slot?: number): Traced {
  const [axis, u, v] = axesOf(face.side);
  return meanOf(face, count, seed, ([out, turn, ...spot]) => {
    const [around, direction] = [2 * Math.PI * (turn - 0.5), [0, 0, 0]];
    [direction[u], direction[v]] = [Math.cos(around) * Math.sqrt(out), Math.sin(around) * Math.sqrt(out)];
    direction[axis] = face.normal[axis] * Math.sqrt(1 - out);
    return trace(field, {
      origin: face.cell,
      start: spotOn(face, spot[0], spot[1]),
      direction,
      reach: tracing.ENDLESS,
      slot,
    });
  });
}

const savingAt = (field: CpuField, at: number): number =>
  field.word(at, IS_OPEN) || isProbe(field.faceAt(at)) ? constants.OPEN_SAVING : 1;

function passOn({ field, slot }: Dispatch, at: number, bounced: Colors): void {
  const straight = [
    ...field.colors(at, STRAIGHT_SKY, 1),
    ...field.colors(at, STRAIGHT_SUN, 1),
    straightLamps(field.faces, at),
  ];
  const { albedo } = field.faceAt(at);
  field.setColors(
    at,
    OUTGOING + 3 * slot,
    straight.map((color, source) => multiply(albedo, add(color, bounced[source]))),
  );
}

function blurred(field: CpuField, at: number): Colors {
  const face = field.faceAt(at);
  const [, axisU, axisV] = axesOf(face.side);
  const neighbourOf = (u: number, v: number): number | undefined => {
    const other = field.faceNumberAt(
      face.cell.with(axisU, face.cell[axisU] + u).with(axisV, face.cell[axisV] + v),
      face.side,
    );
    return other !== undefined && field.faceAt(other).depth === face.depth && field.word(other, IS_GATHERED)
      ? other
      : undefined;
  };
  const offsets = (isThere: (offset: number) => number | undefined): number[] => {
    const [before, after] = [-1, 1].map((way) => {
      let count = 0;
      while (count < constants.BLUR_REACH && isThere(way * (count + 1)) !== undefined) count++;
      return count;
    });
    const [first, last] = [-Math.min(before, after + 1), Math.min(after, before + 1)];
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  };
  if (isProbe(face)) return field.colors(at, GATHERED);
  const taps = offsets((u) => neighbourOf(u, 0)).flatMap((u) =>
    offsets((v) => neighbourOf(u, v)).map((v) => ({
      squared: u * u + v * v,
      colors: field.colors(u || v ? neighbourOf(u, v)! : at, GATHERED),
    })),
  );
  return BLUR_FALLOFFS.map((falloff, source) => {
    const weights = taps.map(({ squared }) => 2 ** (-falloff * squared));
    const sum = taps.map(({ colors }, tap) => scale(colors[source], weights[tap])).reduce(add);
    return scale(sum, 1 / weights.reduce((total, weight) => total + weight));
  });
}

/** `extra` is the second word of a face's work, for the two kernels that have one. */
export const CPU_KERNELS: Record<Kernel, (dispatch: Dispatch, at: number, extra: number) => void> = {
  moveFaces({ field: { faces } }, at, before) {
    if (before === index.BOUNCE_NO_FACE) faces.fill(0, FACE_WORDS * at, FACE_WORDS * (at + 1));
    else faces.copyWithin(FACE_WORDS * at, FACE_WORDS * before, FACE_WORDS * (before + 1));
  },
  judgeOpenness({ field }, at) {
    const { through, counts } = castRays(field, field.faceAt(at), constants.STRANDS, constants.PILOT_SEED);
    field.setWords(at, IS_OPEN, [Number((dot(through, [1, 1, 1]) / 3) * counts >= constants.OPEN_RAYS - 0.5)]);
  },
  castAtSky({ field, raysPerFace }, at) {
    const rays = Math.floor(raysPerFace / savingAt(field, at) / 2);
    field.setColors(at, STRAIGHT_SKY, [castRays(field, field.faceAt(at), rays, constants.SKY_SEED).through]);
  },
  castAtLamps({ field, clusters }, at, run) {
    const first = (run >>> 6) - field.window.emitters.emitters.length;
    const own = clusters.slice(first, first + (run & 63));
    field.setColors(
      at,
      QUARTERS,
      [0, 1, 2, 3].map((quarter) => lampsOnQuarter(field, field.faceAt(at), quarter, own)),
    );
  },
  castAtSun(dispatch, at) {
    const [{ field, towardsSun: direction }, face] = [dispatch, dispatch.field.faceAt(at)];
    const facing = dot(face.normal, direction);
    const rays = facing <= 0 ? 0 : field.word(at, IS_OPEN) ? constants.OPEN_SUN_RAYS : constants.SUN_RAYS;
    const { through } = meanOf(face, rays, constants.SUN_SEED, ([u, v]) =>
      trace(field, { origin: face.cell, start: spotOn(face, u, v), direction, reach: tracing.ENDLESS }),
    );
    field.setColors(at, STRAIGHT_SUN, [scale(through, facing)]);
    passOn(dispatch, at, NOTHING.light);
  },
  sweep(dispatch, at) {
    const { field, rays, seed, slot } = dispatch;
    passOn(
      dispatch,
      at,
      castRays(field, field.faceAt(at), Math.max(Math.floor(rays / savingAt(field, at)), 1), seed, slot).light,
    );
  },
  gather({ field, raysPerFace, slot }, at) {
    const { through, light } = castRays(
      field,
      field.faceAt(at),
      Math.floor(raysPerFace / savingAt(field, at)),
      constants.GATHER_SEED,
      slot,
    );
    field.setColors(
      at,
      GATHERED,
      light.with(0, add(lerp(field.colors(at, STRAIGHT_SKY, 1)[0], through, 2 / 3), light[0])),
    );
    field.setWords(at, IS_GATHERED, [1]);
    if (slot === 0)
      field.setWords(
        at,
        OUTGOING + 3,
        [0, 1, 2].map((source) => field.word(at, OUTGOING + source)),
      );
  },
  blur({ field, tick }, at) {
    const before = field.word(at, SHOWN + 3);
    const age = before === 0 ? 0 : Math.min((tick - (before >>> 8)) & 0xffffff, index.BOUNCE_FADE);
    field.setColors(at, SHOWN, blurred(field, at));
    field.setWords(at, SHOWN + 3, [
      (((tick - age) << 8) | (1 + (field.faceAt(at).depth >> 1))) * field.word(at, IS_GATHERED),
    ]);
  },
};

// The twin of wgsl/bounce/solve.wgsl.
import { constants as layout } from '../../wgsl/bounce/field.wgsl';
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { constants } from '../../wgsl/bounce/solve.wgsl';
import { hashPair } from '../core/hash.js';
import { mix } from '../core/scalar.js';
import { add, dot, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import { traceLight } from '../grid/cpu-trace.js';
import { opticsIn } from '../grid/optics.js';
import { axesOf, evenPoint, pointOn, shiftsOf, type Colors, type CpuField, type Face } from './cpu-field.js';
import { lampsOnQuarter } from './cpu-lamps.js';
import { gatherFaces, gatherSky, NOTHING, type Gathered, type Takes } from './cpu-rays.js';
import type { EmitterRecord } from './emitter-tree.js';
import {
  FACE_WORDS,
  FIRST_BOUNCE,
  GATHERED,
  MARKS,
  OUTGOING,
  pilotsOf,
  QUARTERS,
  SHOWN,
  DIRECT,
} from './face-values.js';
import type { Step } from './planner.js';
import type { Kernel } from './solve.js';

const BLUR_FALLOFFS = [constants.SKY_BLUR_FALLOFF, constants.SUN_BLUR_FALLOFF, constants.LAMP_BLUR_FALLOFF];

export interface Dispatch extends Step {
  readonly field: CpuField;
  readonly tick: number;
  readonly clusters: readonly EmitterRecord[];
}

const isProbe = ({ low, high }: Face): boolean => low[0] === high[0] && low[1] === high[1];
const spotOn = (face: Face, u: number, v: number): Vec3 =>
  pointOn(face, [mix(face.low[0], face.high[0], u), mix(face.low[1], face.high[1], v)]);

/** The mean of `count` rays. */
function meanOf(face: Face, count: number, seed: number, cast: (even: number[]) => Gathered): Gathered {
  const shifts = shiftsOf(hashPair(face.seed, seed));
  let { transmittance, light, counts } = NOTHING;
  for (let ray = 0; ray < count; ray++) {
    const gathered = cast(evenPoint(ray, count, shifts));
    [transmittance, light, counts] = [
      add(transmittance, gathered.transmittance),
      light.map((sum, source) => add(sum, gathered.light[source])),
      counts + gathered.counts,
    ];
  }
  const perRay = 1 / Math.max(counts, 1);
  return { transmittance: scale(transmittance, perRay), light: light.map((sum) => scale(sum, perRay)), counts };
}

function castRays(field: CpuField, face: Face, count: number, seed: number, takes?: Takes): Gathered {
  const [axis, u, v] = axesOf(face.side);
  return meanOf(face, count, seed, ([out, turn, ...spot]) => {
    const [around, direction] = [2 * Math.PI * (turn - 0.5), [0, 0, 0]];
    [direction[u], direction[v]] = [Math.cos(around) * Math.sqrt(out), Math.sin(around) * Math.sqrt(out)];
    direction[axis] = face.normal[axis] * Math.sqrt(1 - out);
    const start = spotOn(face, spot[0], spot[1]);
    return takes
      ? gatherFaces(field, face.cell, start, direction, takes)
      : gatherSky(field, face.cell, start, direction);
  });
}

const isOpen = (field: CpuField, at: number): boolean => pilotsOf(field.faces, at) >= constants.OPEN_PILOTS;
const isGathered = (field: CpuField, at: number): boolean => field.word(at, MARKS) >= layout.IS_GATHERED;
const raysFor = ({ field, rays }: Dispatch, at: number): number =>
  Math.max(Math.floor(rays / (isOpen(field, at) ? constants.OPEN_SAVING : 1)), 1);
const reflected = (field: CpuField, at: number, colors: Colors): Colors =>
  colors.map((color) => multiply(color, field.faceAt(at).albedo));

/** The first bounce, and the later ones that rays find. */
function bouncedOn(dispatch: Dispatch, at: number, seed: number): Colors {
  const { field, slot } = dispatch;
  const { light } = castRays(field, field.faceAt(at), raysFor(dispatch, at), seed, (face) =>
    field.colors(face, OUTGOING + 3 * slot),
  );
  return field.colors(at, FIRST_BOUNCE).map((first, source) => add(first, light[source]));
}

function faceBeside(field: CpuField, { cell, side, depth }: Face, u: number, v: number): number | undefined {
  const [, axisU, axisV] = axesOf(side);
  const other = field.faceNumberAt(cell.with(axisU, cell[axisU] + u).with(axisV, cell[axisV] + v), side);
  return other !== undefined && field.faceAt(other).depth === depth ? other : undefined;
}

function blurred(field: CpuField, at: number): Colors {
  const face = field.faceAt(at);
  const neighbourOf = (u: number, v: number): number | undefined => {
    const other = faceBeside(field, face, u, v);
    return other !== undefined && isGathered(field, other) ? other : undefined;
  };
  const offsets = (isThere: (offset: number) => number | undefined): number[] => {
    const [before, after] = [-1, 1].map((sign) => {
      let count = 0;
      while (count < constants.BLUR_REACH && isThere(sign * (count + 1)) !== undefined) count++;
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
  castPilots({ field }, at) {
    const { transmittance, counts } = castRays(field, field.faceAt(at), constants.PILOT_RAYS, constants.PILOT_SEED);
    field.setWords(at, MARKS, [
      (field.word(at, MARKS) & layout.IS_GATHERED) | ((dot(transmittance, [1, 1, 1]) / 3) * counts + 0.99),
    ]);
  },
  castAtSky(dispatch, at) {
    const [{ field, rays }, face] = [dispatch, dispatch.field.faceAt(at)];
    let pilots = 0;
    for (let tap = 0; tap < 16; tap++)
      pilots += pilotsOf(field.faces, faceBeside(field, face, (tap & 3) - 2, (tap >> 2) - 2) ?? at);
    const seeking = pilots === 0 ? Math.floor(rays / constants.DARK_SAVING) : rays * constants.GLIMPSE_EFFORT;
    const count = pilots < constants.GLIMPSING_PILOTS && !isProbe(face) ? seeking : raysFor(dispatch, at);
    field.setColors(at, DIRECT, [castRays(field, face, count, constants.SKY_SEED).transmittance]);
  },
  lookFromProbes({ field }, at) {
    const { cell: probe, side } = field.faceAt(at);
    const first = probe.map((value) => (value & -4) - index.BOUNCE_PROBE_MARGIN);
    const optics = opticsIn(field.world);
    const sights = Array<number>(index.BOUNCE_SIGHT_WORDS).fill(0);
    const firstBit = 32 * sights.length * side;
    for (let bit = firstBit; bit < Math.min(firstBit + 32 * sights.length, 512); bit++) {
      const cell = add(first, [bit & 7, bit >> 6, (bit >> 3) & 7]);
      const [x, y, z] = add(field.window.box.origin, cell);
      if (field.holds(cell) && optics[field.world.idAt(x, y, z)].isMatter) continue;
      const left = traceLight(field.trace(probe, [0.5, 0.5, 0.5], subtract(cell, probe), 1));
      if (Math.min(...left) === 1) sights[(bit - firstBit) >> 5] |= 1 << bit;
    }
    field.setWords(at, QUARTERS + 1, sights);
  },
  castAtLamps({ field, clusters }, at, run) {
    const first = (run >>> 6) - field.window.emitters.emitters.length;
    const [own, face] = [clusters.slice(first, first + (run & 63)), field.faceAt(at)];
    const quarters = isProbe(face) ? [0] : [0, 1, 2, 3];
    field.setColors(
      at,
      QUARTERS,
      quarters.map((quarter) => lampsOnQuarter(field, face, quarter, own)),
    );
  },
  castAtSun(dispatch, at) {
    const [{ field, towardsSun: direction }, face] = [dispatch, dispatch.field.faceAt(at)];
    const facing = dot(face.normal, direction);
    const rays = facing <= 0 ? 0 : isOpen(field, at) ? constants.OPEN_SUN_RAYS : constants.SUN_RAYS;
    const { transmittance } = meanOf(face, rays, constants.SUN_SEED, ([u, v]) =>
      gatherSky(field, face.cell, spotOn(face, u, v), direction),
    );
    field.setColors(at, DIRECT + 1, [
      scale(transmittance, facing),
      scale(field.colors(at, QUARTERS, 4).reduce(add), 0.25),
    ]);
  },
  bounceOnce(dispatch, at) {
    const { field, slot } = dispatch;
    const takes = (face: number): Colors => reflected(field, face, field.colors(face, DIRECT));
    field.setColors(
      at,
      FIRST_BOUNCE,
      castRays(field, field.faceAt(at), raysFor(dispatch, at), constants.FIRST_BOUNCE_SEED, takes).light,
    );
    field.setColors(at, OUTGOING + 3 * slot, reflected(field, at, field.colors(at, FIRST_BOUNCE)));
  },
  sweep(dispatch, at) {
    const { field, seed, slot } = dispatch;
    field.setColors(at, OUTGOING + 3 * slot, reflected(field, at, bouncedOn(dispatch, at, seed)));
  },
  gather(dispatch, at) {
    const [{ field, slot }, light] = [dispatch, bouncedOn(dispatch, at, constants.GATHER_SEED)];
    field.setColors(at, GATHERED, light.with(0, add(light[0], field.colors(at, DIRECT, 1)[0])));
    field.setWords(at, MARKS, [field.word(at, MARKS) | layout.IS_GATHERED]);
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
      (((tick - age) << 8) | (1 + (field.faceAt(at).depth >> 1))) * Number(isGathered(field, at)),
    ]);
  },
};

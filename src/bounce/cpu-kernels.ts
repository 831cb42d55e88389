// The twin of wgsl/bounce/solve.wgsl.
import { constants as layout } from '../../wgsl/bounce/field.wgsl';
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { constants as casting } from '../../wgsl/bounce/rays.wgsl';
import { constants } from '../../wgsl/bounce/solve.wgsl';
import { constants as spots } from '../../wgsl/bounce/spots.wgsl';
import { clamp } from '../core/scalar.js';
import { add, dot, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import { traceLight } from '../grid/cpu-trace.js';
import { opticsIn } from '../grid/optics.js';
import { LAMPS, SUN } from './brick.js';
import {
  axesOf,
  isProbe,
  type Colors,
  type CpuDispatch,
  type CpuField,
  type CpuKernel,
  type Face,
  type Job,
} from './cpu-field.js';
import { lampsOnQuarter } from './cpu-lamps.js';
import { blurLights, bounceLights, castAtLights } from './cpu-moving.js';
import { BLACK, castRays, daylightOf, evenPoints, gatherSky, meanOf, pointWithin } from './cpu-rays.js';
import { blur, ease, moveFaces } from './cpu-show.js';
import { ballOf, type Ball } from './cpu-spots.js';
import { AT } from './face-values.js';
import type { Kernel } from './plan.js';

const { PILOTS_MASK, IS_GATHERED, IS_SPOTLIT, SOLVE_SHIFT } = layout;
/** The second half of `outgoing`. */
const WITHIN_SOLVE = AT.outgoing + 3;

const sumOf = (color: Vec3): number => dot(color, [1, 1, 1]);
const isOpen = (field: CpuField, at: number): boolean => field.marks(at, PILOTS_MASK) >= constants.OPEN_PILOTS;
const raysFor = ({ field, rays }: CpuDispatch, at: number): number =>
  Math.max(Math.floor(rays / (isOpen(field, at) ? constants.OPEN_SAVING : 1)), 1);
const reflected = (field: CpuField, at: number, colors: Colors): Colors =>
  colors.map((color) => multiply(color, field.faceAt(at).albedo));

function bounceRaysFor(dispatch: CpuDispatch, { at, sources }: Job): number {
  const sky = add(dispatch.field.color(at, AT.direct), dispatch.field.color(at, AT.bounced));
  return sources === SUN && Math.max(...sky) < constants.LEAST_DAYLIGHT ? 0 : raysFor(dispatch, at);
}

function marksAround(field: CpuField, at: number, mask: number): number {
  const face = field.faceAt(at);
  const [firstU, firstV] = axesOf(face.side)
    .slice(1)
    .map((axis) => clamp((face.cell[axis] & 7) - 2, 0, 4) - (face.cell[axis] & 7));
  let sum = 0;
  for (let tap = 0; tap < 16; tap++)
    sum += field.marks(field.faceBeside(face, firstU + (tap & 3), firstV + (tap >> 2)) ?? at, mask);
  return sum;
}

function spotAround(field: CpuField, face: Face): number {
  let spot = 0;
  for (let tap = 0; tap < 64; tap++) {
    const beside = field.faceBeside(face, (tap & 7) - 4, (tap >> 3) - 4);
    if (beside !== undefined) spot = Math.max(spot, field.word(beside, AT.foundSpot));
  }
  return spot;
}

/** One, or none. */
function holeOf(field: CpuField, { at, isSheltered }: Job): Ball[] {
  const ball = isSheltered && ballOf(field, field.word(at, AT.skySpot), spots.SKY_SPOT_RADIUS, field.faceAt(at));
  return ball ? [ball] : [];
}

function seekingRays(rays: number, pilots: number, hasHole: boolean): number {
  if (hasHole) return pilots > 0 ? Math.floor((rays * constants.GLIMPSE_EFFORT * 2) / 3) : rays;
  return pilots > 0 ? rays * constants.GLIMPSE_EFFORT : Math.floor(rays / constants.DARK_SAVING);
}

function passOn(field: CpuField, { at, sources }: Job, light: Colors): void {
  field.setSources(at, WITHIN_SOLVE, reflected(field, at, light), sources, AT.outgoing);
}

/** The first bounce, and the later ones that rays find. */
function bouncedOn(dispatch: CpuDispatch, job: Job, seed: number): Colors {
  const { field, solve } = dispatch;
  const volley = { count: bounceRaysFor(dispatch, job), seed, balls: holeOf(field, job) };
  const { light } = castRays(field, field.faceAt(job.at), volley, (face) =>
    field.colors(face, field.word(face, AT.marks) >>> SOLVE_SHIFT === solve ? WITHIN_SOLVE : AT.outgoing),
  );
  return field.colors(job.at, AT.firstBounce).map((first, source) => add(first, light[source]));
}

export const CPU_KERNELS: Record<Kernel, CpuKernel> = {
  moveFaces,
  castAtLamps({ field, plan }, { at, extras: [run] }) {
    const { nodes } = field.window.held.emitters;
    const clusters = plan.clusters.slice(run >>> 6, (run >>> 6) + (run & 63)).map((number) => nodes[number]!);
    const face = field.faceAt(at);
    const quarters = (isProbe(face) ? [0] : [0, 1, 2, 3]).map((each) => lampsOnQuarter(field, face, each, clusters));
    field.setColors(at, AT.quarters, quarters);
    field.setColors(at, AT.direct + 2, [scale(quarters.reduce(add), 1 / quarters.length)]);
    const [a, b = 0, c = 0, d = 0] = quarters.map(sumOf);
    field.setLean(at, face, 2, [(b + d - a - c) / 4, (c + d - a - b) / 4], a + b + c + d);
  },
  castPilots({ field }, { at }) {
    const { transmittance, counts } = castRays(field, field.faceAt(at), {
      count: constants.PILOT_RAYS,
      seed: constants.PILOT_SEED,
    });
    field.setMarks(at, PILOTS_MASK, Math.floor((sumOf(transmittance) / 3) * counts + 0.99));
  },
  castScouts({ field, rays }, { at, isSheltered }) {
    const count = isSheltered && field.marks(at, PILOTS_MASK) < constants.SCOUTING_PILOTS ? rays : 0;
    const takes = (face: number): Colors => {
      const pilots = field.marks(face, PILOTS_MASK);
      return [BLACK, scale([1, 1, 1], pilots >= casting.LEAST_SPOT_PILOTS ? pilots : 0), BLACK];
    };
    field.setWords(at, AT.foundSpot, [
      castRays(field, field.faceAt(at), { count, seed: constants.SCOUT_SEED }, takes).spot,
    ]);
  },
  castAtSun({ field, plan: { towardsSun } }, { at }) {
    const face = field.faceAt(at);
    const facing = dot(face.normal, towardsSun);
    const rays = facing <= 0 ? 0 : isOpen(field, at) ? constants.OPEN_SUN_RAYS : constants.SUN_RAYS;
    const { transmittance, moment } = meanOf(
      evenPoints(face, rays, constants.SUN_SEED).map((along) => ({
        ...gatherSky(field, face.cell, pointWithin(face, along[0], along[1]), towardsSun),
        along,
      })),
    );
    field.setLean(at, face, 1, moment, sumOf(transmittance));
    field.setColors(at, AT.direct + 1, [scale(transmittance, facing)]);
  },
  castAtSky(dispatch, job) {
    const [{ field, rays }, { at }] = [dispatch, job];
    const [face, pilots] = [field.faceAt(at), marksAround(field, at, PILOTS_MASK)];
    const isSeeking = job.isSheltered && pilots < constants.GLIMPSING_PILOTS;
    field.setWords(at, AT.skySpot, [isSeeking ? spotAround(field, face) : 0]);
    const balls = holeOf(field, job);
    const count = isSeeking ? seekingRays(rays, pilots, balls.length > 0) : raysFor(dispatch, at);
    const volley = { count, seed: constants.SKY_SEED, balls };
    const { transmittance, moment } = castRays(field, face, volley);
    field.setColors(at, AT.direct, [transmittance]);
    field.setLean(at, face, 0, moment, sumOf(transmittance));
  },
  lookFromProbes({ field }, { at }) {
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
    field.setWords(at, AT.quarters + 1, sights);
  },
  // It only writes texels.
  showDirect() {},
  bounceOnce(dispatch, job) {
    const [{ field, seed, solve }, { at, sources }] = [dispatch, job];
    const isAgain = seed === constants.SPOTLIT_SEED;
    if (isAgain && marksAround(field, at, IS_SPOTLIT) / IS_SPOTLIT < constants.SPOTLIT_FACES) return;
    const balls = holeOf(field, job);
    if (isAgain) {
      const patch = ballOf(field, spotAround(field, field.faceAt(at)), spots.SUN_SPOT_RADIUS, field.faceAt(at));
      if (!patch || !job.isSheltered) return;
      balls.push(patch);
    }
    const takes = (face: number, point: Vec3): Colors => {
      const leaned = field.leanedAt(face, point);
      return reflected(field, face, field.colors(face, AT.direct)).map((color, source) => scale(color, leaned[source]));
    };
    const volley = { count: bounceRaysFor(dispatch, job), seed, balls };
    const { light, squares, spot } = castRays(field, field.faceAt(at), volley, takes);
    field.setSources(at, AT.firstBounce, light, isAgain ? sources & ~LAMPS : sources);
    passOn(field, job, field.colors(at, AT.firstBounce));
    if (isAgain) return;
    const allowed = constants.SPOTLIT_NOISE * (daylightOf(light) + daylightOf(field.colors(at, AT.direct)));
    const isSpotlit = squares > allowed ** 2 && !isOpen(field, at);
    field.setWords(at, AT.foundSpot, [isSpotlit ? spot : 0]);
    field.setMarks(at, ~(PILOTS_MASK | IS_GATHERED), (isSpotlit ? IS_SPOTLIT : 0) | (solve << SOLVE_SHIFT));
  },
  sweep(dispatch, job) {
    passOn(dispatch.field, job, bouncedOn(dispatch, job, dispatch.seed));
  },
  gather(dispatch, job) {
    const [{ field }, { at, sources }] = [dispatch, job];
    const light = bouncedOn(dispatch, job, constants.GATHER_SEED);
    field.setSources(at, AT.bounced, light, sources);
    field.setSources(at, AT.outgoing, reflected(field, at, light), sources);
    field.setMarks(at, IS_GATHERED, IS_GATHERED);
  },
  blur,
  ease,
  castAtLights,
  bounceLights,
  blurLights,
};

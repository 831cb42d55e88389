// A bolt as users describe it, and the same checked and measured, as the kernel and its twin take it.
import { checkArray, checkInteger, checkNumber, checkPoint, checkPositive } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { hash } from '../core/hash.js';
import { modulo } from '../core/scalar.js';
import { cross, distance, length, normalize, scale, subtract, type Vec3 } from '../core/vector.js';

export interface Bolt {
  /** Two coordinates for a 2D bolt, three for 3D. */
  readonly from: readonly number[];
  readonly to: readonly number[];
  /** Any integer. Default 0. */
  readonly seed?: number;
  /** The first midpoint moves up to half of this sideways, and each later one half as far. The default looks natural. */
  readonly displacement?: number;
  /** Halving stops when the displacement is below this. Default: a 128th of it, which gives 256 segments. */
  readonly detail?: number;
  /** From 0, a bare trunk (the default), to 1. */
  readonly branching?: number;
  /** The trunk's width, in the units of the `Lines` that draw it. Default 2. */
  readonly width?: number;
  readonly color?: Color;
  /** Multiplies the colour. Default 1. */
  readonly intensity?: number;
  /** Multiplies the branches' colour besides. Default 1. */
  readonly branchIntensity?: number;
  /** How far down the bolt has grown, from 0 to 1 (the default). */
  readonly growth?: number;
  /** The share of its length over which it emerges, as from a cloud. Default 0. */
  readonly fadeIn?: number;
  /** Advance it to make the bolt writhe: each whole step is a new shape. Default 0. */
  readonly phase?: number;
}

const BOLT_FIELDS: Fields<Bolt> = {
  from: 'other',
  to: 'other',
  seed: 'number',
  displacement: 'number',
  detail: 'number',
  branching: 'number',
  width: 'number',
  color: 'other',
  intensity: 'number',
  branchIntensity: 'number',
  growth: 'number',
  fadeIn: 'number',
  phase: 'number',
};

export const checkBoltFields = (name: string, bolt: Bolt): Bolt => checkFields(name, bolt, BOLT_FIELDS);

/** A strand of rank r is about 2^-r as long as the trunk, which has rank 0. */
export const MAX_RANK = 5;
/** The most that one dispatch can make. A device's storage limit may allow fewer. */
export const MAX_SEGMENTS = 4_000_000;
export const LIGHTNING_COLOR = [0.66, 0.58, 1] as const;
/** At full branching, how many children a strand has that are 1, 2, … ranks below it. */
const FULL_FORKS = [2.9, 4.4, 5.4, 6, 6];
/** A direction that few bolts share. The frame across a bolt turns smoothly unless the bolt points along it. */
const OBLIQUE = [0.36, 0.48, 0.8];

export interface ResolvedBolt {
  readonly from: Vec3;
  readonly to: Vec3;
  /** Unit vectors across the bolt. `v` is zero in 2D, and both are for equal ends. */
  readonly u: Vec3;
  readonly v: Vec3;
  readonly key: number;
  readonly displacement: number;
  /** How many times the trunk is halved. */
  readonly depth: number;
  readonly forks: readonly number[];
  readonly width: number;
  readonly color: Vec3;
  readonly branchIntensity: number;
  readonly growth: number;
  readonly fadeIn: number;
  /** Fixed point, with 16 bits of fraction. */
  readonly phase: number;
  readonly segmentCount: number;
}

/** The displacement at which neighbouring segments turn by about 16°, as in real lightning. */
export function naturalDisplacement({ from, to }: Bolt): number {
  return (from?.length === 2 ? 0.42 : 0.27) * distance(checkPoint('from', from), checkPoint('to', to));
}

export const strandSegments = (depth: number, rank: number): number => 2 ** Math.max(depth - rank, 0);

/** By rank: the sum of `own` over a strand and all its descendants. */
export function treeTotals(forks: readonly number[], own: (rank: number) => number): number[] {
  const totals = Array<number>(MAX_RANK + 1);
  for (let rank = MAX_RANK; rank >= 0; rank--) {
    totals[rank] = own(rank);
    for (let drop = 1; rank + drop <= MAX_RANK; drop++) totals[rank] += forks[drop - 1] * totals[rank + drop];
  }
  return totals;
}

const countSegments = (forks: readonly number[], depth: number): number =>
  treeTotals(forks, (rank) => strandSegments(depth, rank))[0];

function frameAcross(axis: Vec3, is2D: boolean): { u: Vec3; v: Vec3 } {
  if (is2D) return { u: [-axis[1], axis[0], 0], v: [0, 0, 0] };
  const side = cross(axis, OBLIQUE);
  const u = normalize(length(side) > 1e-6 ? side : cross(axis, [1, 0, 0]));
  return { u, v: cross(axis, u) };
}

function resolveBolt(name: string, bolt: Bolt): ResolvedBolt {
  const [from, to] = [checkPoint(`${name}.from`, checkBoltFields(name, bolt).from), checkPoint(`${name}.to`, bolt.to)];
  if (bolt.from.length !== bolt.to.length)
    throw invalidArgument(`${name}.to`, bolt.to, `${bolt.from.length} numbers, like from`);
  const span = subtract(to, from);
  const displacement = checkNumber(`${name}.displacement`, bolt.displacement ?? naturalDisplacement(bolt), 0, 1e9);
  const detail = checkPositive(`${name}.detail`, bolt.detail ?? (displacement / 128 || 1));
  let depth = 0;
  for (let remaining = displacement; remaining >= detail && depth <= 64; remaining /= 2) depth++;
  const branching = checkNumber(`${name}.branching`, bolt.branching ?? 0, 0, 1);
  const forks = FULL_FORKS.map((full, index) => (index === 3 ? Math.ceil : Math.round)(full * branching));
  const seed = checkInteger(`${name}.seed`, bolt.seed ?? 0);
  return {
    from,
    to,
    ...frameAcross(normalize(span), bolt.from.length === 2),
    key: hash(seed ^ hash(Math.floor(seed / 2 ** 32) + 1)),
    displacement,
    depth,
    forks,
    width: checkNumber(`${name}.width`, bolt.width ?? 2, 0, 1e6),
    color: scale(
      checkColor(`${name}.color`, bolt.color ?? LIGHTNING_COLOR),
      checkNumber(`${name}.intensity`, bolt.intensity ?? 1, 0, 1e6),
    ),
    branchIntensity: checkNumber(`${name}.branchIntensity`, bolt.branchIntensity ?? 1, 0, 1e6),
    growth: checkNumber(`${name}.growth`, bolt.growth ?? 1, 0, 1),
    fadeIn: checkNumber(`${name}.fadeIn`, bolt.fadeIn ?? 0, 0, 1),
    phase: Math.floor(modulo(checkNumber(`${name}.phase`, bolt.phase ?? 0), 65536) * 65536),
    segmentCount: countSegments(forks, depth),
  };
}

/** Checks a list of bolts, and says what would fit if they have more than `maxSegments`. */
export function resolveBolts(list: readonly Bolt[], maxSegments: number): ResolvedBolt[] {
  const bolts = checkArray('bolts', list).map((bolt, index) => resolveBolt(`bolts[${index}]`, bolt));
  const total = bolts.reduce((sum, bolt) => sum + bolt.segmentCount, 0);
  if (total <= maxSegments) return bolts;
  let room = maxSegments;
  const fitting = bolts.findIndex((bolt) => (room -= bolt.segmentCount) < 0);
  const fitsWithout = (halvings: number): boolean =>
    bolts.reduce((sum, { forks, depth }) => sum + countSegments(forks, depth - halvings), 0) <= maxSegments;
  let halvings = 1;
  while (halvings < 40 && !fitsWithout(halvings)) halvings++;
  const coarser = halvings < 40 ? `; all would fit with a detail ${2 ** halvings} times as large` : '';
  throw new FulgurError(
    'limit-exceeded',
    `The bolts have ${total} segments, but maxSegments is ${maxSegments}. The first ${fitting} would fit${coarser}.`,
  );
}

// The twin of wgsl/bolts: the plain recursion.
import { MAX_HALF } from '../core/half.js';
import { hashPair } from '../core/hash.js';
import { mix, saturate, smoothstep } from '../core/scalar.js';
import { add, length, lerp, scale, subtract, type Vec3 } from '../core/vector.js';
import { MAX_RANK, MAX_SEGMENTS, resolveBolts, type Bolt, type ResolvedBolt } from './bolt.js';

export interface BoltSegment {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly fromWidth: number;
  readonly toWidth: number;
  /** Linear red, green and blue. */
  readonly fromColor: Vec3;
  readonly toColor: Vec3;
  /** The index of its bolt in the list. */
  readonly bolt: number;
}

interface Strand {
  readonly start: Vec3;
  readonly end: Vec3;
  readonly u: Vec3;
  readonly v: Vec3;
  readonly key: number;
  readonly rank: number;
  readonly depth: number;
  readonly displacement: number;
  /** Width and the root of brightness relative to the trunk, and the growth at which the point appears. */
  readonly startLook: Vec3;
  readonly endLook: Vec3;
}

export const FORK_LEVELS = 6;

const signedPair = (bits: number): number[] => [(bits & 0xffff) / 32767.5 - 1, (bits >>> 16) / 32767.5 - 1];

function wander(key: number, level: number, phase: number): number[] {
  const time = (phase << (level >> 1)) >>> 0;
  const blend = smoothstep(0, 65536, time & 0xffff);
  const [now, next] = [signedPair(hashPair(key, time >>> 16)), signedPair(hashPair(key, (time + 65536) >>> 16))];
  const [x, y] = [mix(now[0], next[0], blend), mix(now[1], next[1], blend)];
  const kink = x * x + y * y - x * x * y * y;
  return [kink * x * Math.sqrt(1 - 0.5 * y * y), kink * y * Math.sqrt(1 - 0.5 * x * x)];
}

function midpoint(
  { u, v, key, depth, displacement }: Strand,
  phase: number,
  node: number,
  level: number,
  a: Vec3,
  b: Vec3,
): Vec3 {
  const reach = level < depth ? displacement / (2 << level) : 0;
  const offset = wander((key + Math.imul(node, 0x85ebca6b)) >>> 0, level, phase);
  const along = (axis: number): number =>
    0.5 * (a[axis] + b[axis]) + (u[axis] * offset[0] + v[axis] * offset[1]) * reach;
  return [along(0), along(1), along(2)];
}

/** The strand's points after `levels` halvings. */
function subdivide(strand: Strand, phase: number, levels: number): Vec3[] {
  const points = [strand.start];
  const halve = (node: number, level: number, a: Vec3, b: Vec3): void => {
    if (level === levels) {
      points.push(b);
      return;
    }
    const middle = midpoint(strand, phase, node, level, a, b);
    halve(2 * node, level + 1, a, middle);
    halve(2 * node + 1, level + 1, middle, b);
  };
  halve(1, 0, strand.start, strand.end);
  return points;
}

function branchOf(parent: Strand, forkPoints: readonly Vec3[], drop: number, index: number, count: number): Strand {
  const key = hashPair(parent.key, drop * 64 + index);
  const usable = 61 - (60 >> drop);
  const place = 2 + Math.floor((index * usable + ((hashPair(key, 0) >>> 8) % usable)) / count);
  const start = forkPoints[place];

  const size = signedPair(hashPair(key, 1)).map((value) => 0.5 + 0.5 * value);
  const turn = signedPair(hashPair(key, 2)).map((value, axis) => (axis === 1 && length(parent.v) === 0 ? 0 : value));
  const side = turn.map((value) => value / Math.hypot(...turn));
  const spread = 0.35 + 0.75 * size[1];
  const straighten = 1 / Math.sqrt(1 + spread * spread);
  const span = subtract(parent.end, parent.start);
  const outward = add(scale(parent.u, side[0]), scale(parent.v, side[1]));
  const shrink = (0.6 + 0.6 * size[0]) / (1 << drop);

  const look = lerp(parent.startLook, parent.endLook, place / 64);
  const strength = (0.45 + 0.4 * size[0]) / Math.sqrt(drop);
  const startLook = [
    look[0] * (0.36 + 0.45 * strength),
    look[1] * strength * (parent.rank === 0 ? 0.55 : 1.15),
    look[2],
  ];
  return {
    start,
    end: add(start, scale(add(span, scale(outward, length(span) * spread)), straighten * shrink)),
    u: scale(subtract(outward, scale(span, spread / Math.max(length(span), 1e-20))), straighten),
    v: subtract(scale(parent.v, side[0]), scale(parent.u, side[1])),
    key,
    rank: parent.rank + drop,
    depth: Math.max(parent.depth - drop, 0),
    displacement: parent.displacement * shrink * 1.15,
    startLook,
    endLook: [startLook[0] * 0.4, startLook[1] * 0.24, look[2] + (parent.endLook[2] - parent.startLook[2]) * shrink],
  };
}

export interface Knot {
  readonly width: number;
  readonly color: Vec3;
}

export function knotAt(bolt: ResolvedBolt, strand: Strand, along: number): Knot {
  const look = lerp(strand.startLook, strand.endLook, along);
  const grown = bolt.growth >= 1 ? 1 : saturate((bolt.growth - look[2]) * 64);
  const emerged = saturate((look[2] + 1e-6) / (bolt.fadeIn + 1e-6));
  const brightness = look[1] ** 2 * emerged ** 3 * (strand.rank === 0 ? 1 : bolt.branchIntensity);
  return {
    width: bolt.width * look[0] * grown,
    color: bolt.color.map((value) => Math.min(value * brightness, MAX_HALF)),
  };
}

/** A trunk or a branch, as a row of points. */
export interface StrandPath {
  readonly strand: Strand;
  readonly points: readonly Vec3[];
}

function addStrand(paths: StrandPath[], bolt: ResolvedBolt, strand: Strand): void {
  paths.push({ strand, points: subdivide(strand, bolt.phase, strand.depth) });
  let forkPoints: Vec3[] | undefined;
  for (let drop = 1; strand.rank + drop <= MAX_RANK; drop++) {
    for (let index = 0; index < bolt.forks[drop - 1]; index++) {
      forkPoints ??= subdivide(strand, bolt.phase, FORK_LEVELS);
      addStrand(paths, bolt, branchOf(strand, forkPoints, drop, index, bolt.forks[drop - 1]));
    }
  }
}

/** Equal for bolts that have the same paths, whatever their widths, colours and growth. */
export const shapeKey = ({ from, to, v, key, depth, displacement, forks, phase }: ResolvedBolt): string =>
  [from, to, v, key, depth, displacement, forks, phase].join();

/** The trunk first. */
export function pathsOf(bolt: ResolvedBolt): StrandPath[] {
  const { from, to, u, v, key, depth, displacement } = bolt;
  const paths: StrandPath[] = [];
  addStrand(paths, bolt, {
    start: from,
    end: to,
    u,
    v,
    key,
    rank: 0,
    depth,
    displacement,
    startLook: [1, 1, 0],
    endLook: [0.8, 1, 1],
  });
  return paths;
}

/** The segments that `Bolts` makes of the same list, in the same order. */
export function subdivideBolts(list: readonly Bolt[]): BoltSegment[] {
  const segments: BoltSegment[] = [];
  resolveBolts(list, MAX_SEGMENTS).forEach((bolt, boltIndex) => {
    for (const { strand, points } of pathsOf(bolt)) {
      let before = knotAt(bolt, strand, 0);
      for (let index = 1; index < points.length; index++) {
        const knot = knotAt(bolt, strand, index / (points.length - 1));
        segments.push({
          from: points[index - 1],
          to: points[index],
          fromWidth: before.width,
          toWidth: knot.width,
          fromColor: before.color,
          toColor: knot.color,
          bolt: boltIndex,
        });
        before = knot;
      }
    }
  });
  return segments;
}

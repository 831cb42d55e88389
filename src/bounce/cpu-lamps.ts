// The twin of wgsl/bounce/lamps.wgsl and box_light.wgsl. The twin draws no pixels, so it sets no sharp lamps apart.
import { constants as boxes } from '../../wgsl/bounce/box_light.wgsl';
import { constants } from '../../wgsl/bounce/lamps.wgsl';
import { hash, hashPair, hashToUnit } from '../core/hash.js';
import { clamp, saturate } from '../core/scalar.js';
import { add, cross, dot, length, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import { traceLight } from '../grid/cpu-trace.js';
import { evenPoint, pointOn, type CpuField, type Face } from './cpu-field.js';
import type { Emitter, LampNode } from './emitter-tree.js';

const MIDDLE = [2 ** 31, 2 ** 31, 2 ** 31, 2 ** 31];
const along = (axis: number, value: number): Vec3 => [0, 0, 0].with(axis % 3, value);

function importanceOf({ low, high, power }: LampNode, point: Vec3, normal: Vec3): number {
  const half = scale(subtract(high, low), 0.5);
  const toMiddle = subtract(add(low, half), point);
  const gap = toMiddle.map((offset, axis) => Math.max(Math.abs(offset) - half[axis], 0));
  const toNearest = dot(gap, gap) + constants.LEAST_SQUARED_GAP;
  const squared = Math.sqrt(toNearest * Math.max(dot(toMiddle, toMiddle), dot(half, half)));
  return (power * saturate((dot(half, normal.map(Math.abs)) + dot(toMiddle, normal)) / Math.sqrt(squared))) / squared;
}

function formFactor(corner: Vec3, u: Vec3, v: Vec3, normal: Vec3): number {
  const middle = add(corner, scale(add(u, v), 0.5));
  const squared = dot(middle, middle);
  if (squared > boxes.POINT_LIKE * dot(add(u, v), add(u, v)))
    return (Math.abs(dot(cross(u, v), middle)) * dot(normal, middle)) / (Math.PI * squared ** 2);
  const corners = [corner, add(corner, u), add(corner, add(u, v)), add(corner, v)];
  const terms = corners.map((start, at) => {
    const across = cross(start, corners[(at + 1) % 4]);
    const sine = length(across) + 1e-12;
    return (Math.atan2(sine, dot(start, corners[(at + 1) % 4])) * dot(across, normal)) / sine;
  });
  return Math.abs(terms.reduce((sum, term) => sum + term)) / (2 * Math.PI);
}

function lightFrom(field: CpuField, emitter: Emitter, { cell, normal }: Face, point: Vec3, random: Vec3): Vec3 {
  const [low, high] = [emitter.low, emitter.high].map((corner) =>
    subtract(subtract(corner, add(field.window.box.origin, cell)), point),
  );
  const first = low.map((value, axis) => (normal[axis] > 0 ? Math.max(value, 0) : value));
  const size = high.map((value, axis) => Math.max((normal[axis] < 0 ? Math.min(value, 0) : value) - first[axis], 0));
  const planes = high.map((value, axis) => (value < 0 ? value : low[axis]));
  const edge = (axis: number, share = 1): Vec3 => along(axis, share * size[axis % 3]);
  const factors = planes.map((plane, axis) => {
    const shows = (emitter.sides >> (2 * axis + Number(high[axis] < 0))) & 1 && (low[axis] > 0 || high[axis] < 0);
    return shows && plane * normal[axis] >= 0
      ? formFactor(first.with(axis, plane), edge(axis + 1), edge(axis + 2), normal)
      : 0;
  });
  const total = factors[0] + factors[1] + factors[2];
  if (total <= 0) return [0, 0, 0];
  const axis = Number(random[0] * total >= factors[0]) + Number(random[0] * total >= factors[0] + factors[1]);
  const end = add(first.with(axis, planes[axis]), add(edge(axis + 1, random[1]), edge(axis + 2, random[2])));
  const hit = field.trace(cell, point, scale(end, 1 / length(end)), length(end) - constants.LAMP_GAP);
  return multiply(scale(emitter.radiance, total), traceLight(hit));
}

function emitterIn(cluster: LampNode, point: Vec3, normal: Vec3, random: number): { emitter: Emitter; chance: number } {
  let [node, wanted, chance] = [cluster, random, 1];
  while (!node.emitter) {
    const [ofLeft, ofRight] = node.halves.map((half) => importanceOf(half, point, normal) + 1e-30);
    const leftShare = clamp(ofLeft / (ofLeft + ofRight), constants.LEAST_HALF_SHARE, 1 - constants.LEAST_HALF_SHARE);
    const isRight = wanted >= leftShare;
    const share = isRight ? 1 - leftShare : leftShare;
    wanted = (wanted - (isRight ? leftShare : 0)) / share;
    chance *= share;
    node = node.halves[Number(isRight)];
  }
  return { emitter: node.emitter, chance };
}

export function lampsOnQuarter(field: CpuField, face: Face, quarter: number, clusters: readonly LampNode[]): Vec3 {
  const within = (u: number, v: number): Vec3 => pointOn(face, [((quarter & 1) + u) / 2, ((quarter >> 1) + v) / 2]);
  const middle = add(add(field.window.box.origin, face.cell), within(0.5, 0.5));
  const importances = clusters.map((cluster) => importanceOf(cluster, middle, face.normal));
  const total = importances.reduce((sum, importance) => sum + importance, 1e-30);
  let sum: Vec3 = [0, 0, 0];
  clusters.forEach((cluster, at) => {
    const due = (constants.LAMP_RAYS * importances[at]) / total;
    const [x, y, z] = cluster.low.map((value) => Math.floor(value) & 1023);
    const seed = hashPair(hashPair(face.seed, quarter), x | (y << 10) | (z << 20));
    const chance = Math.min(due / constants.LEAST_LAMP_RAYS, 1);
    const rays = hashToUnit(seed) < chance ? Math.max(Math.round(due), 1) : 0;
    for (let ray = 0; ray < rays; ray++) {
      const [a, b, c, d] = evenPoint(ray, rays, MIDDLE);
      const chosen = emitterIn(cluster, middle, face.normal, (ray + hashToUnit(hash(seed))) / rays);
      const light = lightFrom(field, chosen.emitter, face, rays < 4 ? within(0.5, 0.5) : within(c, d), [
        (c + d) % 1,
        a,
        b,
      ]);
      sum = add(sum, scale(light, 1 / (chance * rays * chosen.chance)));
    }
  });
  return sum;
}

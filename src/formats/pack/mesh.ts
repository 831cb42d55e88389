// Quads as the parts of a block's model.
import { clamp, mix } from '../../core/scalar.js';
import { add, lerp, scale } from '../../core/vector.js';
import { MAX_OVERHANG, type BlockModel } from '../../world/block-model.js';
import { MAX_LEVEL } from '../../world/block.js';
import { alphaOf } from '../../world/picture.js';
import { checkLimit } from '../limits.js';
import { MAX_QUADS, normalOf, type Corner, type Quad } from './quads.js';
import { extentOf, TICK_SECONDS } from './sprites.js';

const MAX_PARTS = 64;
/** In blocks. The game draws an overlay in the very plane of the face under it, where two parts would flicker. */
const LAYER_GAP = 1 / 1024;
const UP = [0, 1, 0];

/** In texels. Filtering wraps around, and would show a plant's foot as a line over its head. */
const CUTOUT_MARGIN = 0.25;

/** Sutherland and Hodgman's step: keeps what has a distance of 0 or more. */
function clip(polygon: readonly Corner[], distanceOf: (corner: Corner) => number): readonly Corner[] {
  return polygon.flatMap((corner, at) => {
    const next = polygon[(at + 1) % polygon.length];
    const [here, there] = [distanceOf(corner), distanceOf(next)];
    const own = here >= 0 ? [corner] : [];
    if (here * there >= 0) return own;
    const share = here / (here - there);
    const uv = corner.uv.map((value, axis) => mix(value, next.uv[axis], share));
    return [...own, { position: lerp(corner.position, next.position, share), uv }];
  });
}

/** The part of a quad that lies in the room of a model, without a cut-out's clear margins. */
function trimmed({ corners, sprite }: Quad): readonly Corner[] {
  let polygon = corners;
  for (const axis of [0, 1, 2]) {
    polygon = clip(polygon, ({ position }) => position[axis] + MAX_OVERHANG);
    polygon = clip(polygon, ({ position }) => 1 + MAX_OVERHANG - position[axis]);
  }
  const repeats = corners.some(({ uv }) => uv.some((value) => value < 0 || value > 1));
  if (repeats || alphaOf(sprite.frames[0]).kind !== 'cutout') return polygon;
  const { min, max } = extentOf(sprite);
  for (const axis of [0, 1]) {
    polygon = clip(polygon, ({ uv }) => uv[axis] - min[axis]);
    polygon = clip(polygon, ({ uv }) => max[axis] - uv[axis]);
  }
  const margin = CUTOUT_MARGIN / sprite.frames[0].width;
  return polygon.map(({ position, uv }) => ({ position, uv: uv.map((value) => clamp(value, margin, 1 - margin)) }));
}

/** Lifts each quad that has the place and the side of an earlier one. */
function separated(quads: readonly Quad[]): Quad[] {
  const counts = new Map<string, number>();
  return quads.map((quad) => {
    const normal = normalOf(quad);
    const key = [...quad.corners.map(({ position }) => position.join()).sort(), normal.map(Math.sign)].join();
    const below = counts.get(key) ?? 0;
    counts.set(key, below + 1);
    const lift = scale(normal, below * LAYER_GAP);
    return { ...quad, corners: quad.corners.map(({ position, uv }) => ({ position: add(position, lift), uv })) };
  });
}

function partOf(quads: readonly Quad[]): BlockModel {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (const quad of quads) {
    const [first, polygon] = [positions.length / 3, trimmed(quad)];
    if (polygon.length < 3) continue;
    for (const [at, { position, uv }] of polygon.entries()) {
      positions.push(...position.map((value) => clamp(value, -MAX_OVERHANG, 1 + MAX_OVERHANG)));
      normals.push(...(quad.isShaded ? normalOf(quad) : UP));
      uvs.push(...uv);
      if (at >= 2) indices.push(first, first + at - 1, first + at);
    }
  }
  const [{ sprite, isTinted, emission }] = quads;
  const { frames, ticks } = sprite;
  return {
    positions,
    normals,
    uvs,
    indices,
    texture: frames[0],
    doubleSided: false,
    tinted: isTinted,
    ...(frames.length > 1 && { animation: { frames, seconds: ticks * TICK_SECONDS } }),
    ...(emission > 0 && { glow: emission / MAX_LEVEL }),
  };
}

/** One part for each texture, tint and glow. None if nothing lies near the cell. */
export function bakeMesh(quads: readonly Quad[]): BlockModel[] {
  const groups: Quad[][] = [];
  for (const quad of separated(quads)) {
    const group = groups.find(
      ([{ sprite, isTinted, emission }]) =>
        sprite === quad.sprite && isTinted === quad.isTinted && emission === quad.emission,
    );
    if (group) group.push(quad);
    else checkLimit('or more textures', groups.push([quad]), MAX_PARTS, 'A model');
  }
  const parts = groups.map(partOf).filter(({ indices }) => indices.length > 0);
  const triangles = parts.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  checkLimit('triangles', triangles, 2 * MAX_QUADS, 'A model');
  return parts;
}

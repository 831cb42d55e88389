// The twin of wgsl/lights2d: every area and every lamp, summed at a point.
import { checkFields } from '../core/fields.js';
import { MAX_HALF } from '../core/half.js';
import { clamp, mix, saturate, smoothstep } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { Pixels } from '../world/picture.js';
import { SceneGatherer, type Area2D, type Lamp2D, type Lights2DState, type Scene2D } from './scene.js';
import { LightTextures } from './textures.js';
import { WALL_DARK_DEPTH, WALL_LIT_DEPTH } from './walls.js';

function areaShare({ low, high }: Area2D, blend: number, x: number, y: number): number {
  const ramp = (offset: number): number => smoothstep(-0.5, 0.5, offset / blend);
  return (ramp(x - low[0]) - ramp(x - high[0])) * (ramp(y - low[1]) - ramp(y - high[1]));
}

function heightOver(edges: readonly number[], at: number, x: number, y: number): number {
  const alongX = edges[at + 2] - edges[at];
  const alongY = edges[at + 3] - edges[at + 1];
  return (alongX * (edges[at + 1] - y) - alongY * (edges[at] - x)) / (Math.abs(alongX) + Math.abs(alongY));
}

function coveredBy(edges: readonly number[], at: number, x: number, y: number, { bulb, softness }: Lamp2D): number {
  const fromX = edges[at] - x;
  const fromY = edges[at + 1] - y;
  const toX = edges[at + 2] - x;
  const toY = edges[at + 3] - y;
  const bulbX = bulb[0] - x;
  const bulbY = bulb[1] - y;
  const away = Math.max(Math.sqrt(bulbX * bulbX + bulbY * bulbY), 1e-3);
  const fromDepth = (fromX * bulbX + fromY * bulbY) / (away * away);
  const toDepth = (toX * bulbX + toY * bulbY) / (away * away);
  if (Math.max(fromDepth, toDepth) <= 0 || Math.min(fromDepth, toDepth) >= 1) return 0;
  const fromSide = (fromY * bulbX - fromX * bulbY) / away;
  const toSide = (toY * bulbX - toX * bulbY) / away;
  const slope = (toSide - fromSide) / (Math.abs(toDepth - fromDepth) < 1e-9 ? 1 : toDepth - fromDepth);
  const faces = heightOver(edges, at, x, y) > 0;
  const covered = (depth: number, side: number, behind: boolean): number => {
    const held = clamp(depth, 1e-9, 1);
    return depth <= 0 ? Number(behind) : smoothstep(-1, 1, (side + (held - depth) * slope) / (held * softness));
  };
  return covered(fromDepth, fromSide, faces) - covered(toDepth, toSide, !faces);
}

function depthBehind(
  { edges, tileSide }: Scene2D,
  at: number,
  x: number,
  y: number,
  { bulb, softness }: Lamp2D,
): number {
  const gapTo = (value: number, a: number, b: number): number => value - clamp(value, Math.min(a, b), Math.max(a, b));
  const gap = Math.hypot(gapTo(x, edges[at], edges[at + 2]), gapTo(y, edges[at + 1], edges[at + 3]));
  return gap / tileSide + WALL_DARK_DEPTH * saturate(1 - heightOver(edges, at, bulb[0], bulb[1]) / softness);
}

function visibility(scene: Scene2D, lamp: Lamp2D, x: number, y: number): number {
  const [first, end] = [4 * lamp.firstEdge, 4 * (lamp.firstEdge + lamp.edgeCount)];
  let hidden = 0;
  let inside = 0;
  for (let at = first; at < end && hidden < 1; at += 4) {
    const covered = coveredBy(scene.edges, at, x, y, lamp);
    hidden += Math.max(covered, 0);
    inside -= covered;
  }
  if (hidden >= 1 || inside <= 0.5) return saturate(1 - hidden);
  let depth = WALL_DARK_DEPTH;
  for (let at = first; at < end; at += 4) depth = Math.min(depth, depthBehind(scene, at, x, y, lamp));
  return (1 - hidden) * (1 - smoothstep(WALL_LIT_DEPTH, WALL_DARK_DEPTH, depth));
}

function textureAt(
  texels: Uint32Array,
  { textureStart, textureSize }: Lamp2D,
  unit: readonly number[],
  channel: number,
): number {
  const size = [textureSize & 0xffff, textureSize >>> 16];
  const [x, y] = unit.map((value, axis) => (0.5 * value + 0.5) * size[axis] - 0.5);
  const texelAt = (column: number, row: number): number =>
    ((texels[textureStart + clamp(column, 0, size[0] - 1) + size[0] * clamp(row, 0, size[1] - 1)] >> (10 * channel)) &
      1023) /
    1023;
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const along = (row: number): number => mix(texelAt(left, row), texelAt(left + 1, row), x - left);
  return mix(along(top), along(top + 1), y - top);
}

function shine(scene: Scene2D, lamp: Lamp2D, texels: Uint32Array, x: number, y: number, sum: number[]): void {
  const offsetX = x - lamp.centre[0];
  const offsetY = y - lamp.centre[1];
  const squared = offsetX * offsetX + offsetY * offsetY;
  if (squared >= lamp.radius * lamp.radius) return;
  const { direction, cone } = lamp;
  const ahead = offsetX * direction[0] + offsetY * direction[1];
  const strength =
    (1 - Math.sqrt(squared) / lamp.radius) ** lamp.falloff *
    smoothstep(cone[1], cone[0], ahead / Math.max(Math.sqrt(squared), 1)) *
    visibility(scene, lamp, x, y);
  for (let channel = 0; channel < 3; channel++) {
    const unit = lamp.textureSize !== 0 && [
      ahead / lamp.radius,
      (offsetY * direction[0] - offsetX * direction[1]) / lamp.radius,
    ];
    sum[channel] += lamp.color[channel] * strength * (unit ? textureAt(texels, lamp, unit, channel) : 1);
  }
}

/** The twin of `Lights2D`: the same light with no GPU, by a plain sum. */
export class CpuLights2D {
  readonly #textures: LightTextures;
  readonly #gatherer: SceneGatherer;
  readonly #culls: boolean;
  #scene!: Scene2D;

  /** With `culls` false it skips the spatial hash too, and takes every light and wall of the map. */
  constructor(state: Lights2DState, options: { textures?: Readonly<Record<string, Pixels>>; culls?: boolean } = {}) {
    const { textures, culls = true } = checkFields('options', options, { textures: 'other', culls: 'boolean' });
    this.#textures = new LightTextures(textures);
    this.#gatherer = new SceneGatherer(this.#textures);
    this.#culls = culls;
    this.set(state);
  }

  set(state: Lights2DState): void {
    this.#scene = this.#gatherer.gather(state, 1, this.#culls);
  }

  /** The linear light at a point of the view, in pixels from its top left corner. A pixel's centre is at + 0.5. */
  sumLight(x: number, y: number): Vec3 {
    const { ambient, areas, blend, lamps } = this.#scene;
    const sum = [...ambient];
    for (const area of areas) {
      const share = areaShare(area, blend, x, y);
      for (let channel = 0; channel < 3; channel++) sum[channel] += area.ambient[channel] * share;
    }
    for (const lamp of lamps) shine(this.#scene, lamp, this.#textures.texels, x, y, sum);
    return sum.map((value) => clamp(value, 0, MAX_HALF));
  }

  /** Red, green and blue for every pixel of the view, row by row. */
  read(): Float32Array {
    const [width, height] = this.#scene.size;
    const picture = new Float32Array(3 * width * height);
    for (let pixel = 0; pixel < width * height; pixel++)
      picture.set(this.sumLight((pixel % width) + 0.5, Math.floor(pixel / width) + 0.5), 3 * pixel);
    return picture;
  }
}

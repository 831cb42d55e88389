// The twin of wgsl/lights2d: every area and every lamp, summed at a point.
import { MAX_HALF } from '../core/half.js';
import { clamp, mix, saturate, smoothstep } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { Pixels } from '../world/block.js';
import { SceneGatherer, type Area2D, type Lamp2D, type Lights2DState, type Scene2D } from './scene.js';
import { LightTextures } from './textures.js';

function areaShare({ low, high }: Area2D, blend: number, x: number, y: number): number {
  const ramp = (offset: number): number => smoothstep(-0.5, 0.5, offset / blend);
  return (ramp(x - low[0]) - ramp(x - high[0])) * (ramp(y - low[1]) - ramp(y - high[1]));
}

function hiddenBy(edges: readonly number[], at: number, x: number, y: number, { centre, softness }: Lamp2D): number {
  const fromX = edges[at] - x;
  const fromY = edges[at + 1] - y;
  const toX = edges[at + 2] - x;
  const toY = edges[at + 3] - y;
  const outside = ((toX - fromX) * fromY - (toY - fromY) * fromX) / (Math.abs(toX - fromX) + Math.abs(toY - fromY));
  if (outside <= 0) return 0;
  const lampX = centre[0] - x;
  const lampY = centre[1] - y;
  const away = Math.max(Math.sqrt(lampX * lampX + lampY * lampY), 1e-3);
  const fromDepth = (fromX * lampX + fromY * lampY) / (away * away);
  const toDepth = (toX * lampX + toY * lampY) / (away * away);
  if (Math.max(fromDepth, toDepth) <= 1e-6 || Math.min(fromDepth, toDepth) >= 1) return 0;
  const fromSide = (fromY * lampX - fromX * lampY) / away;
  const toSide = (toY * lampX - toX * lampY) / away;
  const slope = (toSide - fromSide) / (Math.abs(toDepth - fromDepth) < 1e-9 ? 1 : toDepth - fromDepth);
  const covered = (depth: number, side: number): number => {
    const held = clamp(depth, 1e-6, 1);
    return smoothstep(-1, 1, (side + (held - depth) * slope) / (held * softness));
  };
  return saturate(covered(fromDepth, fromSide) - covered(toDepth, toSide)) * saturate(outside);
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

function shine(lamp: Lamp2D, edges: readonly number[], texels: Uint32Array, x: number, y: number, sum: number[]): void {
  const offsetX = x - lamp.centre[0];
  const offsetY = y - lamp.centre[1];
  const squared = offsetX * offsetX + offsetY * offsetY;
  if (squared >= lamp.radius * lamp.radius) return;
  const { direction, cone } = lamp;
  const ahead = offsetX * direction[0] + offsetY * direction[1];
  let hidden = 0;
  for (let edge = lamp.firstEdge; edge < lamp.firstEdge + lamp.edgeCount && hidden < 1; edge++)
    hidden += hiddenBy(edges, 4 * edge, x, y, lamp);
  const strength =
    (1 - Math.sqrt(squared) / lamp.radius) ** lamp.falloff *
    smoothstep(cone[1], cone[0], ahead / Math.max(Math.sqrt(squared), 1)) *
    saturate(1 - hidden);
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
  constructor(
    state: Lights2DState,
    { textures, culls = true }: { textures?: Readonly<Record<string, Pixels>>; culls?: boolean } = {},
  ) {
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
    const { ambient, areas, blend, lamps, edges } = this.#scene;
    const sum = [...ambient];
    for (const area of areas) {
      const share = areaShare(area, blend, x, y);
      for (let channel = 0; channel < 3; channel++) sum[channel] += area.ambient[channel] * share;
    }
    for (const lamp of lamps) shine(lamp, edges, this.#textures.texels, x, y, sum);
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

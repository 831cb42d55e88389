// The twin of wgsl/lights2d: every area and every lamp, summed at a point.
import { OCCLUDER_EDGE } from '../../wgsl/lights2d/scene.wgsl';
import { constants } from '../../wgsl/lights2d/shine.wgsl';
import { checkNumber } from '../core/checks.js';
import { srgbToLinear } from '../core/color.js';
import { checkFields } from '../core/fields.js';
import { MAX_HALF } from '../core/half.js';
import { clamp, mix, saturate, smoothstep } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { readStruct } from '../gpu/struct.js';
import { checkPixels, type Pixels } from '../world/picture.js';
import { checkBounce, type Bounce2DOptions } from './bounce-grid.js';
import { CpuBounced } from './cpu-bounced.js';
import { CpuCascades } from './cpu-cascades.js';
import { CpuCells } from './cpu-cells.js';
import { CpuShadows } from './cpu-shadows.js';
import type { Lamp2D } from './lamp-list.js';
import { SceneGatherer, type Area2D, type Lights2DState, type Scene2D } from './scene.js';
import { signedGapTo, type Polygon } from './shapes.js';
import { checkPictureSize } from './surface.js';
import { LightTextures } from './textures.js';
import { unpackGlow } from './tile-cells.js';
import { pointAt, turn } from './view-frame.js';

const FLAT = [0, 0, 1];

function addShare(sum: number[], color: ArrayLike<number>, share: number): void {
  for (let channel = 0; channel < 3; channel++) sum[channel] += color[channel] * share;
}

function areaShare({ low, high }: Area2D, blend: number, x: number, y: number): number {
  const ramp = (offset: number): number => smoothstep(-0.5, 0.5, offset / blend);
  return (ramp(x - low[0]) - ramp(x - high[0])) * (ramp(y - low[1]) - ramp(y - high[1]));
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

const relief = (normal: readonly number[], slantX: number, slantY: number): number =>
  clamp(normal[2] + normal[0] * slantX + normal[1] * slantY, 0, constants.MOST_RELIEF);

function pictureAt({ width, height, data }: Pixels, x: number, y: number): number[] {
  const at = 4 * (clamp(Math.floor(x), 0, width - 1) + width * clamp(Math.floor(y), 0, height - 1));
  return [...data.subarray(at, at + 4)];
}

function normalAt(normals: Pixels, step: readonly number[], x: number, y: number): number[] {
  const stored = pictureAt(normals, x, y);
  const [right, up, out] = stored.map((byte) => (byte - (128 * stored[3]) / 255) / 127);
  const normal = [...turn(step, right, -up), out + 1 - stored[3] / 255];
  const length = Math.max(Math.hypot(...normal), 1e-3);
  return normal.map((value) => value / length);
}

const glowAt = (glow: Pixels, x: number, y: number): number[] =>
  pictureAt(glow, x, y)
    .slice(0, 3)
    .map((byte) => srgbToLinear(byte / 255));

export interface CpuLights2DOptions {
  readonly textures?: Readonly<Record<string, Pixels>>;
  readonly bounce?: boolean | Bounce2DOptions;
  /** False skips the spatial hashes too, and takes every light and occluder of the map. */
  readonly culls?: boolean;
}

/** The twin of `Lights2D`: the same light with no GPU, by a plain sum. Its `normals` and `glow` are bytes. */
export class CpuLights2D {
  readonly #textures: LightTextures;
  readonly #gatherer: SceneGatherer;
  #scene!: Scene2D;
  #lamps!: Lamp2D[];
  #glowing!: { points: Polygon; color: ArrayLike<number> }[];
  #shadows!: CpuShadows;
  #bounced: CpuBounced | undefined;
  #pictures: { normals?: Pixels; glow?: Pixels } = {};

  constructor(state: Lights2DState<Pixels | GPUTexture>, options: CpuLights2DOptions = {}) {
    const { textures, bounce, culls } = checkFields('options', options, {
      textures: 'other',
      bounce: 'other',
      culls: 'boolean',
    });
    this.#textures = new LightTextures(textures);
    this.#gatherer = new SceneGatherer(this.#textures, { bounce: checkBounce(bounce), culls });
    this.set(state);
  }

  set(state: Lights2DState<Pixels | GPUTexture>): void {
    const scene = this.#gatherer.gather(state);
    const [normals, glow] = (['normals', 'glow'] as const).map((name) => {
      const picture = state[name] === undefined ? undefined : checkPixels(name, state[name] as Pixels, Infinity);
      if (picture) checkPictureSize(name, picture, scene.frame.size);
      return picture;
    });
    const all = scene.lamps.read();
    const bytes = new DataView(scene.outlines.edges);
    const edges = Array.from({ length: scene.outlines.edgeStarts.at(-1)! }, (_, at) =>
      readStruct(OCCLUDER_EDGE, bytes, at * OCCLUDER_EDGE.size),
    );
    this.#scene = scene;
    this.#pictures = { normals, glow };
    this.#lamps = all.filter(({ outline }) => outline[1] === 0);
    this.#glowing = scene.outlines.glowing.map(({ outline: { points } }, at) => ({
      points,
      color: all[this.#lamps.length + at].color,
    }));
    this.#shadows = new CpuShadows(scene, state.map.tilesOf(state.layer).solid, edges);
    const cells = scene.bounce && new CpuCells(scene, scene.bounce, glow && ((x, y) => glowAt(glow, x, y)));
    const lampLightAt = (x: number, y: number): number[] => this.#addLamps([0, 0, 0], x, y, FLAT);
    this.#bounced = cells && new CpuBounced(cells, new CpuCascades(cells, lampLightAt).octants);
  }

  /** The linear light at a point of the view, in pixels from its top left corner. A pixel's centre is at + 0.5. */
  sumLight(pictureX: number, pictureY: number): Vec3 {
    const { frame, ambient, areas, blend } = this.#scene;
    const { normals, glow } = this.#pictures;
    const [x, y] = pointAt(frame, checkNumber('x', pictureX), checkNumber('y', pictureY));
    const normal = normals ? normalAt(normals, frame.step, pictureX, pictureY) : FLAT;
    let sum = Array.from(ambient);
    for (const area of areas) addShare(sum, area.ambient, areaShare(area, blend, x, y));
    const ownGlow = glow ? glowAt(glow, pictureX, pictureY) : [0, 0, 0];
    const spriteGlow = Math.max(...ownGlow);
    const tileGlow = this.#shadows.glowWordAt(x, y);
    let glowing = Number(tileGlow !== 0);
    if (glowing) addShare(ownGlow, unpackGlow(tileGlow), 1);
    for (const { points, color } of this.#glowing) {
      const share = saturate(0.5 - signedGapTo({ points }, x, y));
      addShare(ownGlow, color, share);
      glowing += share;
    }
    if (this.#bounced) {
      const lean = (slantX: number, slantY: number): number => relief([normal[0], normal[1], 1], slantX, slantY);
      sum = this.#bounced.bouncedAt([x, y], lean, sum, glowing, spriteGlow);
    }
    addShare(sum, ownGlow, 1);
    return this.#addLamps(sum, x, y, normal).map((value) => clamp(value, 0, MAX_HALF));
  }

  /** Red, green and blue for every pixel of the view, row by row. */
  read(): Float32Array {
    const [width, height] = this.#scene.frame.size;
    const picture = new Float32Array(3 * width * height);
    for (let pixel = 0; pixel < width * height; pixel++)
      picture.set(this.sumLight((pixel % width) + 0.5, Math.floor(pixel / width) + 0.5), 3 * pixel);
    return picture;
  }

  #addLamps(sum: number[], x: number, y: number, normal: readonly number[]): number[] {
    for (const lamp of this.#lamps) this.#shine(sum, lamp, x, y, normal);
    return sum;
  }

  #shine(sum: number[], lamp: Lamp2D, x: number, y: number, normal: readonly number[]): void {
    const offsetX = x - lamp.centre[0];
    const offsetY = y - lamp.centre[1];
    const squared = offsetX * offsetX + offsetY * offsetY;
    if (squared >= lamp.radius * lamp.radius) return;
    const { direction, cone } = lamp;
    const ahead = offsetX * direction[0] + offsetY * direction[1];
    const strength =
      (1 - Math.sqrt(squared) / lamp.radius) ** lamp.falloff *
      smoothstep(cone[1], cone[0], ahead / Math.max(Math.sqrt(squared), 1)) *
      relief(normal, -offsetX / lamp.height, -offsetY / lamp.height);
    if (strength === 0) return;
    const seen = this.#shadows.visibility(lamp, x, y);
    const unit = lamp.textureSize !== 0 && [
      ahead / lamp.radius,
      (offsetY * direction[0] - offsetX * direction[1]) / lamp.radius,
    ];
    for (let channel = 0; channel < 3; channel++) {
      const pattern = unit ? textureAt(this.#textures.texels, lamp, unit, channel) : 1;
      sum[channel] += lamp.color[channel] * strength * seen[channel] * pattern;
    }
  }
}

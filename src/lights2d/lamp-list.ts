// The lamps of a view, written straight into the bytes that the kernels read: there may be tens of thousands.
import { LAMP_2D_WORDS as AT, LAMP_2D } from '../../wgsl/lights2d/scene.wgsl';
import { checkColor, type Color } from '../core/color.js';
import { FulgurError } from '../core/errors.js';
import { hashPair, hashToUnit } from '../core/hash.js';
import { mix, radians, smoothstep } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { reachOf } from './light-set.js';
import type { Outline, Outlines } from './outlines.js';
import type { Rect } from './rect.js';
import { GROUND_MASK, type Light2D } from './schema.js';
import type { LightTextures } from './textures.js';
import type { TileGrid } from './tile-grid.js';
import type { SceneSpace } from './view-frame.js';
import { hangBulb, type Bulb } from './walls.js';

/** The shader's struct, for the twin. */
export interface Lamp2D {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly falloff: number;
  readonly height: number;
  readonly color: Vec3;
  readonly directionX: number;
  readonly directionY: number;
  readonly coneFades: number;
  readonly coneEnds: number;
  readonly textureStart: number;
  readonly textureSize: number;
  readonly bulbX: number;
  readonly bulbY: number;
  readonly softness: number;
  readonly mask: number;
  readonly shadowMask: number;
}

const WORDS = /* @__PURE__ */ (() => LAMP_2D.size / 4)();

/** Pairs of a lamp and an occluder that holds it. */
const MAX_HOSTS = 2 ** 20;
const MAX_KNOWN_COLORS = 4096;
const knownColors = /* @__PURE__ */ new Map<string, Vec3>();

/** Of a colour that has been checked. Many lamps share a few. */
function linearColorOf(color: Color): Vec3 {
  if (typeof color !== 'string') return color;
  if (knownColors.size === MAX_KNOWN_COLORS) knownColors.clear();
  return knownColors.get(color) ?? knownColors.set(color, checkColor('color', color)).get(color)!;
}

function wander(seed: number, rate: number, time: number): number {
  const tick = Math.floor(time * rate);
  const now = hashToUnit(hashPair(seed + rate, tick));
  return mix(now, hashToUnit(hashPair(seed + rate, tick + 1)), smoothstep(0, 1, time * rate - tick));
}

/** From 1 - `amount` to 1. It turns three times a second, with a quicker ripple that is too slight to count as a flash. */
export function flickerAt(amount: number, seed: number, time: number): number {
  return amount === 0 ? 1 : (1 - 0.9 * amount * wander(seed, 3, time)) * (1 - 0.09 * amount * wander(seed, 11, time));
}

export interface LampSurroundings {
  readonly space: SceneSpace;
  readonly solid: TileGrid<true>;
  readonly tileSize: number;
  readonly textures: LightTextures;
}

export class LampList {
  count = 0;
  hasCones = false;
  hasTextures = false;
  hasShadows = false;
  /** Whether any does not light the ground. */
  hasMasks = false;
  /** Whether a bulb is inside more than two occluders. */
  hasCrowds = false;
  /** In the map's pixels, around all bulbs that cast shadows. */
  readonly bulbBounds: { -readonly [Side in keyof Rect]: number } = {
    left: Infinity,
    top: Infinity,
    right: -Infinity,
    bottom: -Infinity,
  };
  #floats: Float32Array<ArrayBuffer>;
  #words: Uint32Array<ArrayBuffer>;
  readonly #around: LampSurroundings;
  readonly #bulb: Bulb = { x: 0, y: 0, radius: 0 };

  constructor(around: LampSurroundings, expected: number) {
    this.#around = around;
    this.#floats = new Float32Array(WORDS * (expected + 1));
    this.#words = new Uint32Array(this.#floats.buffer);
  }

  get data(): Uint32Array<ArrayBuffer> {
    return this.#words.subarray(0, WORDS * this.count);
  }

  /** For the twin, without the glows of occluders. */
  read(): Lamp2D[] {
    const [floats, words] = [this.#floats, this.#words];
    const lamps: Lamp2D[] = [];
    for (let at = 0; at < WORDS * this.count && words[at + AT.outline + 1] === 0; at += WORDS) {
      lamps.push({
        x: floats[at + AT.centre],
        y: floats[at + AT.centre + 1],
        radius: floats[at + AT.radius],
        falloff: floats[at + AT.falloff],
        height: floats[at + AT.height],
        color: [floats[at + AT.color], floats[at + AT.color + 1], floats[at + AT.color + 2]],
        directionX: floats[at + AT.direction],
        directionY: floats[at + AT.direction + 1],
        coneFades: floats[at + AT.cone],
        coneEnds: floats[at + AT.cone + 1],
        textureStart: words[at + AT.textureStart],
        textureSize: words[at + AT.textureSize],
        bulbX: floats[at + AT.bulb],
        bulbY: floats[at + AT.bulb + 1],
        softness: floats[at + AT.softness],
        mask: words[at + AT.mask],
        shadowMask: words[at + AT.shadowMask],
      });
    }
    return lamps;
  }

  /** The sum of a function of each lamp's circle. */
  sumOver(measure: (x: number, y: number, radius: number) => number): number {
    const floats = this.#floats;
    let sum = 0;
    for (let at = 0; at < WORDS * this.count; at += WORDS)
      sum += measure(floats[at + AT.centre], floats[at + AT.centre + 1], floats[at + AT.radius]);
    return sum;
  }

  /** One that is buried in a wall is left out. */
  add(light: Light2D, brightness: number, color: Color = light.color): void {
    const { space, solid, tileSize, textures } = this.#around;
    const { origin, zoom } = space;
    const { position } = light;
    const bulb = this.#bulb;
    bulb.x = position[0] / tileSize;
    bulb.y = position[1] / tileSize;
    bulb.radius = light.softness / tileSize;
    if (light.shadows && !hangBulb(solid, bulb, reachOf(light) / tileSize)) return;
    const at = this.#start((position[0] - origin[0]) * zoom, (position[1] - origin[1]) * zoom, color, brightness);
    const floats = this.#floats;
    floats[at + AT.radius] = reachOf(light) * zoom;
    floats[at + AT.falloff] = light.falloff;
    floats[at + AT.height] = light.height * zoom;
    floats[at + AT.direction] = Math.cos(radians(light.direction));
    floats[at + AT.direction + 1] = Math.sin(radians(light.direction));
    floats[at + AT.cone] = light.cone === 360 ? -2 : Math.cos(radians(0.3 * light.cone));
    floats[at + AT.cone + 1] = light.cone === 360 ? -3 : Math.cos(radians(0.5 * light.cone));
    const { mask = GROUND_MASK, shadowMask = GROUND_MASK } = light;
    this.#words[at + AT.mask] = mask;
    this.#words[at + AT.shadowMask] = shadowMask;
    this.hasMasks ||= (mask & GROUND_MASK) === 0;
    this.hasCones ||= light.cone !== 360;
    this.hasTextures ||= light.texture !== undefined;
    if (light.texture !== undefined) {
      const { start, width, height } = textures.placeOf(light.texture);
      this.#words[at + AT.textureStart] = start;
      this.#words[at + AT.textureSize] = width | (height << 16);
    }
    if (!light.shadows) return;
    floats[at + AT.bulb] = (bulb.x * tileSize - origin[0]) * zoom;
    floats[at + AT.bulb + 1] = (bulb.y * tileSize - origin[1]) * zoom;
    floats[at + AT.softness] = bulb.radius * tileSize * zoom;
    const bounds = this.bulbBounds;
    bounds.left = Math.min(bounds.left, (bulb.x - bulb.radius) * tileSize);
    bounds.top = Math.min(bounds.top, (bulb.y - bulb.radius) * tileSize);
    bounds.right = Math.max(bounds.right, (bulb.x + bulb.radius) * tileSize);
    bounds.bottom = Math.max(bounds.bottom, (bulb.y + bulb.radius) * tileSize);
    this.hasShadows = true;
  }

  /** After all lamps: the glow of an occluder on itself. Its edges are those from `firstEdge` on. */
  addGlow({ bounds: { left, top, right, bottom }, points, glow }: Outline, firstEdge: number): void {
    const at = this.#start((left + right) / 2, (top + bottom) / 2, glow!, 1);
    this.#floats[at + AT.radius] = Math.hypot(right - left, bottom - top) / 2 + 1;
    this.#words.set([firstEdge, firstEdge + points.length], at + AT.outline);
  }

  /** Notes the occluders that each bulb is inside of. Returns the shader's `edgeStarts`, which ends with their lists. */
  findHosts(outlines: Outlines): Uint32Array<ArrayBuffer> {
    const { edgeStarts, all } = outlines;
    if (all.length === 0) return edgeStarts;
    const floats = this.#floats;
    const hosts: number[] = [];
    for (let at = 0; at < WORDS * this.count; at += WORDS) {
      if (floats[at + AT.softness] === 0) continue;
      this.#words[at + AT.hosts] = edgeStarts.length + hosts.length;
      const owners = outlines.ownersAt(floats[at + AT.bulb], floats[at + AT.bulb + 1]);
      for (const owner of owners) hosts.push(owner);
      this.hasCrowds ||= owners.length > 2;
      this.#words[at + AT.hosts + 1] = edgeStarts.length + hosts.length;
      if (hosts.length > MAX_HOSTS)
        throw new FulgurError('limit-exceeded', `The lamps of a view may lie inside occluders ${MAX_HOSTS} times.`);
    }
    const joined = new Uint32Array(edgeStarts.length + hosts.length);
    joined.set(edgeStarts);
    joined.set(hosts, edgeStarts.length);
    return joined;
  }

  #start(x: number, y: number, color: Color, brightness: number): number {
    const at = WORDS * this.count++;
    if (at === this.#words.length) {
      const grown = new Uint32Array(2 * at);
      grown.set(this.#words);
      [this.#words, this.#floats] = [grown, new Float32Array(grown.buffer)];
    }
    const linear = linearColorOf(color);
    this.#floats[at + AT.centre] = x;
    this.#floats[at + AT.centre + 1] = y;
    for (let channel = 0; channel < 3; channel++) this.#floats[at + AT.color + channel] = linear[channel] * brightness;
    return at;
  }
}

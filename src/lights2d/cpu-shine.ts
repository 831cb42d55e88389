// The twin of wgsl/lights2d/shine.wgsl: the light of one lamp, the share of one region, and the glow at a point.
import { constants } from '../../wgsl/lights2d/shine.wgsl';
import { checkColor } from '../core/color.js';
import { clamp, mix, saturate, smoothstep } from '../core/scalar.js';
import type { LampCasters } from './cpu-casters.js';
import { LampShadows, passFilters } from './cpu-shadows.js';
import type { Lamp2D } from './lamp-list.js';
import type { Area2D, MapMoment } from './moment.js';
import type { Outline } from './outlines.js';
import { grown, rectAround, rectsTouch } from './rect.js';
import { signedGapTo } from './shapes.js';
import { packCellGlow, unpackGlow } from './tile-cells.js';

export function addShare(sum: number[], color: ArrayLike<number>, share: number): void {
  for (let channel = 0; channel < 3; channel++) sum[channel] += color[channel] * share;
}

/** Along one axis. */
export const areaRamp = ({ low, high }: Area2D, axis: number, blend: number, place: number): number =>
  smoothstep(-0.5, 0.5, (place - low[axis]) / blend) - smoothstep(-0.5, 0.5, (place - high[axis]) / blend);

export const areaShare = (area: Area2D, blend: number, x: number, y: number): number =>
  areaRamp(area, 0, blend, x) * areaRamp(area, 1, blend, y);

export const relief = (normal: readonly number[], slantX: number, slantY: number): number =>
  clamp(normal[2] + normal[0] * slantX + normal[1] * slantY, 0, constants.MOST_RELIEF);

/** By distance and cone. */
export function strengthAt(lamp: Lamp2D, x: number, y: number): number {
  const offsetX = x - lamp.x;
  const offsetY = y - lamp.y;
  const away = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
  if (away >= lamp.radius) return 0;
  const inside = 1 - away / lamp.radius;
  const plain = lamp.falloff === 2 ? inside * inside : inside ** lamp.falloff;
  if (lamp.coneFades < -1) return plain;
  const ahead = offsetX * lamp.directionX + offsetY * lamp.directionY;
  return plain * smoothstep(lamp.coneEnds, lamp.coneFades, ahead / Math.max(away, 1));
}

/** Multiplies a light by its lamp's texture. */
export function passTexture(light: number[], texels: Uint32Array, lamp: Lamp2D, x: number, y: number): void {
  const { directionX, directionY, textureStart, textureSize } = lamp;
  const width = textureSize & 0xffff;
  const height = textureSize >>> 16;
  const offsetX = (x - lamp.x) / lamp.radius;
  const offsetY = (y - lamp.y) / lamp.radius;
  const across = (0.5 * (offsetX * directionX + offsetY * directionY) + 0.5) * width - 0.5;
  const down = (0.5 * (offsetY * directionX - offsetX * directionY) + 0.5) * height - 0.5;
  const left = Math.floor(across);
  const top = Math.floor(down);
  const texelAt = (column: number, row: number, shift: number): number =>
    (texels[textureStart + clamp(column, 0, width - 1) + width * clamp(row, 0, height - 1)] >> shift) & 1023;
  for (let channel = 0; channel < 3; channel++) {
    const shift = 10 * channel;
    const upper = mix(texelAt(left, top, shift), texelAt(left + 1, top, shift), across - left);
    const lower = mix(texelAt(left, top + 1, shift), texelAt(left + 1, top + 1, shift), across - left);
    light[channel] *= mix(upper, lower, down - top) / 1023;
  }
}

/** A lamp's light on a flat surface. `castersOf` is only asked where it has any. */
export function shine(
  lamp: Lamp2D,
  texels: Uint32Array,
  castersOf: (lamp: Lamp2D) => LampCasters,
  x: number,
  y: number,
): number[] | undefined {
  let strength = strengthAt(lamp, x, y);
  const casters = strength > 0 && lamp.softness > 0 ? castersOf(lamp) : undefined;
  if (casters) strength *= new LampShadows(lamp.softness).visibility(casters, x - lamp.bulbX, y - lamp.bulbY);
  if (strength === 0) return undefined;
  const light = lamp.color.map((channel) => channel * strength);
  if (casters) passFilters(light, casters.filters, x - lamp.bulbX, y - lamp.bulbY);
  if (lamp.textureSize !== 0) passTexture(light, texels, lamp, x, y);
  return light;
}

/** Adds the glow of the tile at a point of the map. Returns 1 if it has any. */
export function addTileGlow(sum: number[], { map, tiles }: MapMoment, x: number, y: number): number {
  const word = packCellGlow(tiles.glows.get(Math.floor(x / map.tileSize), Math.floor(y / map.tileSize)));
  if (word !== 0) addShare(sum, unpackGlow(word), 1);
  return Number(word !== 0);
}

/** With a ramp one unit wide. */
export const shareWithin = ({ points }: Outline, x: number, y: number): number =>
  saturate(0.5 - signedGapTo({ points }, x, y));

/** Adds the glow of occluders at a point of the scene. Returns the share of it that they cover. */
export function addOutlineGlow(sum: number[], outlines: readonly Outline[], x: number, y: number): number {
  let covered = 0;
  for (const outline of outlines) {
    if (outline.glow === undefined || !rectsTouch(grown(outline.bounds, 1), rectAround([x, y], 0))) continue;
    const share = shareWithin(outline, x, y);
    addShare(sum, checkColor('glow', outline.glow), share);
    covered += share;
  }
  return covered;
}

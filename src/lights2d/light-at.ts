// The light at one point of a map, with no view: the twin of wgsl/lights2d/feet.wgsl, and what a game's rules ask.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { checkInteger } from '../core/checks.js';
import { checkFields, type Fields } from '../core/fields.js';
import { MAX_HALF } from '../core/half.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { checkPoint2D, type Point2D } from '../core/view-2d.js';
import { CpuCasters, type LampCasters } from './cpu-casters.js';
import { addOutlineGlow, addShare, addTileGlow, areaShare, shine } from './cpu-shine.js';
import type { Lamp2D } from './lamp-list.js';
import type { MapMoment } from './moment.js';
import { FOOT_REACH, outlineOf, outlinesUnderFeet } from './outlines.js';
import { grown, rectAround, union } from './rect.js';
import { GROUND_MASK, MAX_MASK, type Occluder } from './schema.js';
import { boundsOf, gapToSegment } from './shapes.js';

export interface LightAtOptions {
  /** True gives the light of a sprite that stands there, which its own occluder does not shade. */
  readonly stands?: boolean;
  /** Only the lights whose `mask` shares a bit with this count. Default 1. */
  readonly mask?: number;
}

const OPTION_FIELDS: Fields<LightAtOptions> = { stands: 'boolean', mask: 'number' };
const HERE = /* @__PURE__ */ rectAround([0, 0], 0);
/** In the map's pixels. It takes in the ramp of a glow, and an occluder that feet stand beside. */
const SLACK = /* @__PURE__ */ Math.max(1, FOOT_REACH);

/** Making an outline costs more than all the rest, so only those near the way to a lamp are made. */
function isInTheWay(occluder: Occluder, point: readonly number[], lamps: readonly Lamp2D[]): boolean {
  const { left, top, right, bottom } = boundsOf(occluder);
  const [x, y] = [(left + right) / 2 - point[0], (top + bottom) / 2 - point[1]];
  const reach = SLACK + (occluder.radius ?? Math.sqrt((right - left) ** 2 + (bottom - top) ** 2) / 2);
  const isNearWayTo = ({ bulbX, bulbY, softness }: Lamp2D): boolean =>
    softness > 0 && gapToSegment(x, y, [0, 0], [bulbX, bulbY]) < reach + softness;
  return x * x + y * y < reach * reach || lamps.some(isNearWayTo);
}

/** `withBounce` turns the ambient light into that with the bounced light, given how much of the point glows. */
export function lightAt(
  moment: MapMoment,
  given: Point2D,
  options: LightAtOptions = {},
  withBounce?: (ambient: number[], glowing: number) => number[],
): Vec3 {
  const point = checkPoint2D('point', given);
  const { stands = false, mask = GROUND_MASK } = checkFields('options', options, OPTION_FIELDS);
  checkInteger('options.mask', mask, 0, MAX_MASK);
  const [lit, space] = [rectAround(point, 0), { origin: point, zoom: 1 }];
  const list = moment.lampsOver(lit, space);
  const lamps = list.read().filter((lamp) => (lamp.mask & mask) !== 0);
  const { tileSize } = moment.map;
  // The inside of a wall is lit by the faces around it.
  const isInWall = moment.tiles.solid.get(Math.floor(point[0] / tileSize), Math.floor(point[1] / tileSize));
  const margin = isInWall ? constants.WALL_DARK_DEPTH * tileSize : 0;
  const between = grown(union(lit, list.bulbBounds), margin + SLACK);
  const outlines = moment
    .occludersOver(between)
    .filter((occluder) => isInTheWay(occluder, point, lamps))
    .map((occluder) => outlineOf(occluder, space, tileSize));

  let sum = Array.from(moment.outdoors.color);
  for (const area of moment.areasOver(lit, space, withBounce !== undefined))
    addShare(sum, area.ambient, areaShare(area, moment.blend, 0, 0));
  const glow = [0, 0, 0];
  const glowing = addTileGlow(glow, moment, point[0], point[1]) + addOutlineGlow(glow, outlines, 0, 0);
  sum = withBounce?.(sum, glowing) ?? sum;
  addShare(sum, glow, 1);

  const own = stands ? outlinesUnderFeet(outlines, 0, 0, 1) : [];
  const shading = outlines.filter((outline) => !own.includes(outline));
  let casters: CpuCasters | undefined;
  for (const lamp of lamps) {
    const castersOf = (): LampCasters =>
      (casters ??= new CpuCasters(moment, between, space, shading)).of(lamp, HERE, margin);
    const light = shine(lamp, moment.textures.texels, castersOf, 0, 0);
    if (light) addShare(sum, light, 1);
  }
  return sum.map((value) => clamp(value, 0, MAX_HALF));
}

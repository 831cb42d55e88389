// The twin of wgsl/lights2d/shadows.wgsl. Points are measured from the lamp's bulb.
import { constants as cell } from '../../wgsl/lights2d/cell.wgsl';
import { constants } from '../../wgsl/lights2d/shadows.wgsl';
import { clamp, mix, saturate, smoothstep } from '../core/scalar.js';
import type { CastingEdge, FilterBox, LampCasters } from './cpu-casters.js';

const { WALL_LIT_DEPTH, WALL_DARK_DEPTH } = cell;
const { OCCLUDER_LIT_DEPTH, OCCLUDER_DARK_DEPTH } = constants;
/** A blur is at most this share of the way to an edge, so that a wall does not shade the floor along it. */
const BLUR_SPREAD = 0.3;
/** Rounding may leave the shares of several edges just short of 1. */
const ALL_HIDDEN = 1 - 1e-9;

/** How far a point lies on the open side of an edge's line. */
const heightOver = (edge: CastingEdge, x: number, y: number): number => edge.outX * x + edge.outY * y + edge.bulbHeight;

const gapAlong = (value: number, a: number, b: number): number =>
  Math.max(Math.min(a, b) - value, value - Math.max(a, b), 0);

/** From a point to an edge, on the way to the bulb. */
function wayTo({ fromX, fromY, toX, toY }: CastingEdge, x: number, y: number, away: number): number {
  const alongX = toX - fromX;
  const alongY = toY - fromY;
  const fromDepth = away - (fromX * x + fromY * y) / away;
  const toDepth = away - (toX * x + toY * y) / away;
  const across = Math.max(Math.abs(x * alongY - y * alongX) / away, 1e-6);
  const way = Math.abs((fromX - x) * alongY - (fromY - y) * alongX) / across;
  return clamp(way, Math.min(fromDepth, toDepth), Math.max(fromDepth, toDepth));
}

/** The share of the way from the bulb to a point that lies in a box. */
function shareIn({ left, top, right, bottom }: FilterBox, x: number, y: number): number {
  const atLeft = left / (x || 1e-9);
  const atRight = right / (x || 1e-9);
  const atTop = top / (y || 1e-9);
  const atBottom = bottom / (y || 1e-9);
  const enters = Math.max(Math.min(atLeft, atRight), Math.min(atTop, atBottom), 0);
  return Math.max(Math.min(Math.max(atLeft, atRight), Math.max(atTop, atBottom), 1) - enters, 0);
}

/** Multiplies a light by what glass passes of it on its way to a point. */
export function passFilters(light: number[], filters: readonly FilterBox[], x: number, y: number): void {
  for (const filter of filters) {
    const way = shareIn(filter, x, y) * Math.sqrt(x * x + y * y);
    for (let channel = 0; channel < 3 && way > 0; channel++) light[channel] *= 2 ** (filter.density[channel] * way);
  }
}

export class LampShadows {
  readonly #softness: number;
  readonly #blur: number;
  /** How far beside the way to the bulb's centre an edge can cover any of it. */
  readonly #width: number;

  /** `blur` takes each point as a disc of that radius, so that a shadow's edge has no steps where points are far apart. */
  constructor(softness: number, blur = 0) {
    this.#softness = softness;
    this.#blur = blur;
    this.#width = Math.max(softness, blur);
  }

  /** The share of the bulb that a point sees past walls and occluders. */
  visibility(casters: LampCasters, x: number, y: number): number {
    const away = Math.max(Math.sqrt(x * x + y * y), 1e-3);
    const pastWalls = this.#pastWalls(casters, x, y, away);
    return pastWalls > 0 && casters.edges.length > 0 ? pastWalls * this.#pastOccluders(casters, x, y, away) : pastWalls;
  }

  #coveredBy(edge: CastingEdge, x: number, y: number, away: number): number {
    const { fromX, fromY, toX, toY } = edge;
    const perAway = 1 / away;
    const fromSide = (fromX * y - fromY * x) * perAway;
    const toSide = (toX * y - toY * x) * perAway;
    const width = this.#width;
    if ((fromSide > width && toSide > width) || (fromSide < -width && toSide < -width)) return 0;
    const fromDepth = 1 - (fromX * x + fromY * y) * perAway * perAway;
    const toDepth = 1 - (toX * x + toY * y) * perAway * perAway;
    if ((fromDepth <= 0 && toDepth <= 0) || (fromDepth >= 1 && toDepth >= 1)) return 0;
    const faces = heightOver(edge, x, y) > 0;
    const slope = fromDepth > 1 || toDepth > 1 ? (toSide - fromSide) / (toDepth - fromDepth) : 0;
    const fromCovered = fromDepth <= 0 ? Number(faces) : this.#coveredUpTo(fromDepth, fromSide, slope, away);
    return fromCovered - (toDepth <= 0 ? Number(!faces) : this.#coveredUpTo(toDepth, toSide, slope, away));
  }

  /** For an end of an edge. One beyond the bulb is drawn back along the edge's slope. */
  #coveredUpTo(depth: number, side: number, slope: number, away: number): number {
    const held = depth < 1 ? depth : 1;
    const offset = side + (held - depth) * slope;
    const spread = BLUR_SPREAD * held * away;
    const width = held * this.#softness + (1 - held) * (spread < this.#blur ? spread : this.#blur);
    if (offset >= width) return 1;
    if (offset <= -width) return 0;
    const share = 0.5 + (0.5 * offset) / width;
    return share * share * (3 - 2 * share);
  }

  #pastWalls({ walls, allWalls }: LampCasters, x: number, y: number, away: number): number {
    const farthest = away + this.#width;
    let hidden = 0;
    let inside = 0;
    let buried = 0;
    let level = 0;
    for (let at = 0; at < walls.length && walls[at].nearest <= farthest; at++) {
      const wall = walls[at];
      const covered = this.#coveredBy(wall, x, y, away);
      inside -= covered;
      if (covered > 0) hidden += covered;
      if (hidden >= ALL_HIDDEN) return 0;
      if (covered < 0) buried += (covered * heightOver(wall, x, y)) / wall.thickness;
      if (covered < 0 && wall.fromY === wall.toY) level -= covered;
    }
    return (1 - hidden) * (inside > 0.5 ? this.#litInWall(allWalls, x, y, buried, saturate(level)) : 1);
  }

  #litInWall(walls: readonly CastingEdge[], x: number, y: number, buried: number, level: number): number {
    if (buried >= 2 * WALL_DARK_DEPTH) return 0;
    const way = buried / Math.max(mix(Math.abs(x), Math.abs(y), level) / Math.sqrt(x * x + y * y), 1e-3);
    const farther = WALL_DARK_DEPTH * smoothstep(WALL_DARK_DEPTH, 2 * WALL_DARK_DEPTH, way);
    let depth = WALL_DARK_DEPTH;
    for (const wall of walls) {
      const gapX = gapAlong(x, wall.fromX, wall.toX);
      if (gapX >= depth * wall.thickness) continue;
      const gapY = gapAlong(y, wall.fromY, wall.toY);
      if (gapY >= depth * wall.thickness) continue;
      const grazed = WALL_DARK_DEPTH * saturate(1 - wall.bulbHeight / this.#softness);
      const unlike = wall.fromY === wall.toY ? 1 - level : level;
      depth = Math.min(depth, Math.sqrt(gapX * gapX + gapY * gapY) / wall.thickness + grazed + unlike * farther);
    }
    return 1 - smoothstep(WALL_LIT_DEPTH, WALL_DARK_DEPTH, Math.max(depth, buried / 2));
  }

  #pastOccluders({ edges }: LampCasters, x: number, y: number, away: number): number {
    const farthest = away + this.#width;
    let hidden = 0;
    let inside = 0;
    let faded = 0;
    for (let at = 0; at < edges.length && edges[at].nearest <= farthest && hidden < ALL_HIDDEN; at++) {
      const edge = edges[at];
      const covered = this.#coveredBy(edge, x, y, away);
      inside -= covered;
      if (covered > 0) hidden += covered;
      if (covered < 0)
        faded -=
          covered * smoothstep(OCCLUDER_LIT_DEPTH, OCCLUDER_DARK_DEPTH, wayTo(edge, x, y, away) / edge.thickness);
    }
    if (hidden >= ALL_HIDDEN) return 0;
    return (1 - hidden) * (1 - saturate(inside) * saturate(faded));
  }
}

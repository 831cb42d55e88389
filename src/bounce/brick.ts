// A cube of 8³ cells: the unit in which faces are held, doubted and solved.
import { constants } from '../../wgsl/bounce/field.wgsl';
import { forEachCell, intersectBoxes, squaredGapOf, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { NO_AIR, NO_REGION, type BrickAir } from './air.js';
import { bitOf } from './cells.js';
import { BRICK_SIDE, BRICK_SIZE } from './options.js';
import type { BrickContents } from './scan.js';

/** The bits of the sources of light. */
export const { SKY, SUN, LAMPS } = constants;
export const ALL_SOURCES = /* @__PURE__ */ (() => SKY | SUN | LAMPS)();

/** In cells. It also keeps 0 from being divided by 0. */
const SWEEP_SLACK = 0.25;

const NO_FACES: Uint16Array = /* @__PURE__ */ new Uint16Array(1);

/** What a solve has taken on for a brick. */
export interface Task {
  readonly brick: Brick;
  /** The sources whose direct light it has yet to cast, and those whose bounces it solves. */
  direct: number;
  bounced: number;
  /** Of the brick when it was taken. */
  readonly urgency: number;
}

export class Brick {
  readonly origin: Vec3;
  readonly size = BRICK_SIZE;
  /** Of its cells and one more all round, or one id for them all. Undefined until it is scanned, and once it is let go. */
  ids: Uint16Array | number | undefined = undefined;
  /** Undefined while it has no face and no emitter. */
  contents: BrickContents | undefined = undefined;
  air: BrickAir = NO_AIR;
  /** For each region of its air, the share of the cells that have the sky straight above. */
  openShares: readonly number[] = [];
  /** Whether the sky lies straight above any cell in it or beside it. */
  isInOpen = false;
  /** Whether open air leads under a roof in it. */
  hasOpening = false;
  /** For each face and one more, how many of those before it look into air under a roof. */
  shelteredBefore = NO_FACES;
  firstFace = 0;
  /** Its own in the index, or 0. */
  record = 0;

  /** By how much of itself the light of the sky and of the sun may have changed since it was queued. */
  skyDoubt = 0;
  sunDoubt = 0;
  /** The same for the lamps, but as an amount of light: what that matters depends on the time of day. */
  lampDoubt = 0;
  /** About what all lamps would give it if nothing stood in their way. */
  lampLight = 0;
  /** The sources whose direct light is out of date, and those whose bounces are, but for what a solve has taken on. */
  staleDirect = 0;
  staleBounced = 0;
  /** By how much of itself its light may be off. */
  urgency = 0;
  task: Task | undefined = undefined;
  /** Whether shaders have had any light for it. */
  isShown = false;
  /** The last search that came here, and a bit for each region that it has visited. */
  search = 0;
  visited = 0;

  constructor(origin: Vec3) {
    this.origin = origin;
  }

  get faceCount(): number {
    return this.contents?.names.length ?? 0;
  }

  /** From its first scan until it is let go. */
  get isHeld(): boolean {
    return this.ids !== undefined;
  }

  /** The distance from a point to its nearest one. */
  awayFrom(point: Vec3): number {
    return Math.sqrt(squaredGapOf(this, point));
  }

  squaredGapTo(box: Box): number {
    return squaredGapOf(box, this.origin, BRICK_SIDE);
  }

  /** The regions of its air that have a cell in a box. */
  regionsIn(box: Box): Set<number> {
    const { regions, labels } = this.air;
    const common = intersectBoxes(box, this);
    if (!common || regions.length === 0) return new Set();
    if (!labels) return new Set([0]);
    const found = new Set<number>();
    forEachCell(common, (x, y, z) => found.add(labels[bitOf(x, y, z)]));
    found.delete(NO_REGION);
    return found;
  }

  /** Whether a box that goes on and on in a direction touches it. */
  isSweptBy({ origin, size }: Box, direction: Vec3): boolean {
    let [entry, exit] = [0, Infinity];
    for (let axis = 0; axis < 3; axis++) {
      const low = this.origin[axis] - origin[axis] - size[axis] - SWEEP_SLACK;
      const high = low + size[axis] + BRICK_SIDE + 2 * SWEEP_SLACK;
      const [a, b] = [low / direction[axis], high / direction[axis]];
      entry = Math.max(entry, Math.min(a, b));
      exit = Math.min(exit, Math.max(a, b));
    }
    return entry <= exit;
  }
}

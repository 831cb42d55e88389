// How far one change can matter.
//
// In the open, it fades with the square of the distance. Under cover it follows the air, however far that leads, and is shared
// out among the faces that it has passed. It also acts wherever its shadow falls.
import { boxCentre, forEachCell, growBox, NOWHERE, tilesOf } from '../core/box.js';
import { saturate } from '../core/scalar.js';
import { add, dot, length, scale, subtract, type Vec3 } from '../core/vector.js';
import { AirSearch, startAt, type Visit } from './air-search.js';
import { ALL_SOURCES, LAMPS, SUN, type Brick } from './brick.js';
import type { Change } from './change.js';
import { DARK, OPEN_LAMPS_SHARE, OPEN_LIGHT, TOLERANCE, type Doubt, type Doubts } from './doubt.js';
import { lightOfClusters } from './emitter-tree.js';
import type { HeldBricks } from './held-bricks.js';
import { BRICK_SIDE, BRICK_SIZE } from './options.js';

/** Work that can be left off after each step. */
export type Steps<Result = void> = Generator<void, Result>;

const VISITS_PER_STEP = 32;
const BRICKS_PER_STEP = 1024;
/** A search ends where a change is less than this share of the tolerance. What it has added up to there counts with later changes. */
const SEARCH_END = 0.25;
/** In cells: a face's blur and its corner's shade lie within this, and it is always solved again. */
const NEAR = 4;

/** About the least share of the sky's light on a face in air of which only some is open. */
const HALF_OPEN_LIGHT = 0.06;
/** What a place under cover surely has of the light of the lamps in it, and of the last place's. */
const OWN_LAMPS_SHARE = 0.25;
const PASSED_ON_SHARE = 0.25;

/** A lamp's shadow is narrow and deep, so it counts more than the light that it takes. */
const SHADOW_GAIN = 3;
/** Of a change under a roof, what may get out; and of a shadow near an opening, what may fall into it. */
const COVERED_SHARE = 0.3;
/** A change that is more than this many bricks from any open air has at most this share of the sky's light to alter. */
const DEEP_STEPS = 3;
const DEEP_SHARE = 0.05;
/** In cells. Ground that comes or goes at the window's edge is seen ever more edge-on beyond this. */
const EDGE_ON = 6;
/** From behind an opening little of the sky is seen, so a block hides this many times as much of it, and this much surface all. */
const OPENING_GAIN = 3;
const WIDE_AREA = 32;
/** In bricks: how far behind an opening the light is solved again with that outside. */
const BEHIND_OPENINGS = 3;
/** Of a place that a shadow may fall on, for each cell of the surface that casts it; and of one behind an opening. */
const SHADOW_URGENCY = 0.1;
const BEHIND_URGENCY = 0.05;

export class Spread {
  readonly #change: Change;
  readonly #held: HeldBricks;
  readonly #doubts: Doubts;
  /** The regions of air that touch the change. */
  readonly #starts: Visit[] = [];
  /** The sum over all faces of what it may change of the sky's light, and of the lamps' with what it shades. */
  readonly #skyFlux: number;
  readonly #lampFlux: number;
  /** From the change to the far end of its shadow. */
  #shadow: Vec3 = [0, 0, 0];
  /** The share of it that gets into the open. */
  #escapes = 0;

  constructor(change: Change, held: HeldBricks, doubts: Doubts) {
    const { box, area, isEdit, lampFlux } = change;
    this.#change = change;
    this.#held = held;
    this.#doubts = doubts;
    const around = growBox(box, 1);
    let isAtEdge = false;
    forEachCell(tilesOf(around, BRICK_SIZE), (x, y, z) => {
      const brick = held.at(BRICK_SIDE * x, BRICK_SIDE * y, BRICK_SIDE * z);
      isAtEdge ||= !brick;
      for (const region of brick?.regionsIn(around) ?? []) this.#starts.push(startAt(brick!, region, box));
    });
    this.#skyFlux = area * ((isEdit && isAtEdge) || this.#isNearDaylight() ? 1 : DEEP_SHARE);
    const centre = boxCentre(box);
    const shaded = isEdit && area > 0 ? lightOfClusters(held.emitters.clustersAt(centre, 0), centre, 0) : 0;
    this.#lampFlux = lampFlux + SHADOW_GAIN * area * shaded;
  }

  *steps(): Steps {
    const { casters, darkens, isEdit, isEdgeOn } = this.#change;
    const { towardsSun } = this.#doubts;
    const inShadow = casters.length > 0 && towardsSun ? yield* this.#alongShadow(scale(towardsSun, -1)) : [];
    yield* this.#throughAir(isEdgeOn ? [] : inShadow);
    if (this.#escapes > 0) yield* this.#behindOpenings(yield* this.#inTheOpen());
    if (darkens && isEdit) for (const start of this.#starts) yield* this.#ifBlack(start);
  }

  /** Where air leaves the window, the sky may be just outside. */
  #isNearDaylight(): boolean {
    const search = new AirSearch(this.#held, this.#starts);
    for (let visit = search.next(); visit; visit = search.next()) {
      if (visit.brick.openShares[visit.region] > 0) return true;
      if (visit.steps < DEEP_STEPS) search.goOnFrom(visit);
    }
    return this.#change.isEdit && search.hasMetEdge;
  }

  /** Follows the sun's line through the air, and returns the places with faces on which the shadow may fall. */
  *#alongShadow(away: Vec3): Steps<Visit[]> {
    const { box, casters, area, isEdit } = this.#change;
    const urgency = isEdit ? Math.min(SHADOW_URGENCY * area, 1) : 0;
    const search = new AirSearch(this.#held, this.#starts);
    const landings: Visit[] = [];
    let farthest = 0;
    for (let visit = search.next(), count = 1; visit; visit = search.next(), count++) {
      const { brick } = visit;
      if (!casters.some((caster) => brick.isSweptBy(caster, away))) continue;
      search.goOnFrom(visit);
      if (brick.air.regions[visit.region].area > 0) {
        landings.push(startAt(brick, visit.region, brick));
        farthest = Math.max(farthest, dot(subtract(brick.origin, boxCentre(box)), away) + BRICK_SIDE);
        for (const lit of search.bricksLitBy(visit)) this.#doubts.queue.add(lit, SUN, urgency);
      }
      if (count % VISITS_PER_STEP === 0) yield;
    }
    this.#shadow = scale(away, farthest);
    return landings;
  }

  /** From the change itself, and from where its shadow falls under cover: a patch of sun that comes or goes is a change of its own. */
  *#throughAir(inShadow: readonly Visit[]): Steps {
    const { box, area, isEdit } = this.#change;
    const covered = inShadow.filter(({ brick, region }) => brick.openShares[region] < 1);
    const search = new AirSearch(this.#held, [...this.#starts, ...covered]);
    const escaping = isEdit && this.#held.isUnderRoof(box) ? COVERED_SHARE : 1;
    // All that it touches share it from the first.
    let faces = this.#starts.reduce((sum, { brick, region }) => sum + (brick.air.regions.at(region)?.area ?? 0), 1);
    for (let visit = search.next(), count = 1; visit; visit = search.next(), count++) {
      const { brick, region, source } = visit;
      const [isOwn, openShare, squaredGap] = [source === box, brick.openShares[region], brick.squaredGapTo(source)];
      if (isOwn && openShare > 0) this.#escapes = Math.max(this.#escapes, visit.passed * escaping);
      if (visit.steps > 0 || !isOwn) faces += brick.air.regions[region].area;
      const isNear = isOwn && isEdit && squaredGap < NEAR ** 2;
      // What is wholly in the open is left to `inTheOpen`.
      if (openShare < 1 || isNear) {
        const spreadOver = faces + 4 * Math.PI * squaredGap * openShare;
        const doubt = this.#doubtAt(visit, (visit.passed * this.#edgeOnShare(squaredGap)) / spreadOver);
        for (const lit of search.bricksLitBy(visit)) {
          if (isNear) this.#doubts.queue.add(lit, area > 0 ? ALL_SOURCES : LAMPS, 1 / (1 + squaredGap));
          this.#doubts.add(lit, doubt, isEdit);
        }
        const isFaint = Math.max(doubt.sun, doubt.lamps / doubt.lampsBeside) < SEARCH_END * TOLERANCE;
        if (isNear || !isFaint) search.goOnFrom(visit);
      }
      if (count % VISITS_PER_STEP === 0) yield;
    }
  }

  /** For a place of which each face gets this share of the change. It also sets the visit's `lampLight`. */
  #doubtAt(visit: Visit, perFace: number): Doubt {
    const { box, area, isEdit } = this.#change;
    const { brick } = visit;
    const [region, openShare] = [brick.air.regions[visit.region], brick.openShares[visit.region]];
    const ownLamps = (OWN_LAMPS_SHARE * region.lampFlux) / (region.area + BRICK_SIDE ** 2);
    visit.lampLight = ownLamps + PASSED_ON_SHARE * visit.lampLight;
    const skyShare = openShare === 1 ? OPEN_LIGHT : HALF_OPEN_LIGHT * openShare;
    const fromOutside = skyShare * this.#doubts.skyLight + OPEN_LAMPS_SHARE * openShare * brick.lampLight;
    const lampsBeside = DARK + visit.lampLight + fromOutside;
    if (visit.source === box) {
      const daylight = (this.#skyFlux * perFace) / (DARK + skyShare);
      return { sky: daylight, sun: daylight, lamps: this.#lampFlux * perFace, lampsBeside };
    }
    // What shades an opening from the sun also hides some of the sky from it.
    const sun = (COVERED_SHARE * area * perFace) / (DARK + skyShare);
    return { sky: isEdit ? sun * saturate(area / WIDE_AREA) : 0, sun, lamps: 0, lampsBeside };
  }

  /** Returns the bricks that it has queued, with their sources. */
  *#inTheOpen(): Steps<Map<Brick, number>> {
    const { box, isEdit } = this.#change;
    const [area, lampFlux] = [this.#escapes * this.#change.area, this.#escapes * this.#lampFlux];
    const hasWideShadow = isEdit && area > 1 && length(this.#shadow) > 0;
    const queued = new Map<Brick, number>();
    let count = 0;
    for (const brick of this.#held.lit) {
      if (++count % BRICKS_PER_STEP === 0) yield;
      if (!brick.isInOpen) continue;
      const squaredGap = brick.squaredGapTo(box) + 1;
      const perFace = this.#edgeOnShare(squaredGap) / (4 * Math.PI * squaredGap);
      const sky = ((isEdit && brick.hasOpening ? OPENING_GAIN : 1) * area * perFace) / OPEN_LIGHT;
      const besideShadow = hasWideShadow ? area / (OPEN_LIGHT * 4 * Math.PI * this.#squaredGapToShadow(brick)) : 0;
      const lampsBeside = this.#doubts.lightInOpen(brick);
      const doubt = { sky, sun: Math.max(sky, besideShadow), lamps: lampFlux * perFace, lampsBeside };
      const sources = this.#doubts.add(brick, doubt, isEdit);
      if (sources) queued.set(brick, sources);
    }
    return queued;
  }

  /** What is lit through a door changes as the light outside does. */
  *#behindOpenings(queued: ReadonlyMap<Brick, number>): Steps {
    const starts: Visit[] = [];
    let sources = 0;
    for (const [brick, own] of queued) {
      brick.openShares.forEach((share, region) => {
        if (share === 0 || share === 1) return;
        starts.push(startAt(brick, region, NOWHERE));
        sources |= own;
      });
    }
    const urgency = this.#change.isEdit ? BEHIND_URGENCY : 0;
    const search = new AirSearch(this.#held, starts);
    for (let visit = search.next(), count = 1; visit; visit = search.next(), count++) {
      const isInside = visit.brick.openShares[visit.region] === 0;
      if (isInside) for (const lit of search.bricksLitBy(visit)) this.#doubts.queue.add(lit, sources, urgency);
      if (visit.steps === 0 || (isInside && visit.steps < BEHIND_OPENINGS)) search.goOnFrom(visit);
      if (count % VISITS_PER_STEP === 0) yield;
    }
  }

  /** Air that has neither sky nor lamp is solved whole, however large, so that it is exactly black. */
  *#ifBlack(start: Visit): Steps {
    const search = new AirSearch(this.#held, [start]);
    const bricks: Brick[] = [];
    for (let visit = search.next(), count = 1; visit; visit = search.next(), count++) {
      const { brick, region } = visit;
      if (brick.openShares[region] > 0 || brick.air.regions[region].lampFlux > 0) return;
      bricks.push(...search.bricksLitBy(visit));
      search.goOnFrom(visit);
      if (count % VISITS_PER_STEP === 0) yield;
    }
    for (const brick of bricks) this.#doubts.queue.add(brick, ALL_SOURCES, 0);
  }

  #edgeOnShare(squaredGap: number): number {
    return this.#change.isEdgeOn ? 1 / (1 + squaredGap / EDGE_ON ** 2) : 1;
  }

  /** About, and never less than that of `NEAR`. */
  #squaredGapToShadow(brick: Brick): number {
    const [{ origin, size }, shadow] = [this.#change.box, this.#shadow];
    const along = saturate(dot(subtract(brick.origin, origin), shadow) / dot(shadow, shadow));
    return brick.squaredGapTo({ origin: add(origin, scale(shadow, along)), size }) + NEAR ** 2;
  }
}

// Most lamps hold still, and only flicker. What the map lets each of them light is kept from frame to frame.
import { litPointsOf, marginOf } from './coarse-lamp.js';
import { CpuCasters } from './cpu-casters.js';
import type { Lamp2D } from './lamp-list.js';
import { Lattice } from './lattice.js';
import type { MapMoment } from './moment.js';
import { outlineOf } from './outlines.js';
import { grown, intersection, rectAround, rectContains, scaled, union, type Rect } from './rect.js';
import type { Occluder } from './schema.js';

/** In steps of the lattice: how far beyond the view a patch is made, once its lamp has held still for a frame. */
const AHEAD = 48;
/** A lamp's place is rounded to a part of a step, since its numbers depend on the view. */
const PLACES_PER_STEP = 64;

export interface LampPatch {
  /** In the map's own numbers for the points. */
  readonly points: Rect;
  /** As `litPointsOf` gives them, from the first of `points`. */
  readonly lit: Float32Array;
  /** In the map's pixels: all that it was made from. */
  readonly within: Rect;
  readonly occluders: readonly Occluder[];
}

/** Of all but its colour and its mask. */
function keyOf(lamp: Lamp2D, { points: { left, top } }: Lattice): string {
  const places = [lamp.x + left, lamp.y + top, lamp.radius, lamp.softness].map((value) =>
    Math.round(value * PLACES_PER_STEP),
  );
  const { falloff, directionX, directionY, coneEnds, textureStart, textureSize, shadowMask } = lamp;
  return [...places, falloff, directionX, directionY, coneEnds, textureStart, textureSize, shadowMask].join();
}

const areSame = (a: readonly Occluder[], b: readonly Occluder[]): boolean =>
  a.length === b.length && a.every((each, at) => each === b[at]);

function patchOver(points: Rect, lamp: Lamp2D, view: Lattice, moment: MapMoment): LampPatch {
  const { tileSize } = moment.map;
  const lattice = new Lattice(points, view.perTile, tileSize);
  const [shiftX, shiftY] = [view.points.left - points.left, view.points.top - points.top];
  const own = {
    ...lamp,
    x: lamp.x + shiftX,
    y: lamp.y + shiftY,
    bulbX: lamp.bulbX + shiftX,
    bulbY: lamp.bulbY + shiftY,
  };
  const bulb = rectAround([points.left + own.bulbX, points.top + own.bulbY], 0);
  const within = scaled(
    grown(lamp.softness > 0 ? union(points, bulb) : points, lamp.softness + marginOf(view)),
    1 / view.zoom,
  );
  const occluders = moment.storedOccludersOver(within);
  const outlines = occluders.map((occluder) => outlineOf(occluder, lattice, view.perTile));
  const lit = litPointsOf(own, lattice, moment, new CpuCasters(moment, within, lattice, outlines));
  return { points, lit, within, occluders };
}

export class LampPatches {
  #ofLastFrame = new Map<string, LampPatch>();
  #patches = new Map<string, LampPatch>();
  #ground = '';

  /** Forgets the lamps that the last frame did not have, and all of them if the tiles or the lattice are others. */
  beginFrame({ map, tiles }: MapMoment, { perTile }: Lattice): void {
    const ground = [tiles.solid.revision, tiles.filters.revision, map.tileSize, perTile].join();
    this.#ofLastFrame = ground === this.#ground ? this.#patches : new Map();
    this.#patches = new Map();
    this.#ground = ground;
  }

  /** For a lamp in the space of the view's lattice. Undefined if it reaches none of that. */
  of(lamp: Lamp2D, view: Lattice, moment: MapMoment): LampPatch | undefined {
    const reach = rectAround([view.points.left + lamp.x, view.points.top + lamp.y], lamp.radius);
    const reached = {
      left: Math.ceil(reach.left),
      top: Math.ceil(reach.top),
      right: Math.floor(reach.right),
      bottom: Math.floor(reach.bottom),
    };
    const needed = intersection(reached, view.points);
    if (needed.left > needed.right || needed.top > needed.bottom) return undefined;
    const key = keyOf(lamp, view);
    const known = this.#patches.get(key) ?? this.#ofLastFrame.get(key);
    const isCurrent = known && areSame(known.occluders, moment.storedOccludersOver(known.within));
    const points = isCurrent ? intersection(reached, grown(view.points, AHEAD)) : needed;
    const patch = isCurrent && rectContains(known.points, needed) ? known : patchOver(points, lamp, view, moment);
    this.#patches.set(key, patch);
    return patch;
  }
}

// The light of a view at the points of a lattice, by the twin's sums, in a few milliseconds.
import { checkColor } from '../core/color.js';
import { clamp, saturate } from '../core/scalar.js';
import { CasterFan } from './caster-fan.js';
import { CpuCasters, type LampCasters } from './cpu-casters.js';
import { LampShadows, passFilters } from './cpu-shadows.js';
import { areaRamp, passTexture, shareWithin, strengthAt } from './cpu-shine.js';
import type { Lamp2D } from './lamp-list.js';
import { ABOVE_LEFT, ABOVE_RIGHT, BELOW_LEFT, BELOW_RIGHT, Lattice } from './lattice.js';
import type { MapMoment } from './moment.js';
import { outlineOf } from './outlines.js';
import { grown, rectAround, scaled, type Rect } from './rect.js';
import { toScene, type ViewFrame } from './view-frame.js';

/** In steps of the lattice: how far a point on a wall's face is moved into the open, and how much shadows are blurred. */
const NUDGE = 0.01;
const BLUR = 0.75;

export class CoarseLight {
  readonly lattice: Lattice;
  /** How hard it rains, and snows, at each point. */
  readonly falling: readonly Float32Array[];
  /** Whether it may do either at any point. */
  readonly falls: boolean[];
  readonly #moment: MapMoment;
  /** Red, green and blue of all but the lamps. */
  readonly #ambient: Float32Array;
  readonly #lamps: readonly Lamp2D[];
  readonly #casters: CpuCasters;
  readonly #openSides: Uint8Array;

  constructor(moment: MapMoment, { seen, size, zoom }: ViewFrame) {
    const { map, tiles, outdoors } = moment;
    const lattice = new Lattice(seen, (size[0] * size[1]) / zoom ** 2, zoom, map.tileSize);
    const lamps = moment.lampsOver(lattice.covered, lattice);
    const between = moment.between(lattice.covered, lamps);
    const outlines = moment.occludersOver(between).map((occluder) => outlineOf(occluder, lattice, lattice.perTile));
    const count = lattice.columns * lattice.rows;
    this.lattice = lattice;
    this.falling = outdoors.falling.map((amount) => new Float32Array(count).fill(amount));
    this.falls = outdoors.falling.map((amount) => amount > 0);
    this.#moment = moment;
    this.#lamps = lamps.read();
    this.#casters = new CpuCasters(moment, between, lattice, outlines);
    this.#openSides = lattice.openSides(tiles.solid);
    this.#ambient = new Float32Array(3 * count);
    this.#ambient.set(outdoors.color);
    for (let filled = 3; filled < 3 * count; filled *= 2) this.#ambient.copyWithin(filled, 0, filled);
    this.#addAreas();
    this.#addGlows();
  }

  /** Linear red, green and blue at each point, row by row, for what has this mask. */
  sumFor(mask: number): Float32Array {
    const sum = this.#ambient.slice();
    for (const lamp of this.#lamps) if (lamp.mask & mask) this.#addLamp(sum, lamp);
    return sum;
  }

  /** The points in a rectangle of the scene, from the first to the last. */
  #pointsIn({ left, top, right, bottom }: Rect): Rect {
    return {
      left: Math.max(Math.ceil(left), 0),
      top: Math.max(Math.ceil(top), 0),
      right: Math.min(Math.floor(right), this.lattice.columns - 1),
      bottom: Math.min(Math.floor(bottom), this.lattice.rows - 1),
    };
  }

  #addOver(rect: Rect, color: ArrayLike<number>, shareAt: (x: number, y: number, point: number) => number): void {
    const { left, top, right, bottom } = this.#pointsIn(rect);
    const sum = this.#ambient;
    for (let y = top; y <= bottom; y++) {
      for (let x = left, point = left + this.lattice.columns * y; x <= right; x++, point++) {
        const share = shareAt(x, y, point);
        for (let channel = 0; channel < 3; channel++) sum[3 * point + channel] += color[channel] * share;
      }
    }
  }

  #addAreas(): void {
    const { lattice } = this;
    const [rain, snow] = this.falling;
    const blend = this.#moment.blend * lattice.zoom;
    for (const area of this.#moment.areasOver(lattice.covered, lattice)) {
      const { low, high, ambient, falling } = area;
      falling.forEach((change, kind) => (this.falls[kind] ||= change > 0));
      const rect = { left: low[0], top: low[1], right: high[0], bottom: high[1] };
      this.#addOver(grown(rect, blend / 2), ambient, (x, y, point) => {
        const share = areaRamp(area, 0, blend, x) * areaRamp(area, 1, blend, y);
        rain[point] += falling[0] * share;
        snow[point] += falling[1] * share;
        return share;
      });
    }
  }

  #addGlows(): void {
    const [{ lattice }, { map, tiles }] = [this, this.#moment];
    for (const patch of tiles.glows.patchesTouching(scaled(grown(lattice.covered, 1), 1 / map.tileSize))) {
      const [left, top] = toScene(lattice, patch.left * map.tileSize, patch.top * map.tileSize);
      const [right, bottom] = toScene(lattice, patch.right * map.tileSize, patch.bottom * map.tileSize);
      const within = (place: number, low: number, high: number): number =>
        saturate(place - low + 0.5) - saturate(place - high + 0.5);
      const shareAt = (x: number, y: number): number => within(x, left, right) * within(y, top, bottom);
      this.#addOver(grown({ left, top, right, bottom }, 0.5), checkColor('glow', patch.value), shareAt);
    }
    for (const outline of this.#casters.outlines) {
      if (outline.glow === undefined) continue;
      this.#addOver(grown(outline.bounds, 0.5), checkColor('glow', outline.glow), (x, y) => shareWithin(outline, x, y));
    }
  }

  #addLamp(sum: Float32Array, lamp: Lamp2D): void {
    const { bulbX, bulbY, softness, radius, color } = lamp;
    const { columns } = this.lattice;
    const { texels } = this.#moment.textures;
    const points = this.#pointsIn(rectAround([lamp.x, lamp.y], radius));
    const fan =
      softness > 0 ? new CasterFan(this.#casters.of(lamp, points, BLUR), Math.max(softness, BLUR)) : undefined;
    const shadows = new LampShadows(softness, BLUR);
    const light = [0.5, 0.5, 0.5];
    for (let y = points.top; y <= points.bottom; y++) {
      const halfChord = Math.sqrt(Math.max(radius * radius - (y - lamp.y) ** 2, 0));
      const last = clamp(Math.floor(lamp.x + halfChord), -1, points.right);
      for (let x = clamp(Math.ceil(lamp.x - halfChord), points.left, columns); x <= last; x++) {
        const point = x + columns * y;
        const casters = fan?.towards(x - bulbX, y - bulbY);
        if (fan && !casters) continue;
        let strength = strengthAt(lamp, x, y);
        if (casters && strength > 0)
          strength *= seenFrom(this.#openSides[point], shadows, casters, x - bulbX, y - bulbY);
        if (strength === 0) continue;
        for (let channel = 0; channel < 3; channel++) light[channel] = color[channel] * strength;
        if (casters && casters.filters.length > 0) passFilters(light, casters.filters, x - bulbX, y - bulbY);
        if (lamp.textureSize !== 0) passTexture(light, texels, lamp, x, y);
        for (let channel = 0; channel < 3; channel++) sum[3 * point + channel] += light[channel];
      }
    }
  }
}

/** Where two walls meet at their corners, a point belongs to both sides, and has the light of the darker. */
function seenFrom(open: number, shadows: LampShadows, casters: LampCasters, x: number, y: number): number {
  const isBelow = (open & (BELOW_LEFT | BELOW_RIGHT)) !== 0;
  const isRight = (open & (isBelow ? BELOW_RIGHT : ABOVE_RIGHT)) !== 0;
  const nudgeX = isRight ? NUDGE : -NUDGE;
  const nudgeY = isBelow ? NUDGE : -NUDGE;
  const seen = shadows.visibility(casters, x + nudgeX, y + nudgeY);
  const isPinched = open === (ABOVE_LEFT | BELOW_RIGHT) || open === (ABOVE_RIGHT | BELOW_LEFT);
  return isPinched ? Math.min(seen, shadows.visibility(casters, x - nudgeX, y - nudgeY)) : seen;
}

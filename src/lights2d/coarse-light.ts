// The light of a view at the points of a lattice, by the twin's sums, in a few milliseconds.
import { checkColor } from '../core/color.js';
import { saturate } from '../core/scalar.js';
import { BLUR, fanOf, POINT_FLOATS } from './coarse-lamp.js';
import { edgesOf } from './cpu-casters.js';
import { LampShadows } from './cpu-shadows.js';
import { areaRamp, shareWithin } from './cpu-shine.js';
import type { Lamp2D } from './lamp-list.js';
import type { LampPatches } from './lamp-patches.js';
import { Lattice } from './lattice.js';
import type { MapMoment } from './moment.js';
import { outlineOf, type Outline } from './outlines.js';
import { grown, rectAround, scaled, type Rect } from './rect.js';
import { toScene, type ViewFrame } from './view-frame.js';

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
  readonly #patches: LampPatches;
  /** Of this frame only, so they are in no patch. */
  readonly #passing: readonly Outline[];

  constructor(moment: MapMoment, frame: ViewFrame, patches: LampPatches) {
    const { outdoors } = moment;
    const lattice = Lattice.over(frame, moment.map.tileSize);
    const lamps = moment.lampsOver(lattice.covered, lattice);
    const count = lattice.columns * lattice.rows;
    this.lattice = lattice;
    this.falling = outdoors.falling.map((amount) => new Float32Array(count).fill(amount));
    this.falls = outdoors.falling.map((amount) => amount > 0);
    this.#moment = moment;
    this.#lamps = lamps.read();
    this.#patches = patches;
    this.#passing = moment
      .passingOccludersOver(moment.between(lattice.covered, lamps))
      .map((occluder) => outlineOf(occluder, lattice, lattice.perTile));
    patches.beginFrame(moment, lattice);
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

  #addLamp(sum: Float32Array, lamp: Lamp2D): void {
    const { columns, rows, points } = this.lattice;
    const patch = this.#patches.of(lamp, this.lattice, this.#moment);
    if (!patch) return;
    const { bulbX, bulbY, softness, color } = lamp;
    const edges =
      softness > 0 ? edgesOf(this.#passing, lamp, rectAround([lamp.x, lamp.y], lamp.radius + softness)) : [];
    const fan = edges.length > 0 ? fanOf({ walls: [], allWalls: [], filters: [], edges }, lamp) : undefined;
    const shadows = new LampShadows(softness, BLUR);
    const [{ lit }, shiftX, shiftY] = [patch, patch.points.left - points.left, patch.points.top - points.top];
    for (let at = 0; at < lit.length; at += POINT_FLOATS) {
      const x = (lit[at] + shiftX) | 0;
      const y = (lit[at + 1] + shiftY) | 0;
      if (x < 0 || x >= columns || y < 0 || y >= rows) continue;
      const near = fan?.towards(x - bulbX, y - bulbY);
      const seen = near && near.edges.length > 0 ? shadows.visibility(near, x - bulbX, y - bulbY) : 1;
      const first = 3 * (x + columns * y);
      for (let channel = 0; channel < 3; channel++)
        sum[first + channel] += color[channel] * lit[at + 2 + channel] * seen;
    }
  }

  #addOver(rect: Rect, color: ArrayLike<number>, shareAt: (x: number, y: number, point: number) => number): void {
    const { left, top, right, bottom } = this.lattice.pointsIn(rect);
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
    for (const patch of tiles.glows.patches(scaled(grown(lattice.covered, 1), 1 / map.tileSize))) {
      const [left, top] = toScene(lattice, patch.left * map.tileSize, patch.top * map.tileSize);
      const [right, bottom] = toScene(lattice, patch.right * map.tileSize, patch.bottom * map.tileSize);
      const within = (place: number, low: number, high: number): number =>
        saturate(place - low + 0.5) - saturate(place - high + 0.5);
      const shareAt = (x: number, y: number): number => within(x, left, right) * within(y, top, bottom);
      this.#addOver(grown({ left, top, right, bottom }, 0.5), checkColor('glow', patch.value), shareAt);
    }
    for (const occluder of this.#moment.occludersOver(lattice.covered)) {
      if (occluder.glow === undefined) continue;
      const outline = outlineOf(occluder, lattice, lattice.perTile);
      this.#addOver(grown(outline.bounds, 0.5), checkColor('glow', occluder.glow), (x, y) =>
        shareWithin(outline, x, y),
      );
    }
  }
}

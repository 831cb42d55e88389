// A frame's models as oriented boxes, listed for each moving light, and for squares near the eye: of the ground, and of lamps.
import { constants as lamps } from '../../wgsl/bounce/small_lamp.wgsl';
import { constants, MODEL_BOX_BYTES, MODEL_BOX_WORDS as AT } from '../../wgsl/renderer/environment.wgsl';
import type { CheckedLight } from '../core/point-light.js';
import { withRoomFor } from '../core/room.js';
import { clamp, smoothstep } from '../core/scalar.js';
import { distance, subtract, type Vec3 } from '../core/vector.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import { gapTo, orientedBoxes, type Caster, type OrientedBox } from './oriented-box.js';

const { CONTACT_SIDE, CONTACT_SQUARE, LAMP_SIDE, LAMP_SQUARE } = constants;
const BOX_WORDS = /* @__PURE__ */ (() => MODEL_BOX_BYTES / 4)();

/** Past these counts, the nearest to the eye or to the light are kept. */
const MOST_CASTERS = 2048;
const MOST_SHADOWING_LIGHTS = 256;
const MOST_BOXES_PER_LIGHT = 64;
const MOST_BOXES_PER_SQUARE = 16;
const MOST_BOXES_UNDER_LAMPS = 96;
const MOST_BOXES_PER_LAMP = 32;

/** In blocks. A box whose second longest side is shorter than this may be something that a hand holds. */
const SLIM = 0.6;
/** Such a box casts no shadow from a light nearer than `least`, and its whole shadow from `full` on. */
const HELD_GAPS = { least: 0.5, full: 0.8 };
/** The same for a bulky box. */
const INSIDE_GAPS = { least: 0, full: 0.1 };

/** In blocks: the dark reaches as far as a box is wide, within these bounds. Less than 1, so that it passes no wall. */
const CONTACT_REACHES = [0.25, 0.9];
/** The dark fades out between these distances from the eye, within the squares. */
const CONTACT_FADE = [40, 56];

/** In blocks: the shadows of lamps fade out between these distances from the eye, so that their lamps are within the squares. */
const LAMP_FADE = [36, 48];

const awayOf = ({ centre }: OrientedBox): number => Math.sqrt(centre[0] ** 2 + centre[2] ** 2);

/** For each square of a grid around the view's origin, the first `most` boxes that come within their reach of it. */
function listBySquare(
  boxes: readonly OrientedBox[],
  { side, width, most }: { side: number; width: number; most: number },
  reachOf: (box: OrientedBox) => number,
): Map<number, OrientedBox[]> {
  const squares = new Map<number, OrientedBox[]>();
  const squareOf = (value: number): number => clamp(Math.floor(value / width) + side / 2, 0, side - 1);
  for (const box of boxes) {
    const x = box.centre[0];
    const z = box.centre[2];
    const reach = box.radius + reachOf(box);
    for (let row = squareOf(z - reach); row <= squareOf(z + reach); row++) {
      for (let column = squareOf(x - reach); column <= squareOf(x + reach); column++) {
        const listed = squares.get(column + side * row) ?? [];
        if (listed.length < most) listed.push(box);
        squares.set(column + side * row, listed);
      }
    }
  }
  return squares;
}

/** Each box's centre and radius, side by side, since every light is tried against all of them. */
function ballsOf(boxes: readonly OrientedBox[]): Float64Array {
  const balls = new Float64Array(4 * boxes.length);
  boxes.forEach(({ centre, radius }, at) => {
    for (let axis = 0; axis < 3; axis++) balls[4 * at + axis] = centre[axis];
    balls[4 * at + 3] = radius;
  });
  return balls;
}

function nearest<Item>(items: readonly Item[], most: number, distanceOf: (item: Item) => number): readonly Item[] {
  if (items.length <= most) return items;
  const aways = Float64Array.from(items, distanceOf);
  const farthest = aways.toSorted()[most - 1];
  return items.filter((_, at) => aways[at] <= farthest).slice(0, most);
}

export class ModelBoxes {
  readonly records: GrowingBuffer;
  readonly runs: GPUBuffer;
  /** Whether any box is near enough to darken the ground. */
  hasContact = false;
  readonly #queue: GPUQueue;
  readonly #runs = new Uint32Array(CONTACT_SIDE ** 2 + LAMP_SIDE ** 2);
  #hasRuns = false;
  #words = new Float32Array(0);
  #count = 0;

  constructor(resources: Resources) {
    this.records = new GrowingBuffer(resources, 'model boxes', 'storage', 1024 * MODEL_BOX_BYTES);
    this.runs = resources.uniform('runs of model boxes', this.#runs.byteLength);
    this.#queue = resources.device.queue;
  }

  /** Returns the first of each light's boxes, and the one after its last. */
  set(
    casters: readonly Caster[],
    lights: readonly CheckedLight[],
    view: View,
    focus: Vec3,
    hasSharpLamps: boolean,
  ): Map<CheckedLight, number[]> {
    const kept = nearest(casters, MOST_CASTERS, ({ centre }) => distance(centre, focus));
    const boxes = kept.flatMap((caster) => orientedBoxes(caster, view.origin));
    const runs = new Map<CheckedLight, number[]>();
    this.#count = 0;
    const balls = ballsOf(boxes);
    const shaded = boxes.length > 0 ? lights : [];
    for (const light of nearest(shaded, MOST_SHADOWING_LIGHTS, ({ position }) => distance(position, focus))) {
      const first = this.#count;
      this.#addAround(subtract(light.position, view.origin), light.range, boxes, balls);
      runs.set(light, [first, this.#count]);
    }
    const [afterLights, hadRuns] = [this.#count, this.#hasRuns];
    if (hadRuns) this.#runs.fill(0);
    this.#addContacts(boxes);
    if (hasSharpLamps) this.#addUnderLamps(boxes);
    this.#hasRuns = this.#count > afterLights;
    if (hadRuns || this.#hasRuns) this.#queue.writeBuffer(this.runs, 0, this.#runs);
    this.records.write(this.#words.subarray(0, this.#count * BOX_WORDS));
    return runs;
  }

  #addAround(light: Vec3, range: number, boxes: readonly OrientedBox[], balls: Float64Array): void {
    const near: { box: OrientedBox; gap: number }[] = [];
    const [x, y, z] = light;
    for (let at = 0; at < boxes.length; at++) {
      const squared = (balls[4 * at] - x) ** 2 + (balls[4 * at + 1] - y) ** 2 + (balls[4 * at + 2] - z) ** 2;
      if (squared < (range + balls[4 * at + 3]) ** 2) near.push({ box: boxes[at], gap: gapTo(boxes[at], light) });
    }
    near.sort((a, b) => a.gap - b.gap);
    for (const { box, gap } of near.slice(0, MOST_BOXES_PER_LIGHT)) {
      const { least, full } = box.width < SLIM ? HELD_GAPS : INSIDE_GAPS;
      if (gap > least) this.#add(box, box.opacity * smoothstep(least, full, gap), box.radius, gap);
    }
  }

  #addContacts(boxes: readonly OrientedBox[]): void {
    const reachOf = ({ width }: OrientedBox): number => clamp(width, CONTACT_REACHES[0], CONTACT_REACHES[1]);
    const near = boxes.filter((box) => awayOf(box) < CONTACT_FADE[1]);
    const grid = { side: CONTACT_SIDE, width: CONTACT_SQUARE, most: MOST_BOXES_PER_SQUARE };
    this.hasContact = near.length > 0;
    for (const [square, listed] of listBySquare(near, grid, reachOf)) {
      this.#runs[square] = (this.#count << 8) | listed.length;
      for (const box of listed)
        this.#add(box, box.opacity * (1 - smoothstep(CONTACT_FADE[0], CONTACT_FADE[1], awayOf(box))), reachOf(box), 0);
    }
  }

  #addUnderLamps(boxes: readonly OrientedBox[]): void {
    const near = boxes.filter((box) => awayOf(box) < LAMP_FADE[1]).sort((a, b) => awayOf(a) - awayOf(b));
    const grid = { side: LAMP_SIDE, width: LAMP_SQUARE, most: MOST_BOXES_PER_LAMP };
    for (const [square, listed] of listBySquare(near.slice(0, MOST_BOXES_UNDER_LAMPS), grid, () => lamps.SHARP_FAR)) {
      this.#runs[CONTACT_SIDE ** 2 + square] = (this.#count << 8) | listed.length;
      for (const box of listed)
        this.#add(box, box.opacity * (1 - smoothstep(LAMP_FADE[0], LAMP_FADE[1], awayOf(box))), box.radius, 0);
    }
  }

  #add({ centre, x, y, half }: OrientedBox, opacity: number, reach: number, gap: number): void {
    const at = BOX_WORDS * this.#count;
    this.#count++;
    this.#words = withRoomFor(this.#words, at + BOX_WORDS);
    const words = this.#words;
    for (let axis = 0; axis < 3; axis++) {
      words[at + AT.centre + axis] = centre[axis];
      words[at + AT.x + axis] = x[axis];
      words[at + AT.y + axis] = y[axis];
      words[at + AT.half + axis] = half[axis];
    }
    words[at + AT.reach] = reach;
    words[at + AT.nearest] = gap;
    words[at + AT.opacity] = opacity;
  }
}

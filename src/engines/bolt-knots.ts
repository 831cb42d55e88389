// Bolts from the twin, as a float texture that an engine's shader makes quads of: one from each knot to the next.
import { constants } from '../../wgsl/engines/bolts.wgsl';
import { resolveBolts, type Bolt, type ResolvedBolt } from '../bolts/bolt.js';
import { knotAt, pathsOf, shapeKey, type Knot, type StrandPath } from '../bolts/cpu.js';
import { checkInteger, checkNumber } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import { cellAmid, scale, type Vec3 } from '../core/vector.js';
import { QUAD_CORNERS } from '../gpu/quad-indices.js';

export interface EngineBoltsOptions {
  /** More segments than this are refused. Default 131,072. */
  readonly maxSegments?: number;
  /** The strength of the halo, from 0, for a game with a bloom of its own, to 1 (the default). */
  readonly glow?: number;
}

const { KNOTS_PER_ROW, CORE, GLOW } = constants;
const FLOATS_PER_KNOT = 8;
/** At four knots a segment, the worst case, they fit the 2,048 rows that every WebGL 2 allows. */
const MOST_SEGMENTS = 250_000;
/** Room for one natural bolt. */
const FIRST_ROWS = 16;
/** Less light than this changes no byte of a night sky. */
const INVISIBLE = 1 / 2048;
/** A glow is wide and soft, so it follows a trunk in 2^6 segments. */
const GLOW_LEVELS = 6;
/** A glow's diameter, in widths of the trunk and at most in pixels. */
const GLOW_WIDTHS = 30;
const WIDEST_GLOW = 256;
/** A glow comes near this colour value as a bolt gets brighter, and is half way at `HALF_GLOW_AT`. */
const FULL_GLOW = 0.9;
const HALF_GLOW_AT = 40;

const peakOf = ({ color }: Knot): number => Math.max(color[0], color[1], color[2]);

export class BoltKnots {
  readonly width: number = 2 * KNOTS_PER_ROW;
  /** RGBA texels. It is replaced by a longer array when the bolts outgrow it, and never shrinks. */
  texels: Float32Array = new Float32Array(FIRST_ROWS * KNOTS_PER_ROW * FLOATS_PER_KNOT);
  /** The cell from which the positions measure, so that they stay precise far out. */
  origin: Vec3 = [0, 0, 0];
  readonly #maxSegments: number;
  readonly #glow: number;
  #count = 0;
  /** Those of the last frame: a strike keeps its shape while it grows, flickers and fades. */
  #shapes = new Map<string, StrandPath[]>();
  #isDestroyed = false;

  constructor(options: EngineBoltsOptions) {
    const { maxSegments = 1 << 17, glow = 1 } = checkFields('options', options, {
      maxSegments: 'number',
      glow: 'number',
    });
    this.#maxSegments = checkInteger('maxSegments', maxSegments, 1, MOST_SEGMENTS);
    this.#glow = checkNumber('glow', glow, 0, 1);
  }

  get height(): number {
    return this.#capacity / KNOTS_PER_ROW;
  }

  /** How many of `createQuads`' indices to draw. */
  get indexCount(): number {
    return 6 * Math.max(this.#count - 1, 0);
  }

  get #capacity(): number {
    return this.texels.length / FLOATS_PER_KNOT;
  }

  /** A mesh for as many knots as fit. The shader places each vertex by its number, so another shader draws nothing. */
  createQuads(): { positions: Float32Array; indices: Uint32Array } {
    const indices = new Uint32Array(6 * this.#capacity);
    for (let at = 0; at < indices.length; at++) indices[at] = 4 * Math.floor(at / 6) + QUAD_CORNERS[at % 6];
    return { positions: new Float32Array(3 * 4 * this.#capacity), indices };
  }

  set(list: readonly Bolt[]): void {
    if (this.#isDestroyed) throw new FulgurError('destroyed', 'These bolts have been destroyed.');
    const bolts = resolveBolts(list, this.#maxSegments);
    const shapes = new Map<string, StrandPath[]>();
    this.origin = cellAmid(bolts.flatMap(({ from, to }) => [from, to]));
    this.#count = 0;
    for (const bolt of bolts) {
      const key = shapeKey(bolt);
      const paths = this.#shapes.get(key) ?? pathsOf(bolt);
      shapes.set(key, paths);
      for (const path of paths) this.#addStrand(bolt, path);
    }
    this.#shapes = shapes;
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#shapes.clear();
  }

  #addStrand(bolt: ResolvedBolt, { strand, points }: StrandPath): void {
    const last = points.length - 1;
    this.#addRow(CORE, points, 1, (index) => knotAt(bolt, strand, index / last));
    const stride = Math.min(2 ** Math.max(bolt.depth - GLOW_LEVELS, 0), last);
    this.#addRow(GLOW, points, stride, (index) => this.#glowOf(bolt, knotAt(bolt, strand, index / last)));
  }

  /** A thin branch has a glow as wide as the trunk's and fainter, as under a bloom. A line that is not even white has next to none. */
  #glowOf(bolt: ResolvedBolt, knot: Knot): Knot {
    const share = knot.width / (bolt.width || 1);
    const light = peakOf(knot) * share;
    const onset = light / (light + 1);
    const strength = (this.#glow * FULL_GLOW * onset * share) / (light + HALF_GLOW_AT);
    return { width: Math.min(GLOW_WIDTHS * bolt.width, WIDEST_GLOW), color: scale(knot.color, strength) };
  }

  /** Adds every `stride`th point, unless none of them would show. */
  #addRow(kind: number, points: readonly Vec3[], stride: number, knotOf: (index: number) => Knot): void {
    const first = this.#count;
    let brightest = 0;
    for (let index = 0; index < points.length; index += stride) {
      const knot = knotOf(index);
      brightest = Math.max(brightest, peakOf(knot) * Math.min(knot.width, 1));
      this.#addKnot(points[index], knot, index + stride < points.length ? kind : 0);
    }
    if (brightest < INVISIBLE) this.#count = first;
  }

  #addKnot(point: Vec3, { width, color }: Knot, kind: number): void {
    // The shader reads one knot past the last.
    if (this.#count + 2 > this.#capacity) {
      const longer = new Float32Array(2 * this.texels.length);
      longer.set(this.texels);
      this.texels = longer;
    }
    const at = FLOATS_PER_KNOT * this.#count++;
    for (let axis = 0; axis < 3; axis++) {
      this.texels[at + axis] = point[axis] - this.origin[axis];
      this.texels[at + 4 + axis] = color[axis];
    }
    this.texels[at + 3] = width;
    this.texels[at + 7] = kind;
  }
}

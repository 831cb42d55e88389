import { checkNumber, checkObject, checkPoint } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { frozen } from '../core/frozen.js';
import { areaOf, rectAround, SparseGrid, squaresOf, type Rect } from './rect.js';
import { lightSchema, MAX_LIGHTS, parse, type Light2D, type Light2DInput } from './schema.js';

/** A light that spans more buckets than this is kept aside, and offered to every view. */
const MAX_BUCKETS_PER_LIGHT = 64;

export const reachOf = ({ radius, scale }: Light2D): number => radius * scale;

/** Lights by handle, in a spatial hash. Each is in every bucket that its reach touches, so no view can miss it. */
export class LightSet {
  readonly bucketSize: number;
  /** Counts changes. */
  revision = 0;
  readonly #lights = new Map<number, Light2D>();
  readonly #buckets = new SparseGrid<Set<number>>();
  readonly #oversized = new Set<number>();
  /** How many lights name each texture. */
  readonly #textureUses = new Map<string, number>();
  readonly #checkLayer: (name: string, layer: string) => void;
  #lastHandle = 0;

  constructor(bucketSize: number, checkLayer: (name: string, layer: string) => void) {
    this.bucketSize = bucketSize;
    this.#checkLayer = checkLayer;
  }

  get size(): number {
    return this.#lights.size;
  }

  /** The names of the textures that its lights use. */
  get textures(): string[] {
    return [...this.#textureUses.keys()];
  }

  /** Handles and lights, in the order in which they were added. */
  entries(): IterableIterator<[number, Light2D]> {
    return this.#lights.entries();
  }

  has(handle: number): boolean {
    return this.#lights.has(handle);
  }

  get(handle: number): Light2D {
    const light = this.#lights.get(handle);
    if (!light) throw invalidArgument('handle', handle, 'that of a light in the map');
    return light;
  }

  /** Returns the light's handle. Handles are never reused. */
  add(input: Light2DInput): number {
    if (this.size === MAX_LIGHTS) throw new FulgurError('limit-exceeded', `A map holds at most ${MAX_LIGHTS} lights.`);
    this.#insert(this.#lastHandle + 1, this.#check(input));
    return ++this.#lastHandle;
  }

  /** Changes some fields. `undefined` restores a field's default. */
  update(handle: number, changes: Partial<Light2DInput>): void {
    const light = this.#check({ ...this.get(handle), ...checkObject('changes', changes) });
    this.#unlink(handle);
    this.#insert(handle, light);
  }

  move(handle: number, position: readonly number[]): void {
    this.update(handle, { position });
  }

  remove(handle: number): void {
    this.#unlink(handle);
    this.#lights.delete(handle);
  }

  /** The light whose centre is nearest to a point, if within `reach` and on `layer` where that is given. */
  pick(point: readonly number[], reach = 16, layer?: string): number | undefined {
    const [x, y] = checkPoint('point', point);
    let [nearest, picked]: [number, number?] = [checkNumber('reach', reach, 0)];
    for (const handle of this.inBuckets(this.bucketsOf(rectAround(point, reach)))) {
      const light = this.get(handle);
      const away = Math.hypot(light.position[0] - x, light.position[1] - y);
      if (away <= nearest && (layer === undefined || (light.layer ?? layer) === layer))
        [nearest, picked] = [away, handle];
    }
    return picked;
  }

  /** The buckets that a rectangle touches. */
  bucketsOf(rect: Rect): Rect {
    return squaresOf(rect, this.bucketSize);
  }

  /** The handles of all lights that may reach some buckets, in order. */
  inBuckets(range: Rect): number[] {
    const handles = new Set(this.#oversized);
    for (const { value } of this.#buckets.within(range)) for (const handle of value) handles.add(handle);
    return [...handles].sort((a, b) => a - b);
  }

  /** How many lights each of some buckets holds, for an overlay. Empty ones are left out. */
  bucketCounts(range: Rect): { x: number; y: number; count: number }[] {
    return this.#buckets.within(range).map(({ x, y, value }) => ({ x, y, count: value.size }));
  }

  #check(input: Light2DInput): Light2D {
    const light = parse('light', lightSchema, input);
    if (light.layer !== undefined) this.#checkLayer('light.layer', light.layer);
    // The hash would lose track of a light that was changed in place.
    return frozen(light);
  }

  #rangeOf(light: Light2D): Rect {
    return this.bucketsOf(rectAround(light.position, reachOf(light)));
  }

  #countTexture({ texture }: Light2D, change: number): void {
    if (texture === undefined) return;
    const uses = (this.#textureUses.get(texture) ?? 0) + change;
    if (uses > 0) this.#textureUses.set(texture, uses);
    else this.#textureUses.delete(texture);
  }

  #insert(handle: number, light: Light2D): void {
    const range = this.#rangeOf(light);
    this.#lights.set(handle, light);
    this.#countTexture(light, 1);
    this.revision++;
    if (areaOf(range) > MAX_BUCKETS_PER_LIGHT) {
      this.#oversized.add(handle);
      return;
    }
    for (let y = range.top; y < range.bottom; y++) {
      for (let x = range.left; x < range.right; x++)
        (this.#buckets.get(x, y) ?? this.#buckets.set(x, y, new Set())).add(handle);
    }
  }

  #unlink(handle: number): void {
    const range = this.#rangeOf(this.get(handle));
    this.#countTexture(this.get(handle), -1);
    this.revision++;
    if (this.#oversized.delete(handle)) return;
    for (const { x, y, value } of this.#buckets.within(range)) {
      if (value.delete(handle) && value.size === 0) this.#buckets.delete(x, y);
    }
  }
}

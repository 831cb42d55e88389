import { checkObject } from '../core/checks.js';
import type { Point2D } from '../core/view-2d.js';
import { rectAround } from './rect.js';
import { lightSchema, MAX_LIGHTS, parse, pointSchema, type Light2D, type Light2DInput } from './schema.js';
import { SpatialSet, type CheckLayer } from './spatial-set.js';

export const reachOf = ({ radius, scale }: Light2D): number => radius * scale;

/** A map's lights, by handle. */
export class LightSet extends SpatialSet<Light2D> {
  /** How many lights name each texture. */
  readonly #textureUses = new Map<string, number>();

  constructor(bucketSize: number, checkLayer: CheckLayer) {
    super(bucketSize, checkLayer, {
      name: 'light',
      one: 'a light',
      many: 'lights',
      most: MAX_LIGHTS,
      schema: lightSchema,
      boundsOf: (light) => rectAround(light.position, reachOf(light)),
      gapTo: ({ position }, x, y) => Math.hypot(position[0] - x, position[1] - y),
    });
  }

  /** The names of the textures that its lights use. */
  get textures(): string[] {
    return [...this.#textureUses.keys()];
  }

  /** Returns the light's handle. Handles are never reused. */
  add(input: Light2DInput): number {
    const handle = this.insert(this.check(input));
    this.#countTexture(handle, 1);
    return handle;
  }

  /** Changes some fields. `undefined` restores a field's default. */
  update(handle: number, changes: Partial<Light2DInput>): void {
    const light = this.check({ ...this.get(handle), ...checkObject('changes', changes) });
    this.#countTexture(handle, -1);
    this.replace(handle, light);
    this.#countTexture(handle, 1);
  }

  move(handle: number, position: Point2D): void {
    this.replace(handle, { ...this.get(handle), position: parse('light.position', pointSchema, position) });
  }

  override remove(handle: number): void {
    this.#countTexture(handle, -1);
    super.remove(handle);
  }

  /** The light whose centre is nearest to a point, if within `reach` and on `layer` where that is given. */
  pick(point: Point2D, reach = 16, layer?: string): number | undefined {
    return this.nearest(point, reach, layer);
  }

  #countTexture(handle: number, change: number): void {
    const { texture } = this.get(handle);
    if (texture === undefined) return;
    const uses = (this.#textureUses.get(texture) ?? 0) + change;
    if (uses > 0) this.#textureUses.set(texture, uses);
    else this.#textureUses.delete(texture);
  }
}

import { checkNumber, checkObject } from '../core/checks.js';
import { checkPoint2D, type Point2D } from '../core/view-2d.js';
import { rectAround } from './rect.js';
import { MAX_OCCLUDERS, occluderSchema, parse, type Occluder, type OccluderInput } from './schema.js';
import { boundsOf, signedGapTo } from './shapes.js';
import { SpatialSet } from './spatial-set.js';

/** A map's polygons and circles that cast shadows, by handle. */
export class OccluderSet extends SpatialSet<Occluder> {
  readonly #checkLayer: (name: string, layer: string) => void;

  constructor(bucketSize: number, checkLayer: (name: string, layer: string) => void) {
    super(bucketSize, { one: 'an occluder', many: 'occluders', most: MAX_OCCLUDERS, boundsOf });
    this.#checkLayer = checkLayer;
  }

  /** Returns the occluder's handle. Handles are never reused. */
  add(input: OccluderInput): number {
    return this.insert(this.#check(input));
  }

  /** Changes some fields. `undefined` clears one. */
  update(handle: number, changes: OccluderInput): void {
    this.replace(handle, this.#check({ ...this.get(handle), ...checkObject('changes', changes) }));
  }

  /** The last one added that holds a point, or else the nearest within `reach`; on `layer` where that is given. */
  pick(point: Point2D, reach = 0, layer?: string): number | undefined {
    const [x, y] = checkPoint2D('point', point);
    let [nearest, picked]: [number, number?] = [checkNumber('reach', reach, 0)];
    for (const handle of this.inBuckets(this.bucketsOf(rectAround([x, y], reach)))) {
      const occluder = this.get(handle);
      const away = Math.max(signedGapTo(occluder, x, y), 0);
      if (away <= nearest && (layer === undefined || (occluder.layer ?? layer) === layer))
        [nearest, picked] = [away, handle];
    }
    return picked;
  }

  #check(input: OccluderInput): Occluder {
    const occluder = parse('occluder', occluderSchema, input);
    if (occluder.layer !== undefined) this.#checkLayer('occluder.layer', occluder.layer);
    return occluder;
  }
}

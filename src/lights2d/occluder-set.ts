import { checkObject } from '../core/checks.js';
import type { Point2D } from '../core/view-2d.js';
import { MAX_OCCLUDERS, occluderSchema, type Occluder, type OccluderInput } from './schema.js';
import { boundsOf, signedGapTo } from './shapes.js';
import { SpatialSet, type CheckLayer } from './spatial-set.js';

/** A map's polygons and circles that cast shadows, by handle. */
export class OccluderSet extends SpatialSet<Occluder> {
  constructor(bucketSize: number, checkLayer: CheckLayer) {
    super(bucketSize, checkLayer, {
      name: 'occluder',
      one: 'an occluder',
      many: 'occluders',
      most: MAX_OCCLUDERS,
      schema: occluderSchema,
      boundsOf,
      gapTo: (occluder, x, y) => Math.max(signedGapTo(occluder, x, y), 0),
    });
  }

  /** Returns the occluder's handle. Handles are never reused. */
  add(input: OccluderInput): number {
    return this.insert(this.check(input));
  }

  /** Changes some fields. `undefined` clears one. */
  update(handle: number, changes: OccluderInput): void {
    this.replace(handle, this.check({ ...this.get(handle), ...checkObject('changes', changes) }));
  }

  /** The last one added that holds a point, or else the nearest within `reach`; on `layer` where that is given. */
  pick(point: Point2D, reach = 0, layer?: string): number | undefined {
    return this.nearest(point, reach, layer);
  }
}

import { raycast, type Ray, type RayHit } from 'fulgur';
import type { Scene } from 'fulgur/terrain';

/** The part of a world that is drawn. */
export type Drawn = Pick<Scene, 'world' | 'bounds'>;

export const NOTHING_THERE = 'There is no block under the pointer.';

/** The block that the picture shows along a ray. */
export const pick = ({ world, bounds }: Drawn, ray: Ray): RayHit | undefined =>
  raycast(world, ray, { maxDistance: 16_384, bounds });

import type { LightMap, Tile } from 'fulgur';

const RADIUS = 8;

/** A light that walks as a player would: walls and shapes stop it, and stairs change its layer. */
export class Lantern {
  position: readonly number[] = [0, 0];
  /** Where it is walking by itself. */
  goal: readonly number[] | undefined;

  /** Puts it down anywhere, whatever lies between. */
  place(point: readonly number[]): void {
    this.position = point.map(Math.round);
    this.goal = undefined;
  }

  /** `heading` is -1, 0 or 1 along each axis. Returns the layer that it ends on. */
  walk(map: LightMap, layer: string, heading: readonly number[], distance: number): string {
    this.goal = undefined;
    // A pixel at a time, so that a slow frame skips no wall and no stair.
    for (let step = 0; step < distance / Math.hypot(...heading); step++) layer = this.#step(map, layer, heading);
    return layer;
  }

  /** Gives up the goal on reaching it, or what stops it. Returns the layer that it ends on. */
  approachGoal(map: LightMap, layer: string, distance: number): string {
    for (let walked = 0; this.goal && walked < distance;) {
      const before = this.position;
      const heading = this.goal.map((value, axis) => Math.sign(Math.round(value) - before[axis]));
      layer = this.#step(map, layer, heading);
      if (this.position === before) this.goal = undefined;
      walked += Math.hypot(...heading);
    }
    return layer;
  }

  #step(map: LightMap, layer: string, heading: readonly number[]): string {
    const tileAt = (point: readonly number[]): Tile => map.getTile(map.tileAt(point), layer);
    const isTaken = (point: readonly number[]): boolean =>
      tileAt(point).solid || map.occluders.pick(point, 0.5, layer) !== undefined;
    const reach = Math.max(1, Math.min(RADIUS, map.tileSize / 4));
    for (const axis of [0, 1].filter((each) => heading[each] !== 0)) {
      const from = this.position;
      const here = tileAt(from);
      // It may always leave a wall or a shape that was put over it.
      if (!isTaken(from) && isTaken(from.with(axis, from[axis] + reach * heading[axis]))) continue;
      this.position = from.with(axis, from[axis] + heading[axis]);
      // A stair acts on entering. The one that leads back may lie on the same tiles.
      const { changeTo } = tileAt(this.position);
      if (changeTo !== undefined && changeTo !== here.changeTo) layer = changeTo;
    }
    return layer;
  }
}

// The outlines that both the scenery and the marks over it draw.
import type { LightMap, Occluder, Rect } from 'fulgur';

/** One path, so that no seam shows between rectangles. `side` is that of a tile. */
export function pathOfTiles(patches: readonly Rect[], side: number): Path2D {
  const path = new Path2D();
  for (const { left, top, right, bottom } of patches)
    path.rect(left * side, top * side, (right - left) * side, (bottom - top) * side);
  return path;
}

/** One path for each colour. */
export function pathsByColor<Patch extends Rect>(
  patches: readonly Patch[],
  side: number,
  colorOf: (patch: Patch) => string,
): Map<string, Path2D> {
  const paths = new Map<string, Path2D>();
  for (const patch of patches) {
    const color = colorOf(patch);
    if (!paths.has(color)) paths.set(color, new Path2D());
    paths.get(color)!.addPath(pathOfTiles([patch], side));
  }
  return paths;
}

export function pathOfEdges(edges: readonly Record<'from' | 'to', readonly number[]>[], side: number): Path2D {
  const path = new Path2D();
  for (const { from, to } of edges) {
    path.moveTo(from[0] * side, from[1] * side);
    path.lineTo(to[0] * side, to[1] * side);
  }
  return path;
}

export function circlePath([x, y]: readonly number[], radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function linePath(points: readonly (readonly number[])[]): Path2D {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

export function pathOfShape({ points, centre, radius }: Occluder): Path2D {
  const path = points ? linePath(points) : circlePath(centre, radius);
  path.closePath();
  return path;
}

export function tilesIn({ tileSize }: LightMap, { left, top, right, bottom }: Rect): Rect {
  return { left: left / tileSize, top: top / tileSize, right: right / tileSize, bottom: bottom / tileSize };
}

export function shapesIn({ occluders }: LightMap, layer: string, seen: Rect): Occluder[] {
  return occluders
    .inBuckets(occluders.bucketsOf(seen))
    .map((handle) => occluders.get(handle))
    .filter((shape) => (shape.layer ?? layer) === layer);
}

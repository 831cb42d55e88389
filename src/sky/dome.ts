import { checkNumber, checkPositive } from '../core/checks.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';

export interface DomeShape {
  /** Default 1000. */
  readonly radius?: number;
  /** Default: the radius. Any other height makes half an ellipsoid. */
  readonly height?: number;
  /** Bands from the horizon to the top: at least 1, at most 1,024. Default 8. */
  readonly rings?: number;
  /** Steps around: at least 4, at most 1,024. Default 24. */
  readonly segments?: number;
}

const DOME_FIELDS: Fields<DomeShape> = { radius: 'number', height: 'number', rings: 'number', segments: 'number' };

export interface DomeMesh {
  readonly points: readonly Vec3[];
  /** One triangle strip, anticlockwise from inside. Bands are joined by triangles of no area. */
  readonly indices: Uint32Array<ArrayBuffer>;
  /** The indices up to here are the half sphere. The rest is one band that closes it below the horizon. */
  readonly upperCount: number;
  readonly rings: number;
  readonly segments: number;
}

export function domeMesh(shape: DomeShape = {}): DomeMesh {
  const radius = checkPositive('dome.radius', checkFields('dome', shape, DOME_FIELDS).radius ?? 1000, 1e9);
  const height = checkPositive('dome.height', shape.height ?? radius, 1e9);
  const rings = Math.max(1, Math.floor(checkNumber('dome.rings', shape.rings ?? 8, -Infinity, 1024)));
  const segments = Math.max(4, Math.floor(checkNumber('dome.segments', shape.segments ?? 24, -Infinity, 1024)));

  // The top, then each circle from the highest to the horizon, then the bottom. No point is repeated, so no seam can open.
  const points: Vec3[] = [[0, height, 0]];
  for (let ring = 1; ring <= rings; ring++) {
    const elevation = ((rings - ring) / rings) * (Math.PI / 2);
    for (let segment = 0; segment < segments; segment++) {
      const around = (2 * Math.PI * segment) / segments;
      points.push([
        radius * Math.cos(elevation) * Math.cos(around),
        height * Math.sin(elevation),
        radius * Math.cos(elevation) * Math.sin(around),
      ]);
    }
  }
  points.push([0, -height, 0]);

  const pointAt = (ring: number, segment: number): number =>
    ring === 0 ? 0 : Math.min(1 + (ring - 1) * segments + (segment % segments), points.length - 1);
  // A band ends on the point where the next one begins, which makes the triangles between them vanish.
  const perBand = 2 * (segments + 1);
  const indices = new Uint32Array(perBand * (rings + 1)).map((_, at) =>
    pointAt(Math.floor(at / perBand) + (at % 2), (at % perBand) >> 1),
  );
  return { points, indices, upperCount: perBand * rings, rings, segments };
}

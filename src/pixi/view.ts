// Reads from PixiJS's scene where the view lies in the map.
import { Container, type Matrix, type Renderer } from 'pixi.js';
import { applied, composed, determinantOf, inverted, type Affine } from '../canvas/affine.js';
import { invalidArgument } from '../core/errors.js';
import type { MapView } from '../core/view-2d.js';

export const affineOf = ({ a, b, c, d, tx, ty }: Matrix): Affine => [a, b, c, d, tx, ty];

/** From its own coordinates to the screen's, as they are now. Old versions' `getGlobalTransform` has the wrong order. */
export function toScreen(container: Container): Affine {
  container.updateLocalTransform();
  const own = affineOf(container.localTransform);
  return container.parent ? composed(toScreen(container.parent), own) : own;
}

/** A mirrored container is lit as if it were not, and the picture is then to be shown from right to left. */
export function viewOver(container: Container, renderer: Renderer): { view: MapView; isMirrored: boolean } {
  if (!(container instanceof Container)) throw invalidArgument('over', container, 'a Container');
  const transform = toScreen(container);
  const isMirrored = determinantOf(transform) < 0;
  const [a, b, c, d] = transform.map((value, at) => (isMirrored && at % 2 === 0 ? -value : value));
  const scale = Math.hypot(a, b);
  if (!(scale > 0) || Math.max(Math.abs(b + c), Math.abs(a - d)) > 1e-6 * scale)
    throw invalidArgument("over's transform", transform.slice(0, 4), 'a move, a turn, a mirroring and an even scale');
  const { width, height } = renderer.screen;
  const view = {
    centre: applied(inverted(transform), width / 2, height / 2),
    size: [width, height].map((side) => Math.max(1, Math.round(side * renderer.resolution))),
    zoom: scale * renderer.resolution,
    angle: (180 * Math.atan2(b, a)) / Math.PI,
  };
  return { view, isMirrored };
}

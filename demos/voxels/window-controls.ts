import type { Box } from 'fulgur';
import type GUI from 'lil-gui';
import type { Shell } from '../shell/shell.js';
import { clamp } from '../shell/space.js';
import { windowOn, type Place } from './places.js';

/** Sliders that move the window over a world that is larger than it. It follows the surface until it is cut. */
export function addWindowControls(shell: Shell, place: Place, whole: Box, moved: () => void): GUI {
  const folder = shell.gui.addFolder('Window');
  const rangeOf = (axis: number): [number, number] => [whole.origin[axis], whole.origin[axis] + whole.size[axis] - 1];
  const topLayer = (): number => {
    const { origin, size } = place.scene.bounds;
    return clamp(origin[1] + size[1] - 1, ...rangeOf(1));
  };
  const { origin, size } = place.scene.bounds;
  const [x, z] = [0, 2].map((axis) => origin[axis] + (size[axis] >> 1));
  const centre = { x, y: topLayer(), z, isCut: place.isCut ?? false };
  let shown = { ...centre };
  const move = (): void => {
    if (JSON.stringify(centre) === JSON.stringify(shown)) return;
    centre.isCut ||= centre.y !== shown.y;
    const middle = centre.isCut ? [centre.x, centre.y, centre.z] : [centre.x, centre.z];
    place.scene = windowOn(place.scene.world, middle, shell.size[0] / shell.size[1]);
    place.isCut = centre.isCut;
    if (!centre.isCut) centre.y = topLayer();
    shown = { ...centre };
    for (const control of folder.controllers) control.updateDisplay();
    moved();
    shell.say(`The window starts at ${place.scene.bounds.origin.join(', ')}.`);
  };
  folder.add(centre, 'x', ...rangeOf(0), 1).name('Centre x');
  folder.add(centre, 'z', ...rangeOf(2), 1).name('Centre z');
  folder.add(centre, 'y', ...rangeOf(1), 1).name('Cut at y');
  folder.add(centre, 'isCut').name('Keep the cut');
  return folder.onFinishChange(() => void shell.attempt(move));
}

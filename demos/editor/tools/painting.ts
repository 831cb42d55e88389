import type { TileInput } from 'fulgur';
import { brightened } from '../colors.js';
import type { Brush } from '../state.js';
import { distance, type Drag, type Editor, type Point, type Tool } from './tool.js';

const OPEN: TileInput = { solid: false, color: undefined, filter: undefined, changeTo: undefined };
const HELP = {
  mouse: 'Drag to paint, right-drag to erase, Shift-drag to pan.',
  touch: 'Drag to paint. Two fingers pan and zoom.',
};

/** A tile is a wall, glass or a stair, and any of them may glow. */
function tileOf({ kind, wallColor, glassColor, glowColor, glowStrength, stairTo }: Brush, erases: boolean): TileInput {
  if (kind === 'glow') return { glow: erases ? undefined : brightened(glowColor, glowStrength) };
  if (erases) return { ...OPEN, glow: undefined };
  if (kind === 'wall') return { ...OPEN, solid: true, color: wallColor };
  return kind === 'glass' ? { ...OPEN, filter: glassColor } : { ...OPEN, changeTo: stairTo };
}

/** `tileNow` is asked at each move, so that a stroke never paints with a name that has since changed. */
function stroke({ workspace: { map }, state }: Editor, start: Point, tileNow: () => TileInput): Drag {
  let last = start;
  const paintTo: Drag = (next) => {
    const tile = tileNow();
    const steps = Math.ceil((2 * distance(last, next)) / map.tileSize) + 1;
    for (let step = 1; step <= steps; step++) {
      const point = last.map((value, axis) => value + ((next[axis] - value) * step) / steps);
      map.setTile(map.tileAt(point), tile, state.layer);
    }
    last = next;
  };
  paintTo(start);
  return paintTo;
}

export const tilesTool: Tool = {
  help: HELP,
  press(editor, { point, isSecondary }) {
    const { brush } = editor.state;
    return stroke(editor, point, () => tileOf(brush, isSecondary || brush.erases));
  },
};

export const regionsTool: Tool = {
  help: HELP,
  press(editor, { point, isSecondary }) {
    const { brush } = editor.state;
    if (brush.region !== undefined)
      return stroke(editor, point, () => ({ region: isSecondary || brush.erases ? undefined : brush.region }));
    editor.say('There is no region to paint with yet. Press New region.');
    return undefined;
  },
};

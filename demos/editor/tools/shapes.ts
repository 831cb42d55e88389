// Draws and edits occluders.
import type { Occluder, OccluderInput } from 'fulgur';
import { STONE } from '../colors.js';
import { distance, shifted, type Drag, type Editor, type Point, type Press, type Tool } from './tool.js';
import { grabLantern } from './walk.js';

const MIN_CORNERS = 3;
const MAX_CORNERS = 1024;
const MIN_RADIUS = 2;
const TOO_MANY_CORNERS = `A polygon can have at most ${MAX_CORNERS} corners.`;

/** Its corners, or a point on its rim. */
export const handlesOf = ({ points, centre, radius }: Occluder): readonly Point[] =>
  points ?? [[centre[0] + radius, centre[1]]];

/** The middle of each side, where a drag makes a new corner. */
export const midpointsOf = ({ points = [] }: Occluder): Point[] =>
  points.map((point, index) => point.map((value, axis) => (value + points[(index + 1) % points.length][axis]) / 2));

export function startSketch({ state, say }: Editor, kind: 'polygon' | 'circle'): void {
  state.letGo();
  state.sketch = { kind, points: [] };
  say(kind === 'circle' ? 'Drag out from its centre.' : 'Click or tap each corner, and then the first one again.');
}

function add({ workspace, state, say }: Editor, shape: OccluderInput): number {
  const handle = workspace.map.addOccluder({ ...shape, color: STONE, layer: state.layer });
  state.letGo();
  state.shape = handle;
  say(`Added a ${shape.points ? 'polygon' : 'circle'}.`);
  return handle;
}

export function finishPolygon(editor: Editor): void {
  const { sketch } = editor.state;
  if (sketch?.kind !== 'polygon') return;
  if (sketch.points.length < MIN_CORNERS) editor.say('A polygon needs at least three corners.');
  else add(editor, { points: sketch.points });
}

export function removeShape({ workspace, state, say }: Editor): void {
  if (state.shape === undefined) return;
  workspace.map.removeOccluder(state.shape);
  state.letGo();
  say('Removed the shape.');
}

export function removeCorner({ workspace: { map }, state, say }: Editor): void {
  const points = map.occluders.get(state.shape!).points!;
  if (points.length === MIN_CORNERS) return say('A polygon needs at least three corners.');
  map.updateOccluder(state.shape!, { points: points.toSpliced(state.corner!, 1) });
  state.corner = undefined;
  say('Removed the corner.');
}

function addCorner(editor: Editor, points: number[][], { point, reach }: Press): void {
  if (points.length >= MIN_CORNERS && distance(point, points[0]) <= reach) finishPolygon(editor);
  else if (points.length === MAX_CORNERS) editor.say(TOO_MANY_CORNERS);
  // The second half of a double click is no corner.
  else if (points.length === 0 || distance(point, points.at(-1)!) > reach / 4) points.push(point.map(Math.round));
}

function dragRadius({ workspace: { map } }: Editor, handle: number, centre: Point): Drag {
  return (to) => map.updateOccluder(handle, { radius: Math.max(MIN_RADIUS, Math.round(distance(centre, to))) });
}

/** The handle of the selected shape that a press is on. The nearest counts, and so does the shape's own middle. */
function handleAt(shape: Occluder, { point, reach }: Press): { index: number; isMidpoint: boolean } | undefined {
  const corners = handlesOf(shape);
  const gaps = [...corners, ...midpointsOf(shape)].map((each) => distance(each, point));
  const middle =
    shape.centre ?? [0, 1].map((axis) => corners.reduce((sum, each) => sum + each[axis], 0) / corners.length);
  const nearest = Math.min(...gaps);
  if (nearest > Math.min(reach, distance(middle, point))) return undefined;
  const place = gaps.indexOf(nearest);
  return { index: place % corners.length, isMidpoint: place >= corners.length };
}

function grabHandle(editor: Editor, press: Press): Drag | undefined {
  const { workspace, state } = editor;
  const handle = state.shape;
  if (handle === undefined) return undefined;
  const shape = workspace.map.occluders.get(handle);
  const hit = handleAt(shape, press);
  if (!hit) return undefined;
  if (!shape.points) return dragRadius(editor, handle, shape.centre);
  if (hit.isMidpoint && shape.points.length === MAX_CORNERS) throw new Error(TOO_MANY_CORNERS);
  const corner = hit.index + Number(hit.isMidpoint);
  const points = hit.isMidpoint ? shape.points.toSpliced(corner, 0, midpointsOf(shape)[hit.index]) : shape.points;
  state.corner = hit.isMidpoint ? undefined : corner;
  return (to) => {
    workspace.map.updateOccluder(handle, { points: points.with(corner, shifted(points[corner], press.point, to)) });
    state.corner = corner;
  };
}

function grabShape({ workspace: { map }, state, say }: Editor, { point, reach }: Press): Drag | undefined {
  const handle = map.occluders.pick(point, reach / 2, state.layer);
  if (handle === undefined) return undefined;
  const { name, points, centre } = map.occluders.get(handle);
  state.letGo();
  state.shape = handle;
  say(`Selected ${name ?? (points ? 'a polygon' : 'a circle')}.`);
  return (to) =>
    map.updateOccluder(
      handle,
      points ? { points: points.map((each) => shifted(each, point, to)) } : { centre: shifted(centre, point, to) },
    );
}

export const shapesTool: Tool = {
  help: {
    mouse: 'Shapes cast shadows. Drag one or its handles, right-click to remove.',
    touch: 'Shapes cast shadows. Tap one to edit it, drag it or its handles.',
  },
  press(editor, press) {
    const { sketch } = editor.state;
    if (press.isSecondary || sketch?.kind === 'polygon') return undefined;
    if (!sketch) return grabHandle(editor, press) ?? grabShape(editor, press) ?? grabLantern(editor, press);
    const centre = press.point.map(Math.round);
    const radius = Math.max(MIN_RADIUS, editor.workspace.map.tileSize / 2);
    return dragRadius(editor, add(editor, { centre, radius }), centre);
  },
  click(editor, press) {
    const { workspace, state, say } = editor;
    const { occluders } = workspace.map;
    if (state.sketch && !press.isSecondary) return addCorner(editor, state.sketch.points, press);
    if (state.sketch?.points.pop()) return undefined;
    const selected = state.shape === undefined ? undefined : occluders.get(state.shape);
    const hit = press.isSecondary && selected?.points ? handleAt(selected, press) : undefined;
    if (hit && !hit.isMidpoint) {
      state.corner = hit.index;
      return removeCorner(editor);
    }
    const removed = press.isSecondary && !state.sketch ? occluders.pick(press.point, 0, state.layer) : undefined;
    state.letGo();
    state.shape = removed;
    return removed === undefined ? say('Nothing is selected.') : removeShape(editor);
  },
  removeSelected: removeShape,
};

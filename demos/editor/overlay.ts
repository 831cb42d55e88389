// Draws the editor's marks over the lit picture.
import type { LightMap, Rect } from 'fulgur';
import { hexOf } from './colors.js';
import { pathOf } from './scenery.js';
import type { EditorState } from './state.js';

type Context = CanvasRenderingContext2D;

/** More handles than this would hide the map. */
const MAX_HANDLES = 3000;

function circle(context: Context, [x, y]: readonly number[], radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function drawLights(context: Context, map: LightMap, { layer, selected, zoom }: EditorState, seen: Rect): void {
  const handles = map.lights.inBuckets(map.lights.bucketsOf(seen));
  for (const handle of handles.length > MAX_HANDLES ? handles.filter((each) => each === selected) : handles) {
    const light = map.lights.get(handle);
    if ((light.layer ?? layer) !== layer) continue;
    Object.assign(context, { fillStyle: hexOf(light.color), strokeStyle: handle === selected ? '#fff' : '#0008' });
    circle(context, light.position, (handle === selected ? 7 : 4.5) / zoom);
    context.fill();
    context.stroke();
    if (handle !== selected) continue;
    context.strokeStyle = '#fff6';
    circle(context, light.position, light.radius * light.scale);
    context.stroke();
  }
}

function drawTiles(
  context: Context,
  map: LightMap,
  { tab, layer, zoom }: EditorState,
  { left, top, right, bottom }: Rect,
): void {
  const { solid, regions, changes } = map.tilesOf(layer);
  const { tileSize: side, regions: byName } = map;
  const range = { left: left / side, top: top / side, right: right / side, bottom: bottom / side };
  const marks =
    tab === 'Regions'
      ? regions
          .patches(range)
          .map((patch) => ({ patch, color: hexOf(byName.get(patch.value)!.color), label: patch.value }))
      : [
          ...solid.patches(range).map((patch) => ({ patch, color: '#ff5252', label: '' })),
          ...changes.patches(range).map((patch) => ({ patch, color: '#40c4ff', label: `to ${patch.value}` })),
        ];
  context.save();
  context.scale(side, side);
  context.globalAlpha = 0.35;
  for (const { patch, color } of marks) {
    context.fillStyle = color;
    context.fill(pathOf([patch]));
  }
  context.restore();
  context.fillStyle = '#fff';
  for (const [label, patch] of new Map(marks.toReversed().map(({ label: text, patch: first }) => [text, first]))) {
    context.fillText(label, patch.left * side + 4 / zoom, patch.top * side + 14 / zoom);
  }
}

function drawBuckets(context: Context, { lights }: LightMap, zoom: number, seen: Rect): void {
  Object.assign(context, { strokeStyle: '#ffe066', fillStyle: '#ffe066' });
  for (const { x, y, count } of lights.bucketCounts(lights.bucketsOf(seen))) {
    const [left, top, side] = [x * lights.bucketSize, y * lights.bucketSize, lights.bucketSize];
    context.strokeRect(left, top, side, side);
    // In the middle of the part that is in view.
    const [middleX, middleY] = [
      Math.max(left, seen.left) + Math.min(left + side, seen.right),
      Math.max(top, seen.top) + Math.min(top + side, seen.bottom),
    ];
    context.fillText(`${count} lights`, middleX / 2 - 24 / zoom, middleY / 2);
  }
}

export function drawOverlay(canvas: HTMLCanvasElement, map: LightMap, state: EditorState): void {
  Object.assign(canvas, {
    width: canvas.clientWidth * devicePixelRatio,
    height: canvas.clientHeight * devicePixelRatio,
  });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  const [[left, top], [right, bottom]] = state.aim(context);
  const seen = { left, top, right, bottom };
  Object.assign(context, { lineWidth: 1.5 / state.zoom, font: `${12 / state.zoom}px system-ui` });
  if (state.tab === 'Lights') drawLights(context, map, state, seen);
  else drawTiles(context, map, state, seen);
  if (state.showsBuckets) drawBuckets(context, map, state.zoom, seen);
}

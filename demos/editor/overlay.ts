// Draws the editor's marks over the lit picture.
import type { LightMap, Rect } from 'fulgur';
import { hexOf } from './colors.js';
import {
  circlePath,
  linePath,
  pathOfEdges,
  pathOfShape,
  pathOfTiles,
  pathsByColor,
  shapesIn,
  tilesIn,
} from './paths.js';
import type { EditorState, Tab } from './state.js';
import { handlesOf, midpointsOf } from './tools/shapes.js';

type Context = CanvasRenderingContext2D;
type Marks = (context: Context, map: LightMap, state: EditorState, seen: Rect) => void;

/** More handles than this would hide the map. */
const MAX_HANDLES = 3000;
/** A finer grid than this would hide the map. */
const MIN_GRID_PIXELS = 8;
const SHAPE = '#7fe0ff';
const SELECTED = '#fff';
const DARK = '#0009';

function drawDot(context: Context, point: readonly number[], radius: number, fill: string, stroke = DARK): void {
  const path = circlePath(point, radius);
  Object.assign(context, { fillStyle: fill, strokeStyle: stroke });
  context.fill(path);
  context.stroke(path);
}

const drawLights: Marks = (context, { lights }, { layer, light: selected, view: { zoom } }, seen) => {
  const handles = lights.inBuckets(lights.bucketsOf(seen));
  for (const handle of handles.length > MAX_HANDLES ? [] : handles) {
    const light = lights.get(handle);
    if ((light.layer ?? layer) === layer) drawDot(context, light.position, 4.5 / zoom, hexOf(light.color));
  }
  if (selected === undefined) return;
  const { position, color, radius, scale } = lights.get(selected);
  drawDot(context, position, 7 / zoom, hexOf(color), SELECTED);
  context.strokeStyle = '#fff6';
  context.stroke(circlePath(position, radius * scale));
};

const drawShapes: Marks = (context, map, { layer, shape: selected, corner, sketch, hover, view: { zoom } }, seen) => {
  context.strokeStyle = SHAPE;
  for (const shape of shapesIn(map, layer, seen)) context.stroke(pathOfShape(shape));
  if (sketch) {
    context.strokeStyle = SELECTED;
    context.stroke(linePath(hover ? [...sketch.points, hover] : sketch.points));
    sketch.points.forEach((point, index) => drawDot(context, point, (index ? 4 : 7) / zoom, index ? SELECTED : SHAPE));
  }
  if (selected === undefined) return;
  const shape = map.occluders.get(selected);
  context.strokeStyle = SELECTED;
  context.stroke(pathOfShape(shape));
  for (const point of midpointsOf(shape)) drawDot(context, point, 3 / zoom, DARK, SELECTED);
  handlesOf(shape).forEach((point, index) => drawDot(context, point, 5 / zoom, index === corner ? SHAPE : SELECTED));
};

function drawGrid(context: Context, side: number, zoom: number, { left, top, right, bottom }: Rect): void {
  if (side * zoom < MIN_GRID_PIXELS) return;
  context.fillStyle = '#00000028';
  for (let x = Math.ceil(left / side) * side; x < right; x += side) context.fillRect(x, top, 1 / zoom, bottom - top);
  for (let y = Math.ceil(top / side) * side; y < bottom; y += side) context.fillRect(left, y, right - left, 1 / zoom);
}

function tint(context: Context, paths: Iterable<[color: string, Path2D]>): void {
  context.globalAlpha = 0.35;
  for (const [color, path] of paths) {
    context.fillStyle = color;
    context.fill(path);
  }
  context.globalAlpha = 1;
}

/** Writes each label once, on its first patch. */
function drawLabels(context: Context, labels: [string, Rect][], side: number, zoom: number): void {
  Object.assign(context, { fillStyle: '#fff', strokeStyle: DARK, lineWidth: 3 / zoom, lineJoin: 'round' });
  for (const [label, { left, top }] of new Map(labels.toReversed())) {
    const [x, y] = [left * side + 4 / zoom, top * side + 14 / zoom];
    context.strokeText(label, x, y);
    context.fillText(label, x, y);
  }
}

const drawTiles: Marks = (context, map, { layer, view: { zoom } }, seen) => {
  const { solid, changes, filters, glows, colors } = map.tilesOf(layer);
  const [side, range] = [map.tileSize, tilesIn(map, seen)];
  drawGrid(context, side, zoom, seen);
  tint(context, [
    ['#000', pathOfTiles(solid.patches(range), side)],
    ['#40c4ff', pathOfTiles(changes.patches(range), side)],
    ...[colors, filters, glows].flatMap((grid) => [
      ...pathsByColor(grid.patches(range), side, ({ value }) => hexOf(value)),
    ]),
  ]);
  // Outlines tell walls from glass and glow, whatever their colours and the background's.
  context.strokeStyle = '#fffc';
  for (const [grid, dashes] of [
    [solid, []],
    [filters, [6, 4]],
    [glows, [1.5, 3]],
  ] as const) {
    context.setLineDash(dashes.map((pixels) => pixels / zoom));
    context.stroke(pathOfEdges(grid.edges(range), side));
  }
  context.setLineDash([]);
  drawLabels(
    context,
    changes.patches(range).map((patch) => [`to ${patch.value}`, patch]),
    side,
    zoom,
  );
};

const drawRegions: Marks = (context, map, { layer, view: { zoom } }, seen) => {
  const { regions, tileSize: side } = map;
  const patches = map.tilesOf(layer).regions.patches(tilesIn(map, seen));
  drawGrid(context, side, zoom, seen);
  tint(
    context,
    pathsByColor(patches, side, ({ value }) => hexOf(regions.get(value)!.color)),
  );
  drawLabels(
    context,
    patches.map((patch) => [patch.value, patch]),
    side,
    zoom,
  );
};

const drawWalk: Marks = (context, map, { layer, lantern: { goal }, view: { zoom } }, seen) => {
  // A background need not show what stops the lantern.
  context.strokeStyle = '#fff4';
  context.stroke(pathOfEdges(map.tilesOf(layer).solid.edges(tilesIn(map, seen)), map.tileSize));
  if (goal) drawDot(context, goal, 6 / zoom, '#fff3', SELECTED);
};

const drawBuckets: Marks = (context, { lights }, { view: { zoom } }, seen) => {
  Object.assign(context, { strokeStyle: '#ffe066', fillStyle: '#ffe066', lineWidth: 1.5 / zoom });
  for (const { x, y, count } of lights.bucketCounts(lights.bucketsOf(seen))) {
    const [left, top, side] = [x * lights.bucketSize, y * lights.bucketSize, lights.bucketSize];
    context.strokeRect(left, top, side, side);
    // In the middle of the part that is in view.
    const middleX = (Math.max(left, seen.left) + Math.min(left + side, seen.right)) / 2;
    const middleY = (Math.max(top, seen.top) + Math.min(top + side, seen.bottom)) / 2;
    context.fillText(`${count} lights`, middleX - 24 / zoom, middleY);
  }
};

const MARKS: Record<Tab, Marks> = {
  Lights: drawLights,
  Shapes: drawShapes,
  Tiles: drawTiles,
  Regions: drawRegions,
  Walk: drawWalk,
};

export function drawOverlay(canvas: HTMLCanvasElement, map: LightMap, state: EditorState): void {
  Object.assign(canvas, {
    width: canvas.clientWidth * devicePixelRatio,
    height: canvas.clientHeight * devicePixelRatio,
  });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  const { view } = state;
  const seen = view.aim(context);
  Object.assign(context, { lineWidth: 1.5 / view.zoom, font: `${12 / view.zoom}px system-ui` });
  MARKS[state.tab](context, map, state, seen);
  if (state.showsBuckets) drawBuckets(context, map, state, seen);
}

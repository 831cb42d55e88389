// Paints the unlit picture, as a game would.
import type { LightMap, Rect } from 'fulgur';
import { hexOf, STONE } from './colors.js';
import { circlePath, pathOfEdges, pathOfShape, pathOfTiles, pathsByColor, shapesIn, tilesIn } from './paths.js';
import type { EditorState } from './state.js';
import { paintGround } from './town-art.js';
import { groundAt, TILE, TOWN_SIZE } from './town.js';
import type { Workspace } from './workspace.js';

type Context = CanvasRenderingContext2D;

const OUTLINE = '#3a3432';
const MEADOW = '#3d4a38';
const FLOOR = '#a09c96';
/** A glow multiplies the picture, so it shows its own colour only over grey. */
const UNDER_GLOW = '#c0c0c0';
const BEYOND_THE_PICTURE = '#2a2b30';

function fillAll(context: Context, paths: Map<string, Path2D>): void {
  for (const [color, path] of paths) {
    context.fillStyle = color;
    context.fill(path);
  }
}

/** What a background of the user's own already shows. */
function paintObjects(context: Context, map: LightMap, layer: string, seen: Rect): void {
  const { solid, colors, filters, glows } = map.tilesOf(layer);
  const [side, range] = [map.tileSize, tilesIn(map, seen)];
  context.fillStyle = STONE;
  context.fill(pathOfTiles(solid.patches(range), side));
  for (const grid of [colors, filters])
    fillAll(
      context,
      pathsByColor(grid.patches(range), side, ({ value }) => hexOf(value)),
    );
  context.fillStyle = UNDER_GLOW;
  context.fill(pathOfTiles(glows.patches(range), side));
  Object.assign(context, { strokeStyle: OUTLINE, lineWidth: side / 10, lineCap: 'square' });
  context.stroke(pathOfEdges(solid.edges(range), side));
  Object.assign(context, { lineWidth: side / 16, lineJoin: 'round' });
  for (const shape of shapesIn(map, layer, seen)) {
    const path = pathOfShape(shape);
    context.fillStyle = shape.glow ? UNDER_GLOW : hexOf(shape.color ?? STONE);
    context.fill(path);
    context.stroke(path);
  }
}

function paintStairs(context: Context, map: LightMap, layer: string, seen: Rect): void {
  const side = map.tileSize;
  for (const { left, top, right, bottom } of map.tilesOf(layer).changes.patches(tilesIn(map, seen))) {
    for (let tread = 0; tread < 4 * (bottom - top); tread++) {
      context.fillStyle = `hsl(30 12% ${70 - 15 * (tread % 4)}%)`;
      context.fillRect(left * side, (top + tread / 4) * side, (right - left) * side, side / 4);
    }
  }
}

export class Scenery {
  readonly canvas = document.createElement('canvas');
  readonly #context = this.canvas.getContext('2d', { willReadFrequently: true })!;
  readonly #street = paintGround(groundAt, true);
  readonly #cellar = paintGround(() => 'flags', false);

  paint(
    { map, level }: Workspace,
    { view, layer, lantern }: EditorState,
    background: HTMLCanvasElement | undefined,
    [width, height]: readonly number[],
  ): void {
    const context = this.#context;
    Object.assign(this.canvas, { width, height });
    context.fillStyle = background ? BEYOND_THE_PICTURE : level.showsTown ? MEADOW : FLOOR;
    context.fillRect(0, 0, width, height);
    const seen = view.aim(context);
    // Pixel art stays crisp from close by.
    context.imageSmoothingEnabled = view.zoom < (background ? 2 : 0.6);
    if (background) context.drawImage(background, 0, 0);
    else {
      const ground = layer === map.layers[0] ? this.#street : this.#cellar;
      if (level.showsTown) context.drawImage(ground, 0, 0, TOWN_SIZE[0] * TILE, TOWN_SIZE[1] * TILE);
      paintObjects(context, map, layer, seen);
    }
    paintStairs(context, map, layer, seen);
    context.fillStyle = '#2c3e78';
    context.fill(circlePath(lantern.position, 9));
    context.fillStyle = '#f0cfa0';
    context.fill(circlePath(lantern.position, 5));
  }
}

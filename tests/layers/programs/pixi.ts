// Small scenes for `PixiLights`. The query names the renderer.
import { LightMap, Weather } from 'fulgur';
import { PixiLights, type PixiLightsState, type PixiMappedSprite } from 'fulgur/pixi';
import { Application, Container, Graphics, Rectangle, Sprite, Texture, TilingSprite, VERSION } from 'pixi.js';
import { differing, painted, patchwork, shotOf, SIZE, type Shot } from './pictures.js';

const [width, height] = SIZE;
const app = new Application();
const ground = new Sprite({ texture: Texture.WHITE, width, height });
const over = new Container();
let lights: PixiLights;

function textureOf(canvas: HTMLCanvasElement): Texture {
  const texture = Texture.from(canvas);
  texture.source.scaleMode = 'nearest';
  return texture;
}

/** Without a state it is unlit. */
function shoot(things: Container[], state?: Partial<PixiLightsState>, tint = 0xffffff): Shot {
  over.removeChildren();
  for (const thing of things) over.addChild(thing);
  ground.tint = tint;
  if (state) lights.update({ map: new LightMap(), over, ambient: 0, ...state });
  else lights.sprite.visible = false;
  app.render();
  return shotOf([app.canvas, 'copy']);
}

/** Pixels in which PixiJS's own drawing of a thing is not its glow on white. */
function misplaced(entry: PixiMappedSprite): number {
  const drawn = shoot([entry.sprite], undefined, 0);
  // Added to white, it does not show.
  entry.sprite.blendMode = 'add';
  return differing(drawn, shoot([entry.sprite], { sprites: [entry] }), 24);
}

const sheet = textureOf(patchwork());
const cut = (x: number, y: number, across: number, down: number, others = {}): Texture =>
  new Texture({ source: sheet.source, frame: new Rectangle(x, y, across, down), ...others });

function packed(rotate: number): Sprite {
  const [across, down] = rotate & 2 ? [24, 16] : [16, 24];
  const texture = cut(8, 4, across, down, {
    rotate,
    orig: new Rectangle(0, 0, 24, 30),
    trim: new Rectangle(6, 2, 16, 24),
  });
  return new Sprite({ texture, anchor: { x: 0.25, y: 0.5 }, x: 60, y: 50, scale: 3 });
}

/** With Tiled's bits that flip a tile across, down and diagonally. */
function tileLayer(): PixiMappedSprite {
  const data = [5, 6, 0, 7, 8, 9, 8, 8, 8, 8, 8, 8].map((id, at) => id + (at > 3 ? (at - 4) * 2 ** 29 : 0));
  const layer = new Container({ x: 12, y: 9, scale: 3 });
  data.forEach((id, at) => {
    const [index, flips] = [(id % 2 ** 29) - 5, Math.floor(id / 2 ** 29)];
    if (index < 0 || index > 3) return;
    const texture = cut(4 + 16 * (index % 2), 4 + 16 * (index >> 1), 12, 12);
    const turned = new Sprite({ texture, anchor: 0.5, ...(flips & 1 && { angle: 90, scale: { x: 1, y: -1 } }) });
    const scale = { x: flips & 4 ? -1 : 1, y: flips & 2 ? -1 : 1 };
    layer.addChild(new Container({ children: [turned], scale, x: 12 * (at % 4) + 6, y: 12 * (at >> 2) + 6 }));
  });
  const tileset = { tilewidth: 12, tileheight: 12, margin: 4, spacing: 4, firstgid: 5, name: 'walls' };
  return { sprite: layer, glow: sheet, tiles: { texture: sheet, layer: { width: 4, data }, tileset } };
}

function sheets(): Record<string, number> {
  const errors: Record<string, number> = {};
  for (const rotate of [0, 2, 6, 12])
    errors[`turned by ${rotate}`] = misplaced({ sprite: packed(rotate), glow: sheet });
  const tiling = { texture: cut(4, 8, 16, 12), width: 120, height: 80, x: 80, y: 60, anchor: 0.5 };
  const repeated = new TilingSprite({ ...tiling, tilePosition: { x: 7, y: -5 }, tileScale: { x: 3, y: 2 } });
  errors.repeated = misplaced({ sprite: repeated, glow: sheet });
  errors.tiles = misplaced(tileLayer());
  const drawn = app.renderer.generateTexture(
    new Graphics().rect(0, 0, 30, 20).fill(0xff8000).rect(0, 0, 9, 9).fill(0xff),
  );
  // Old PixiJS cannot read its own texture back from WebGPU on this adapter.
  if (!('gpu' in app.renderer && VERSION.startsWith('8.6')))
    errors.drawn = misplaced({ sprite: new Sprite({ texture: drawn, x: 9, y: 30 }), glow: drawn });
  for (const [name, x, y] of [
    ['mirrored', -1, 1],
    ['upside down', 1, -1],
  ] as const) {
    over.updateTransform({ scaleX: x, scaleY: y, x: x < 0 ? 150 : 0, y: y < 0 ? 110 : 0 });
    errors[name] = misplaced({ sprite: packed(2), glow: sheet });
  }
  over.updateTransform({ scaleX: 1, scaleY: 1, x: 0, y: 0 });
  return errors;
}

const figure = (x: number, y: number): Sprite =>
  new Sprite({ texture: Texture.WHITE, width: 16, height: 40, anchor: { x: 0.5, y: 1 }, x, y });

/** The red at a hero's head. */
function heads(): Record<string, number> {
  const hero = figure(80, 70);
  const lamp = { position: [80, 110], radius: 100, falloff: 1 };
  const head = (
    entry: Partial<PixiMappedSprite>,
    state: Partial<PixiLightsState> = {},
    ...inFront: Sprite[]
  ): number => {
    const sprites = [{ sprite: hero, ...entry }, ...inFront.map((sprite) => ({ sprite }))];
    const lit = { lights: [lamp], occluders: [{ centre: hero, radius: 7 }], sprites, ...state };
    return shoot([hero, ...inFront], lit).at(80, hero.y - 34)[0];
  };
  const walled = new LightMap({ tileSize: 16 });
  for (let at = 0; at < 40; at++) walled.setTile([at % 10, Math.floor(at / 10)], { solid: true });
  const stands = { stands: true };
  const reds = {
    lying: head({}),
    standing: head(stands),
    told: 255 * lights.lightAt(hero, stands)[0] ** (1 / 2.2),
    beforeWall: head(stands, { map: walled }),
    behindCrate: head(stands, { occluders: [{ centre: [80, 90], radius: 8 }] }),
    underRoof: head(stands, {}, figure(80, 50)),
    unlit: head({ unlit: true }, { lights: [] }),
    ofOtherMask: head({ ...stands, mask: 2 }),
    ofItsMask: head({ ...stands, mask: 2 }, { lights: [{ ...lamp, mask: 6 }] }),
    lyingOfItsMask: head({ mask: 2 }, { occluders: [], lights: [{ ...lamp, position: [80, 76], mask: 2 }] }),
    groundOfOtherMask: shotOf([app.canvas, 'copy']).at(95, 76)[0],
  };
  hero.alpha = 0;
  const fadedOut = head({ unlit: true }, { lights: [] });
  Object.assign(hero, { alpha: 1, y: 150 });
  return { ...reds, fadedOut, feetOutOfView: head(stands, { lights: [{ ...lamp, position: [90, 150], radius: 25 }] }) };
}

/** A normal of (0.6, 0, 0.8) under a far lamp to the right, which is as high as it is far. */
function reliefs(): Record<string, number> {
  const normals = textureOf(painted(32, 32, () => 'rgb(204 128 230)'));
  const white = textureOf(painted(32, 32, () => '#fff'));
  const lamp = { position: [1e5, 60], height: 1e5, radius: 1e9, luminosity: 0.5, shadows: false };
  const red = (sprite: Container, entry: Partial<PixiMappedSprite> = {}): number =>
    shoot([sprite], { lights: [lamp], sprites: [{ sprite, normals, ...entry }] }).at(16, 16)[0];
  const layerOf = (id: number): Partial<PixiMappedSprite> => ({
    tiles: { texture: white, layer: { width: 1, data: [id] }, tileset: { tilewidth: 32, tileheight: 32 } },
  });
  return {
    standing: red(new Sprite(white), { stands: true }),
    standingMirrored: red(new Sprite({ texture: white, x: 32, scale: { x: -1, y: 1 } }), { stands: true }),
    turnedInSheet: red(new Sprite(new Texture({ source: white.source, rotate: 2 }))),
    repeated: red(new TilingSprite({ texture: white, width: 90, height: 90 })),
    tile: red(new Container(), layerOf(1)),
    tileFlipped: red(new Container(), layerOf(0x80000001)),
    tileSwapped: red(new Container(), layerOf(0x20000001)),
  };
}

/** Pixels that the weather changes. */
function weathers(): Record<string, number> {
  const changed = (kind: string, state: Partial<PixiLightsState>, tint: number, columns?: [number, number]): number => {
    const weather = new Weather({ kind: 'own', kinds: { own: kind === 'rain' ? { rain: 1 } : { snow: 1 } } });
    weather.advance(1);
    return differing(shoot([], state, tint), shoot([], { ...state, weather }, tint), 12, columns);
  };
  const map = new LightMap({ tileSize: 16 });
  map.addRegion({ name: 'inside', weather: 'clear' });
  for (let at = 0; at < 400; at++) map.setTile([4 + (at % 20), Math.floor(at / 20) - 4], { region: 'inside' });
  const [day, byLamp] = [{ ambient: 0xffffff }, { lights: [{ position: [30, 60], radius: 70, falloff: 0.5 }] }];
  const strikes = [{ from: [70, -20], to: [90, 100], time: 0 }];
  return {
    rainOverWhite: changed('rain', day, 0xffffff),
    rainOverLightGrey: changed('rain', day, 0xdadee6),
    rainByLamp: changed('rain', byLamp, 0, [0, 70]),
    rainInDark: changed('rain', byLamp, 0, [115, 160]),
    rainInside: changed('rain', { ...day, map }, 0, [90, 160]),
    snow: changed('snow', day, 0),
    bolt: differing(shoot([], {}, 0), shoot([], { strikes, time: 0.25 }, 0), 150),
  };
}

async function run(): Promise<void> {
  await app.init({ width, height, preference: location.search.slice(1) as 'webgl', autoStart: false });
  lights = await PixiLights.create(app.renderer, { maxSize: SIZE });
  app.stage.addChild(ground, over, lights.sprite);
  const results = { route: lights.route, sheets: sheets(), heads: heads(), reliefs: reliefs(), weathers: weathers() };
  // A game may end either first.
  if ('gl' in app.renderer) app.destroy(true, true);
  lights.destroy();
  if (app.stage) app.render();
  document.body.dataset.results = JSON.stringify(results);
}

void run().catch((error: unknown) => (document.body.dataset.results = JSON.stringify({ error: String(error) })));

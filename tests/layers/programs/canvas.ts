// `LightCanvas` on its device, and then after that is lost for good.
import { LightCanvas, LightMap, Weather, type LightCanvasState, type MappedSprite } from 'fulgur';
import { differing, loseForGood, painted, patchwork, shotOf, SIZE, type Shot } from './pictures.js';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const overlay = document.createElement('canvas');
const plain = await LightCanvas.create(device, { maxSize: SIZE });
const overlaid = await LightCanvas.create({ route: 'cpu', overlay });
const [sheet, grey] = [patchwork(), painted(1, 1, () => '#808080')];
const view = { centre: [80, 60], size: SIZE };

function shoot(state: Partial<LightCanvasState>, lights = plain): Shot {
  lights.update({ map: new LightMap(), view, ambient: 0, ...state });
  return shotOf([grey, 'copy'], [lights.canvas, 'multiply']);
}

function glowing(sprite: Partial<MappedSprite>, image = sheet): Shot {
  return shoot({ sprites: [{ image, glow: image, transform: [3, 0, 0, 3, 20, 10], pixelated: true, ...sprite }] });
}

function drawn(width: number, height: number, draw: (context: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  draw(canvas.getContext('2d', { willReadFrequently: true })!);
  return canvas;
}

function outcomes(): object {
  const upright = [4, 8, 16, 24];
  const turnedSheet = drawn(32, 32, (context) => {
    context.setTransform(0, 1, -1, 0, 32, 0);
    context.drawImage(sheet, 0, 0);
  });
  const copies = drawn(40, 32, (context) => {
    context.fillStyle = context.createPattern(sheet, 'repeat')!;
    context.fillRect(0, 0, 40, 32);
  });
  const map = new LightMap({ tileSize: 8 });
  for (let y = -20; y < 40; y++) map.setTile([10, y], { solid: true });
  const walled = shoot({ map, lights: [{ position: [60, 60], radius: 100, falloff: 1 }] });
  const told = plain.lightAt([40.5, 60.5])[0];
  const weather = new Weather({ kind: 'wet', kinds: { wet: { rain: 1 } } });
  return {
    route: plain.route,
    wall: [walled.at(40, 60)[0], 128 * told ** (1 / 2.2), walled.at(88, 60)[0]],
    turned: differing(glowing({ frame: upright }), glowing({ frame: [0, 4, 16, 24], turned: true }, turnedSheet), 12),
    repeated: differing(glowing({}, copies), glowing({ repeat: [0, 0, 40, 32] }), 12),
    rain: differing(shoot({ ambient: 0xffffff }), shoot({ ambient: 0xffffff, weather }), 10),
  };
}

const before = outcomes();
await loseForGood(device);
const after = outcomes();

const snowy = { ambient: 0xffffff, weather: new Weather({ kind: 'white', kinds: { white: { snow: 1 } } }) };
const overlayOf = (state: Partial<LightCanvasState>): Shot[] => [shoot(state, overlaid), shotOf([overlay, 'copy'])];
const [[light, flakes], [clearLight, none]] = [overlayOf(snowy), overlayOf({ ambient: 0xffffff })];
const snow = { inLight: differing(light, clearLight, 2), onOverlay: differing(flakes, none, 100) };

const refusalOf = async (call: () => unknown): Promise<string> => {
  try {
    await call();
    return 'none';
  } catch (error) {
    return (error as Error).message;
  }
};
const tileset = { tilewidth: 8, tileheight: 8 };
const refusals = [
  await refusalOf(() => LightCanvas.create({ resolution: 3 })),
  await refusalOf(() => glowing({ tiles: { layer: { width: 2, data: 'AQAAAA==' as never }, tileset } })),
  await refusalOf(() => glowing({ mask: -1 })),
];
document.body.dataset.results = JSON.stringify({ before, after, snow, refusals });

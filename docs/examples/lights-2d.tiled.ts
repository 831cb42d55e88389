import { CpuLights2D, LightMap } from 'fulgur/cpu';

// A finite map as Tiled exports it to JSON, with its tile layers in CSV format.
const level = {
  tilewidth: 16,
  layers: [{ name: 'walls', width: 5, data: [0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0x80000001, 3, 3] }],
};
const tiles = [{}, { solid: true, color: '#987' }, { filter: '#f00' }, { glow: '#f60' }];

const map = new LightMap({ tileSize: level.tilewidth });
const { width, data } = level.layers.find(({ name }) => name === 'walls')!;
// The top four bits of an id only flip its picture.
data.forEach((id, at) => map.setTile([at % width, Math.floor(at / width)], tiles[id & 0x0fffffff] ?? {}));

map.lights.add({ position: { x: 8, y: 24 }, color: 0xffffff, radius: 128 });
const light = new CpuLights2D({ map, ambient: '#000' });
const behindGlass = Array.from(light.lightAt([72, 24]), (value) => value.toFixed(2));
console.log(behindGlass.join(' ')); // 0.25 0.00 0.00
console.log(map.getTile([2, 2]).solid); // true

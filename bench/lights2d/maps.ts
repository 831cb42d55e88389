// The maps of the 2D benchmark.
import { LightMap } from 'fulgur';
import { randomStream } from '../../src/core/hash.js';

type Place = (index: number, random: () => number) => number[];

/** The map's square pixels for each light, where the size of the map is what varies. */
const AREA_PER_LIGHT = 8000;
const COLORS = ['#f84', '#48f', '#8f4'];

/** Lights of radius 64 around the origin. The first `count` of a larger map are those of a smaller one. */
export function scattered(count: number, placeOf: Place): LightMap {
  const [map, random] = [new LightMap(), randomStream(1)];
  for (let index = 0; index < count; index++)
    map.lights.add({ position: placeOf(index, random), radius: 64, luminosity: 0.15, color: COLORS[index % 3] });
  return map;
}

export const onSpiral: Place = (index, random) => {
  const [away, angle] = [Math.sqrt((index * AREA_PER_LIGHT) / Math.PI), 2 * Math.PI * random()];
  return [away * Math.cos(angle), away * Math.sin(angle)];
};

/** Makes one tile in six around the origin a grey wall, and one of those in `glowsEvery` glow. */
export function withWalls(map: LightMap, glowsEvery = Infinity): LightMap {
  const random = randomStream(2);
  for (let [tile, walls] = [0, 0]; tile < 64 * 64; tile++) {
    if (random() > 1 / 6) continue;
    const glow = ++walls % glowsEvery === 0 ? COLORS[walls % 3] : undefined;
    map.setTile([(tile % 64) - 32, (tile >> 6) - 32], { solid: true, color: '#aaa', glow });
  }
  return map;
}

/** A maze of 256×256 tiles around the origin, with lamps that each reach across all of it. */
export function maze(lamps: number): LightMap {
  const [map, random] = [new LightMap({ tileSize: 16 }), randomStream(3)];
  for (let y = -128; y < 128; y += 2) {
    for (let x = -128; x < 128; x += 2) {
      map.setTile([x, y], { solid: true });
      map.setTile(random() < 0.5 ? [x + 1, y] : [x, y + 1], { solid: true });
    }
  }
  for (let index = 0; index < lamps; index++) {
    const position = [0, 1].map(() => 32 * Math.floor(128 * random() - 64) + 24);
    map.lights.add({ position, radius: 6000, color: COLORS[index % 3] });
  }
  return map;
}

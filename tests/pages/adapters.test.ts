import { LightMap, saveLightMap, type Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { changedShare, maxDifference, meanColor, meanValue, pixelsIn, type Region } from '../support/pictures.js';
import { useSite } from '../support/site.js';

const demos = useSite();
/** Where the cave's walker starts. The camera follows. */
const WALKER_X = 0.53 * 704;

test('three.js: meshes take the colour of the flood, the sky is behind, and the hill hides a bolt', async () => {
  const demo = await demos.open('three/');
  await demo.ready();
  await demo.press('Freeze');
  await demo.press('Flashes');
  await demo.set('Travel', 0.07);
  const storm = await demo.picture();
  const sphere: Region = [0.515, 0.695, 0.535, 0.725];
  const [red, green, blue] = meanColor(storm, sphere);
  expect(Math.min(green, blue)).toBeGreaterThan(1.3 * red);

  await demo.press('Hold a bolt');
  const struck = await demo.picture();
  const gainedIn = (region: Region): number => {
    const before = pixelsIn(storm, region);
    return pixelsIn(struck, region).filter((rgb, index) => rgb[0] > before[index][0] + 30).length;
  };
  expect(gainedIn([0.3, 0, 0.9, 0.24])).toBeGreaterThan(100);
  expect(gainedIn([0.3, 0.45, 0.8, 1])).toBe(0);

  await demo.set('Time of day', 12);
  const noon = await demo.picture();
  const sky: Region = [0, 0, 0.3, 0.2];
  expect(meanValue(noon, sky)).toBeGreaterThan(meanValue(storm, sky) + 15);
  await demo.set('Travel', 0.2);
  expect(changedShare(noon, await demo.picture())).toBeGreaterThan(0.005);

  await demo.press('Hold a bolt');
  await demo.set('Time of day', 20);
  const flakesOverGround = async (weather: string): Promise<number> => {
    await demo.set('Weather', weather);
    return pixelsIn(await demo.picture(), [0.7, 0.7, 1, 1]).filter((rgb) => Math.min(...rgb) > 150).length;
  };
  expect(await flakesOverGround('clear')).toBe(0);
  expect(await flakesOverGround('snow')).toBeGreaterThan(50);
});

test('PixiJS: the cave glows, and the layer multiplies sprites by a document, follows the zoom and a pan, and survives a crash', async () => {
  const demo = await demos.open('pixi/');
  await demo.press('Freeze');
  await demo.set('Daylight', 0);
  await demo.ready();
  // No lamp reaches the wall above the lava, or the hollow with the crystals.
  const cave = await demo.picture();
  const [overLava, byCrystals] = [meanColor(cave, [0.6, 0.74, 0.7, 0.8]), meanColor(cave, [0.02, 0.76, 0.1, 0.8])];
  expect(overLava[0]).toBeGreaterThan(overLava[2] + 30);
  expect(byCrystals[2]).toBeGreaterThan(byCrystals[0] + 10);

  await demo.press('Bounced light');
  const map = new LightMap();
  // Above the walker, out of reach of the lantern.
  map.lights.add({ position: [WALKER_X, 80], radius: 40, color: '#ff0000', luminosity: 1.5, falloff: 1 });
  // Beyond the picture, with names that only its game knows.
  map.lights.add({ position: [WALKER_X + 420, 192], radius: 90, color: '#00ff00', luminosity: 2, texture: 'fern' });
  map.addRegion({ name: 'desert', weather: 'sandstorm' });
  await demo.drop('red.json', Buffer.from(saveLightMap(map)));
  await demo.status(/Opened red.json/);
  const lit = await demo.picture();
  await demo.press('Light layer');
  const bare = await demo.picture();
  await demo.press('Light layer');

  const around = (y: number): Region => [0.49, y - 0.01, 0.51, y + 0.01];
  const gain = (picture: Pixels, region: Region): number[] =>
    meanColor(picture, region).map((value, channel) => value / meanColor(bare, region)[channel]);
  const [red, green] = gain(lit, around(0.5 - (1.02 * 112) / 384));
  expect([red > 1.05, green < 0.5]).toEqual([true, true]);
  expect(Math.max(...gain(lit, around(0.9)))).toBeLessThan(0.6);
  expect(maxDifference(gain(lit, around(0.9)), gain(lit, around(0.03)))).toBeLessThan(0.02);

  await demo.set('Zoom', 1.3);
  const zoomed = await demo.picture();
  const [zoomedRed, zoomedGreen] = meanColor(zoomed, around(0.5 - (1.02 * 1.3 * 124) / 384));
  expect(zoomedRed).toBeGreaterThan(2 * zoomedGreen);
  await demo.drag([540, 300], [10, 300]);
  const panned = await demo.picture();
  const greenIn = (picture: Pixels): number => pixelsIn(picture).filter(([r, g]) => g > 2 * r && g > 80).length;
  expect(greenIn(panned)).toBeGreaterThan(greenIn(zoomed) + 1000);
  await demos.crashGpuProcess(demo);
  expect(changedShare(panned, await demo.picture(), 1)).toBe(0);
});

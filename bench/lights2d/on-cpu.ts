// What the 2D lights cost the page's thread with no GPU, in a dungeon whose characters and view never hold still.
import { LightCanvas, Weather, type LightCanvasState } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { picker } from '../flood/cave-world.js';
import { median, type Bench, type Figure } from '../harness.js';
import { dungeon, walkersAt } from './dungeon.js';

const FRAMES = 300;
const POINTS = 50;

function timeOf(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** In each frame the state is set anew, and then asked at points all over the map. */
async function lightAtFigures(bench: Bench): Promise<Figure[]> {
  await bench.announce('lightAt');
  const [{ map, size }, pick] = [dungeon(20, 20), picker(3)];
  const lights = new CpuLights2D({ map });
  const times = Array.from({ length: FRAMES }, (_, frame) => {
    lights.set({ map, time: frame / 60, ...walkersAt([900, 600], frame / 60) });
    const points = Array.from({ length: POINTS }, () => size.map(pick));
    return (1000 * timeOf(() => points.forEach((point) => lights.lightAt(point)))) / POINTS;
  });
  return [
    { name: 'lightAt, anywhere in 400 rooms', value: median(times), unit: 'µs', atMost: 20 },
    { name: 'lightAt, in its first 50 calls', value: times[0], unit: 'µs' },
  ];
}

async function layerFigures(bench: Bench): Promise<Figure[]> {
  await bench.announce('The layer without WebGPU');
  const [{ map }, lights] = [dungeon(12, 12), await LightCanvas.create({ route: 'cpu' })];
  const timesWith = async (
    more: (state: ReturnType<typeof walkersAt>) => Partial<LightCanvasState>,
  ): Promise<number[]> => {
    const times: number[] = [];
    for (let frame = 0; frame < FRAMES; frame++) {
      await new Promise(requestAnimationFrame);
      const [time, centre] = [frame / 60, [700 + frame, 500 + frame / 2]];
      const walkers = walkersAt(centre, time);
      const state = { map, view: { centre, size: [960, 540] }, ambient: '#223', time, ...walkers, ...more(walkers) };
      times.push(timeOf(() => lights.update(state)));
    }
    return times;
  };
  let drift = 1;
  const plain = await timesWith(() => ({}));
  const [image, weather] = [
    new ImageData(new Uint8ClampedArray(4 * 16 * 40).fill(255), 16),
    new Weather({ kind: 'rain' }),
  ];
  const whole = await timesWith(({ occluders }) => {
    weather.advance(1 / 60);
    const sprites = occluders.map(({ centre }) => ({
      image,
      stands: true,
      transform: [1, 0, 0, 1, centre[0] - 8, centre[1] - 40],
    }));
    return { weather, sprites };
  });
  const allMoving = await timesWith(() => {
    for (const [handle, { position }] of map.lights.entries())
      map.lights.move(handle, [position[0] + drift, position[1]]);
    drift = -drift;
    return {};
  });
  lights.destroy();
  return [
    {
      name: 'Without WebGPU: an update at 960×540, with 20 lamps in view',
      value: median(plain),
      unit: 'ms',
      atMost: 4,
    },
    { name: 'Without WebGPU: 19 in 20 of those', value: plain.toSorted((a, b) => a - b)[0.95 * FRAMES], unit: 'ms' },
    { name: 'Without WebGPU: with every lamp moving', value: median(allMoving), unit: 'ms' },
    { name: 'Without WebGPU: the first', value: plain[0], unit: 'ms' },
    { name: 'Without WebGPU: with rain and 10 standing sprites', value: median(whole), unit: 'ms' },
  ];
}

/** The layer needs a browser's canvas. */
export async function onCpuFigures(bench: Bench): Promise<Figure[]> {
  const ofLayer = typeof requestAnimationFrame === 'undefined' ? [] : await layerFigures(bench);
  return [...ofLayer, ...(await lightAtFigures(bench))];
}

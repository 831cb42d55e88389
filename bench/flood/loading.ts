// What loading costs a page whose GlFloodLight has a worker. It needs a browser.
import { VoxelWorld, type Box } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { GlFloodLight, type FloodPort } from 'fulgur/webgl';
import { forEachCell } from '../../src/core/box.js';
import { glSurroundingsOf } from '../../src/engines/surroundings.js';
import { requireEqual, rowOf, type Bench, type Figure, type Row } from '../harness.js';
import { caveWorld, tiledWorld } from './cave-world.js';

/** With its halo it lies in 6×3×6 chunks. */
const BOUNDS: Box = { origin: [16, 0, 16], size: [160, 96, 160] };
const ROW_SIZE = [32, 96, 192];
const SAMPLES = 8;

const rowAt = (index: number): Box => ({ origin: [32 * index, 0, 0], size: ROW_SIZE });

/** Adds up the page's time for the flood, frame by frame. */
class PageMeter {
  /** The worker, with its messages timed. Chrome deserialises one when its listener first reads it. */
  readonly port: FloodPort;
  #spent = 0;

  constructor(worker: Worker) {
    const timed = new Map<unknown, EventListener>();
    this.port = {
      postMessage: (message, options) => worker.postMessage(message, options),
      addEventListener: (type, listener) => {
        timed.set(listener, (event) => this.#time(() => (listener as EventListener)(event)));
        worker.addEventListener(type, timed.get(listener)!);
      },
      removeEventListener: (type, listener) => worker.removeEventListener(type, timed.get(listener)!),
    };
  }

  /** Runs frames until the light is all there, and returns the time of each. */
  async load(gl: WebGL2RenderingContext, light: GlFloodLight): Promise<number[]> {
    const frames: number[] = [];
    do {
      await new Promise(requestAnimationFrame);
      this.#time(() => light.update());
      gl.flush();
      frames.push(this.#spent);
      this.#spent = 0;
    } while (light.isPending);
    return frames;
  }

  #time(work: () => void): void {
    const start = performance.now();
    work();
    this.#spent += performance.now() - start;
  }
}

function requireFreshLight(world: VoxelWorld, light: GlFloodLight): void {
  const levels: number[] = [];
  forEachCell(light.bounds, (x, y, z) => levels.push(light.lightAt([x, y, z])));
  const fresh = new CpuFloodLight({ world, bounds: light.bounds });
  requireEqual("The worker's light against a fresh solve", levels, fresh.read());
}

export async function timeLoading(
  bench: Bench,
  gl: WebGL2RenderingContext,
): Promise<{ rows: Row[]; figures: Figure[] }> {
  const cave = caveWorld(256, 8000);
  const land = tiledWorld(cave, 1).world;
  const rowIds = Array.from({ length: 8 }, (_, index) => land.getBlocks(rowAt(index)));
  const world = new VoxelWorld({ palette: cave.palette });
  for (let index = 0; index < 6; index++) world.setBlocks(rowAt(index), rowIds[index]);

  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const meter = new PageMeter(worker);
  const light = new GlFloodLight(gl, { world, bounds: BOUNDS, worker: meter.port });
  // As an adapter's materials have it: the blocks and the ground are uploaded too.
  glSurroundingsOf(light).prepare(true);
  const [rows, figures]: [Row[], Figure[]] = [[], []];
  const measure = async (name: string, samples: number, change: (sample: number) => void): Promise<void> => {
    const loads: number[][] = [];
    for (let sample = 0; sample < samples; sample++) {
      await bench.announce(name);
      change(sample);
      loads.push(await meter.load(gl, light));
    }
    const longest = loads.map((frames) => Math.max(...frames));
    rows.push(rowOf(`${name}: the page's longest frame`, longest));
    figures.push(
      { name: `${name}: the page's longest frame of all`, value: Math.max(...longest), unit: 'ms', atMost: 4 },
      { name: `${name}: frames until it is lit`, value: loads.flat().length / samples, unit: '' },
    );
  };
  try {
    await measure('The first load, with a worker', 1, () => {});
    await measure('A row of 18 chunks arrives', SAMPLES, (sample) =>
      world.setBlocks(rowAt(3), rowIds[(4 + sample) % 8]),
    );
    await measure('The window moves on to a new row', SAMPLES, (sample) => {
      world.fill(rowAt(sample), 0);
      world.setBlocks(rowAt(6 + sample), rowIds[(6 + sample) % 8]);
      light.moveTo(BOUNDS.origin.with(0, BOUNDS.origin[0] + 32 * (sample + 1)));
    });
    requireFreshLight(world, light);
  } finally {
    light.destroy();
    worker.terminate();
  }
  return { rows, figures };
}

// GlFloodLight frame by frame, with a stand-in for WebGL and a worker that answers when it is told to.
import fc from 'fast-check';
import { CpuFloodLight, VoxelWorld } from 'fulgur/cpu';
import { GlFloodLight, serveFlood, type FloodPort } from 'fulgur/webgl';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { growBox, type Box } from '../../src/core/box.js';
import { randomStream } from '../../src/core/hash.js';
import { add, type Vec3 } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { PLAIN_PALETTE, scatter, seededRuns, triple } from './arbitraries.js';

const [MEBIBYTE, OPEN_SKY, LAMP] = [2 ** 20, 0xf000, 2];
const BOUNDS = { origin: [0, 0, 0], size: [70, 40, 70] };

class StandInGl {
  readonly canvas = new EventTarget();
  isLost = false;
  uploadedBytes = 0;
  #texels = new Uint32Array(0);
  #size: number[] = [];

  isContextLost = (): boolean => this.isLost;
  getParameter = (): null => null;
  createTexture = (): object => ({});
  pixelStorei(): void {}
  bindBuffer(): void {}
  bindTexture(): void {}
  texParameteri(): void {}
  deleteTexture(): void {}

  texStorage3D(...values: number[]): void {
    this.#size = values.slice(3);
    this.#texels = new Uint32Array(this.#size.reduce((a, b) => a * b));
  }

  texSubImage3D(...values: [...number[], Uint32Array]): void {
    const [u, v, layer, width, height, depth] = values.slice(2) as number[];
    const texels = values.at(-1) as Uint32Array;
    for (let row = 0; row < height * depth; row++) {
      const start = u + this.#size[0] * (v + (row % height) + this.#size[1] * (layer + Math.floor(row / height)));
      this.#texels.set(texels.subarray(row * width, (row + 1) * width), start);
    }
    this.uploadedBytes += texels.byteLength;
  }

  /** The GLSL's `floodTexel`. */
  floodTexel({ origin, size, wrap }: GlFloodLight['window'], cell: Vec3): number {
    const local = cell.map((value, axis) => value - origin[axis]);
    if (local.some((value, axis) => value < 0 || value >= size[axis])) return OPEN_SKY;
    const [x, y, z] = local.map((value, axis) => (value + wrap[axis]) % size[axis]);
    return this.#texels[y + this.#size[0] * (x + this.#size[1] * z)];
  }
}

class HeldPort extends EventTarget implements FloodPort {
  readonly posted: unknown[] = [];
  postedBytes = 0;

  postMessage(message: unknown, { transfer }: { transfer: ArrayBuffer[] }): void {
    for (const buffer of transfer) this.postedBytes += buffer.byteLength;
    this.posted.push(structuredClone(message, { transfer }));
  }

  passTo(other: HeldPort): void {
    for (const data of this.posted.splice(0)) other.dispatchEvent(new MessageEvent('message', { data }));
  }
}

interface Page {
  readonly gl: StandInGl;
  readonly port: HeldPort;
  readonly light: GlFloodLight;
  readonly twin: CpuFloodLight;
  /** Lets the worker answer what it has been sent. */
  readonly serve: () => void;
  /** Runs frames until nothing is pending. */
  readonly settle: (afterEach?: () => void) => void;
}

function pageOf(world: VoxelWorld, hasWorker = true): Page {
  const [gl, port, inWorker] = [new StandInGl(), new HeldPort(), new HeldPort()];
  serveFlood(inWorker);
  const light = new GlFloodLight(gl as never, { world, bounds: BOUNDS, worker: hasWorker ? port : undefined });
  onTestFinished(() => light.destroy());
  const serve = (): void => {
    port.passTo(inWorker);
    inWorker.passTo(port);
  };
  const settle = (afterEach?: () => void): void => {
    do {
      gl.uploadedBytes = port.postedBytes = 0;
      light.update();
      afterEach?.();
      serve();
    } while (light.isPending);
  };
  return { gl, port, light, twin: new CpuFloodLight({ world, bounds: BOUNDS }), serve, settle };
}

function landscape(): VoxelWorld {
  const world = new VoxelWorld({ palette: PLAIN_PALETTE });
  scatter(world, { origin: [-40, -14, -40], size: [150, 20, 150] }, 3);
  return world;
}

function cellsIn({ origin, size }: Box, count: number): Vec3[] {
  const random = randomStream(count);
  return Array.from({ length: count }, () => origin.map((start, axis) => start + Math.floor(random() * size[axis])));
}

function expectTwinsLight({ gl, light, twin }: Page): void {
  const [cells, { window }] = [cellsIn(light.bounds, 500), light];
  expect(cells.map((cell) => light.lightAt(cell))).toEqual(cells.map((cell) => twin.lightAt(cell)));
  if (gl.isLost) return;
  expect(cells.map((cell) => gl.floodTexel(window, cell))).toEqual(cells.map((cell) => twin.floodTexel(cell)));
}

test('with a worker, each frame moves little, and shows every cell in its old light or its new', () => {
  const world = landscape();
  const page = pageOf(world);
  const { gl, port, light, twin } = page;
  const cells = cellsIn(growBox(BOUNDS, 60), 2500);
  const windows = new Set<string>();
  let before = cells.map(() => OPEN_SKY);
  const step = (origin: Vec3, seed: number): void => {
    scatter(world, { origin: add(origin, [seed % 50, 0, 20]), size: [20, 20, 20] }, seed);
    for (const each of [light, twin]) each.moveTo(origin);
    const after = cells.map((cell) => twin.floodTexel(cell));
    page.settle(() => {
      const { window } = light;
      const shown = cells.map((cell) => gl.floodTexel(window, cell));
      expect(cells.filter((_, at) => shown[at] !== before[at] && shown[at] !== after[at])).toEqual([]);
      expect(Math.max(gl.uploadedBytes, port.postedBytes)).toBeLessThanOrEqual(MEBIBYTE);
      if (window.size[0] > 0 && window.origin.some((start, axis) => start !== origin[axis] - 14))
        windows.add(window.origin.join());
    });
    expect(cells.map((cell) => gl.floodTexel(light.window, cell))).toEqual(after);
    expectTwinsLight(page);
    before = after;
  };
  step(BOUNDS.origin, 1);
  fc.assert(fc.property(triple(-35, 35), fc.nat(), step), seededRuns(1, 4));
  step([300, 0, 0], 2);
  // Some moves did take several frames.
  expect(windows.size).toBeGreaterThan(2);
});

test('edits that are made while an order is under way all arrive', () => {
  const world = landscape();
  const page = pageOf(world);
  let frame = 0;
  page.settle(() => {
    if (++frame > 12) return;
    world.setBlock([5 * frame, 7, 30], world.addBlockType({ name: 'lamp', emission: [15, frame, 0] }));
    if (frame % 4 === 2) for (const each of [page.light, page.twin]) each.moveTo([3 * frame, 0, -frame]);
  });
  expect(frame).toBeGreaterThan(12);
  expectTwinsLight(page);
});

test('pending light reads as open sky, and arrives even if the page stops drawing', () => {
  // Not setImmediate, by which Dawn serves the devices of other tests.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const page = pageOf(landscape());
  page.light.update();
  expect(new Set(cellsIn(BOUNDS, 500).map((cell) => page.light.lightAt(cell)))).toEqual(new Set([OPEN_SKY]));
  for (let tick = 0; tick < 100 && page.light.isPending; tick++) {
    page.serve();
    vi.advanceTimersToNextTimer();
  }
  expect([page.light.isPending, vi.getTimerCount()]).toEqual([false, 0]);
  expectTwinsLight(page);
});

test("a worker's failure ends the wait, and is thrown by update", async () => {
  const { light, port } = pageOf(new VoxelWorld({ palette: PLAIN_PALETTE }));
  light.update();
  port.dispatchEvent(new Event('error'));
  expect(light.isPending).toBe(false);
  await expectRefusal(() => light.update(), /worker failed: its script did not load/);
});

describe.each([false, true])('with a worker: %s', (hasWorker) => {
  test('lightAt goes on while the context is lost, and a new texture shows nothing until it is whole', () => {
    const world = landscape();
    const page = pageOf(world, hasWorker);
    const { gl, light, twin } = page;
    page.settle();
    gl.isLost = true;
    world.setBlock([9, 20, 9], LAMP);
    for (const each of [light, twin]) each.moveTo([4, 0, -3]);
    page.settle(() => expect(gl.uploadedBytes).toBe(0));
    expect(light.lightAt([9, 21, 9]) & 0xfff).toBe(0xeb8);
    gl.isLost = false;
    page.settle(() => {
      expect(light.window.size[0] === 0).toBe(light.isPending);
      expect(light.lightAt([9, 21, 9]) & 0xfff).toBe(0xeb8);
    });
    expectTwinsLight(page);
  });

  test('lightAt refuses what the twin refuses', async () => {
    const { light } = pageOf(new VoxelWorld({ palette: PLAIN_PALETTE }), hasWorker);
    light.moveTo([1, 0, 0]);
    await expectRefusal(() => light.lightAt([0, 0, 0]), /within the bounds, 70×40×70 at \[1, 0, 0\]/);
    await expectRefusal(() => light.lightAt([1.5, 0, 0]), /three integers/);
    light.destroy();
    await expectRefusal(() => light.lightAt([1, 0, 0]), /destroyed/, 'destroyed');
  });
});

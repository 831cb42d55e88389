import type { PassTimer } from 'fulgur';
import shader, { group } from './thread_per_cell.wgsl';
import { Bindings } from '../../src/gpu/bindings.js';
import { timedPass } from '../../src/gpu/pass-timer.js';
import { computePipeline } from '../../src/gpu/pipelines.js';
import { readBuffer } from '../../src/gpu/read-back.js';
import { Resources } from '../../src/gpu/resources.js';
import { STONE, type CaveWorld } from './cave-world.js';

export interface PerCellFlood {
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void;
  read(): Promise<Uint16Array>;
  destroy(): void;
}

/** The GPU peer, with its ids already on the device. The world's width must be a multiple of 64. */
export async function threadPerCell(device: GPUDevice, { palette, ids, size }: CaveWorld): Promise<PerCellFlood> {
  const resources = new Resources(device, 'thread per cell');
  const module = device.createShaderModule(shader);
  const constants = { WIDTH: size[0], HEIGHT: size[1], DEPTH: size[2] };
  const [seed, relax] = await Promise.all(
    ['seedColumn', 'relaxCell'].map((entryPoint) =>
      computePipeline(device, { module, entryPoint, constants }, [group]),
    ),
  );
  const [idBuffer, seeds] = [resources.storage('ids', ids.byteLength), resources.storage('seeds', 4 * palette.length)];
  const [ping, pong] = [0, 1].map(() =>
    resources.buffer('light', 4 * ids.length, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC),
  );
  device.queue.writeBuffer(idBuffer, 0, ids);
  device.queue.writeBuffer(
    seeds,
    0,
    Uint32Array.from(palette, ({ emission: [r, g, b] = [0, 0, 0] }, id) =>
      id === STONE ? 1 << 31 : (r << 16) | (g << 8) | b,
    ),
  );
  const [seeding, ...steps] = [
    [idBuffer, ping],
    [ping, pong],
    [pong, ping],
  ].map(([before, after]) => new Bindings(device, group, 'compute').of({ before, after, seeds }));

  return {
    encode(encoder, timer) {
      const pass = encoder.beginComputePass(timedPass('thread per cell', timer));
      pass.setPipeline(seed);
      pass.setBindGroup(0, seeding);
      pass.dispatchWorkgroups(size[0] / 64, size[2]);
      pass.setPipeline(relax);
      for (let step = 0; step < 14; step++) {
        pass.setBindGroup(0, steps[step & 1]);
        pass.dispatchWorkgroups(size[0] / 64, size[2], size[1]);
      }
      pass.end();
    },
    async read() {
      const cells = new Uint32Array(await readBuffer(device, ping));
      return new Uint16Array(
        cells.map((cell) => ((cell >> 12) & 0xf000) | ((cell >> 8) & 0xf00) | ((cell >> 4) & 0xf0) | (cell & 15)),
      );
    },
    destroy: () => resources.destroy(),
  };
}

// The peer of BouncedLight, and in tests its judge on scenes that Cycles has not traced.
import type { BlockFace } from 'fulgur';
import { forEachCell, type Box } from '../../src/core/box.js';
import { FACE_NORMALS, FACES } from '../../src/core/faces.js';
import { add, normalize } from '../../src/core/vector.js';
import { Bindings } from '../../src/gpu/bindings.js';
import { computePipeline } from '../../src/gpu/pipelines.js';
import { readBuffer } from '../../src/gpu/read-back.js';
import { Resources } from '../../src/gpu/resources.js';
import type { VoxelWorld } from '../../src/world/voxel-world.js';
import shader, { constants, group, TRACED_SCENE } from './path_tracer.wgsl';
import type { LitScene } from './scenes.js';

const { THREADS_PER_FACE } = constants;

/** The faces of the blocks in a box that border on air in it. */
export function exposedFaces(world: VoxelWorld, bounds: Box): BlockFace[] {
  const faces: BlockFace[] = [];
  const isInside = (cell: readonly number[]): boolean =>
    cell.every((value, axis) => (value - bounds.origin[axis]) >>> 0 < bounds.size[axis]);
  forEachCell(bounds, (...cell) =>
    FACE_NORMALS.forEach((step, side) => {
      if (world.getBlock(cell) && isInside(add(cell, step)) && !world.getBlock(add(cell, step)))
        faces.push({ cell, face: FACES[side] });
    }),
  );
  return faces;
}

export interface PathTracer {
  /** Red, green and blue for each of the scene's faces. `paths` is a multiple of 16. */
  trace(paths: number): Promise<number[]>;
  destroy(): void;
}

/** For a scene of plain cubes whose bounds start at the origin. */
export async function createPathTracer(
  device: GPUDevice,
  { world, bounds, state, faces }: LitScene,
): Promise<PathTracer> {
  const resources = new Resources(device, 'PathTracer');
  const pipeline = await computePipeline(
    device,
    { module: device.createShaderModule(shader), entryPoint: 'tracePaths' },
    [group],
  );
  const filled = (data: Int32Array<ArrayBuffer> | Float32Array<ArrayBuffer>): GPUBuffer => {
    const buffer = resources.storage('scene', data.byteLength);
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const emitters = exposedFaces(world, bounds).filter(({ cell }) => world.palette[world.getBlock(cell)].radiance);
  const bound = {
    faceList: filled(
      Int32Array.from([...faces, ...emitters].flatMap(({ cell, face }) => [...cell, FACES.indexOf(face)])),
    ),
    ids: filled(Int32Array.from(world.getBlocks(bounds))),
    looks: filled(
      Float32Array.from(world.palette.flatMap(({ color, radiance = [0, 0, 0] }) => [...color, 0, ...radiance, 0])),
    ),
    sums: resources.buffer(
      'sums',
      16 * THREADS_PER_FACE * faces.length,
      GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
    ),
    scene: resources.uniform('scene', TRACED_SCENE.size),
  };
  const bindings = new Bindings(device, group, 'compute');
  const { sky, sun } = state;
  const scene = {
    size: bounds.size,
    sky,
    towardsSun: normalize(sun?.direction ?? [0, 0, 0]),
    sunColor: sun?.color ?? [0, 0, 0],
    emitterCount: emitters.length,
    faceCount: faces.length,
  };
  return {
    async trace(paths) {
      device.queue.writeBuffer(
        bound.scene,
        0,
        TRACED_SCENE.pack({ ...scene, pathsPerThread: paths / THREADS_PER_FACE }),
      );
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      bindings.set(pass, bound);
      pass.dispatchWorkgroups(Math.ceil((faces.length * THREADS_PER_FACE) / 64));
      pass.end();
      device.queue.submit([encoder.finish()]);
      const light = Array<number>(3 * faces.length).fill(0);
      new Float32Array(await readBuffer(device, bound.sums)).forEach((value, at) => {
        if (at % 4 < 3) light[3 * Math.floor(at / 4 / THREADS_PER_FACE) + (at % 4)] += value;
      });
      return light;
    },
    destroy: () => resources.destroy(),
  };
}

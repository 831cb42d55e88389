// Lists of rays on the GPU, for the trace suite, `verify` and the tests.
import type { Tracer } from 'fulgur';
import type { TraceHit, TraceRay } from 'fulgur/cpu';
import { Bindings } from '../../src/gpu/bindings.js';
import { timedPass, type PassTimer } from '../../src/gpu/pass-timer.js';
import { computePipeline } from '../../src/gpu/pipelines.js';
import { readBuffer } from '../../src/gpu/read-back.js';
import { Resources } from '../../src/gpu/resources.js';
import { readStruct } from '../../src/gpu/struct.js';
import shader, { group, LISTED_HIT, LISTED_RAY } from './cast.wgsl';

export type ListedRay = TraceRay & { readonly radius?: number };
export type ListedHit = Omit<TraceHit, 'cover'>;

export interface Caster {
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void;
  read(): Promise<ListedHit[]>;
  destroy(): void;
}

/** The tracer with some of its flags, or a plain walk through the tracer's ids or through those in a buffer. */
export type Method = { readonly flags: number } | { readonly plain: 'texture' | Uint16Array<ArrayBuffer> };

export async function createCaster(
  device: GPUDevice,
  tracer: Tracer,
  rays: readonly ListedRay[],
  method: Method,
): Promise<Caster> {
  const resources = new Resources(device, 'Caster');
  const ids = 'plain' in method && method.plain !== 'texture' ? method.plain : undefined;
  const stage: { entryPoint: string; constants: Record<string, number> } =
    'flags' in method
      ? { entryPoint: 'castListed', constants: { FLAGS: method.flags } }
      : { entryPoint: 'walkPlainly', constants: { READS_BUFFER: Number(ids !== undefined) } };
  const pipeline = await computePipeline(device, { module: device.createShaderModule(shader), ...stage }, [group]);
  const own = {
    rays: resources.storage('rays', rays.length * LISTED_RAY.size),
    hits: resources.buffer('hits', rays.length * LISTED_HIT.size, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC),
    idPairs: resources.storage('ids', ids?.byteLength ?? 4),
  };
  device.queue.writeBuffer(own.rays, 0, LISTED_RAY.packAll(rays.map((ray) => ({ radius: 0, ...ray }))));
  if (ids) device.queue.writeBuffer(own.idPairs, 0, ids);
  const bindings = new Bindings(device, group, 'compute');
  return {
    encode(encoder, timer) {
      tracer.encode(encoder);
      const pass = encoder.beginComputePass(timedPass('rays', timer));
      pass.setPipeline(pipeline);
      bindings.set(pass, {
        ...own,
        traceWindow: tracer.windowBuffer,
        bricks: tracer.brickTexture,
        blockIds: tracer.idTexture,
        optics: tracer.opticsTexture,
      });
      pass.dispatchWorkgroups(Math.ceil(rays.length / 64));
      pass.end();
    },
    async read() {
      const bytes = new DataView(await readBuffer(device, own.hits));
      return rays.map((_, at) => {
        const { cell, transmittance, isHit, ...rest } = readStruct(LISTED_HIT, bytes, at * LISTED_HIT.size);
        return { ...rest, isHit: isHit === 1, cell: Array.from(cell), transmittance: Array.from(transmittance) };
      });
    },
    destroy: () => resources.destroy(),
  };
}

/** Casts them once. */
export async function castOnGpu(
  device: GPUDevice,
  tracer: Tracer,
  rays: readonly ListedRay[],
  flags: number,
): Promise<ListedHit[]> {
  const caster = await createCaster(device, tracer, rays, { flags });
  const encoder = device.createCommandEncoder();
  caster.encode(encoder);
  device.queue.submit([encoder.finish()]);
  return caster.read().finally(() => caster.destroy());
}

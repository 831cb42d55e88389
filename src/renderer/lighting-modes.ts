// The four ways to light blocks. Each keeps its own quads current, and brings its own piece of the shader.
import faceModeWgsl from '../../wgsl/renderer/face-mode.wgsl?raw';
import floodModeWgsl from '../../wgsl/renderer/flood-mode.wgsl?raw';
import raysModeWgsl from '../../wgsl/renderer/rays-mode.wgsl?raw';
import vertexModeWgsl from '../../wgsl/renderer/vertex-mode.wgsl?raw';
import type { FloodLight } from '../flood/flood-light.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { BINDING, bindingLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import type { RayLightOptions } from '../shadows/options.js';
import { rayAtlasWgsl, RayLight } from '../shadows/ray-light.js';
import { MeshSet, type MeshSource } from '../world/mesh-set.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { QuadStore } from './quad-store.js';
import { VertexLight } from './vertex-light.js';

export const LIGHTING_MODES = /* @__PURE__ */ Object.freeze(['face', 'vertex', 'flood', 'rays'] as const);
export type LightingMode = (typeof LIGHTING_MODES)[number];

export const RAY_SHADING = /* @__PURE__ */ defineStruct('RayShading', { texelsPerBlock: 'f32', markedStamp: 'f32' });

export interface ModeInputs {
  readonly world: VoxelWorld;
  readonly light: FloodLight;
  readonly meshes?: MeshSource;
  readonly rays?: Omit<RayLightOptions, 'world' | 'bounds'>;
}

export interface ModeFrame {
  /** False if the mode was not shown in the last frame, and so missed what the flood changed then. */
  readonly isContinuous: boolean;
  readonly markRecast?: boolean;
}

export interface Mode {
  /** Defines `vertexLight` and `blockLight`. */
  readonly wgsl: string;
  readonly store: QuadStore;
  /** Bind group 3, if the shader has one. */
  readonly own?: { readonly layout: GPUBindGroupLayout; group(): GPUBindGroup };
  readonly rays?: RayLight;
  /** Follows the world and the flood's bounds. Called after the flood's own `encode`. */
  encode(encoder: GPUCommandEncoder, frame: ModeFrame, timer?: PassTimer): void;
}

/** `face` and `flood` draw the same quads. */
const mergedQuads = /* @__PURE__ */ new WeakMap<ModeInputs, Pick<Mode, 'store' | 'encode'>>();

function mergedMode(resources: Resources, inputs: ModeInputs, wgsl: string): Mode {
  if (!mergedQuads.has(inputs)) {
    const { world, light, meshes = new MeshSet(world, light.bounds) } = inputs;
    const store = new QuadStore(resources, 0);
    mergedQuads.set(inputs, { store, encode: () => void store.apply(meshes.update(light.bounds)) });
  }
  return { wgsl, ...mergedQuads.get(inputs)! };
}

async function vertexMode(resources: Resources, { world, light }: ModeInputs): Promise<Mode> {
  const [meshes, store] = [new MeshSet(world, light.bounds, 1), new QuadStore(resources, 4)];
  const vertices = await VertexLight.create(resources, light, store);
  return {
    wgsl: vertexModeWgsl,
    store,
    encode: (encoder, { isContinuous }, timer) =>
      vertices.encode(
        encoder,
        store.apply(meshes.update(light.bounds)),
        isContinuous ? light.changed : [light.bounds],
        timer,
      ),
  };
}

async function raysMode(resources: Resources, { world, light, rays: options }: ModeInputs): Promise<Mode> {
  const { device } = resources;
  const { emitterRadius = 0.3, softSamples = 6 } = options ?? {};
  const rays = resources.adopt(
    await RayLight.create(device, { ...options, emitterRadius, softSamples, world, bounds: light.bounds }),
  );
  const [store, shading] = [new QuadStore(resources, 1), resources.uniform('ray shading', RAY_SHADING.size)];
  const layout = bindingLayout(device, 'draw', [BINDING.uniform, BINDING.texture, BINDING.sampler]);
  const bindings = new CachedBindings(device, layout);
  const sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
  return {
    wgsl: rayAtlasWgsl + raysModeWgsl,
    store,
    own: { layout, group: () => bindings.of(shading, rays.texture, sampler) },
    rays,
    encode(encoder, { markRecast }, timer) {
      rays.moveTo(light.bounds.origin);
      rays.encode(encoder, timer);
      store.apply(rays.meshChanges);
      device.queue.writeBuffer(
        shading,
        0,
        RAY_SHADING.pack({ texelsPerBlock: rays.texelsPerBlock, markedStamp: markRecast ? rays.stamp : 0 }),
      );
    },
  };
}

export async function createMode(mode: LightingMode, resources: Resources, inputs: ModeInputs): Promise<Mode> {
  if (mode === 'vertex') return vertexMode(resources, inputs);
  if (mode === 'rays') return raysMode(resources, inputs);
  return mergedMode(resources, inputs, mode === 'face' ? faceModeWgsl : floodModeWgsl);
}

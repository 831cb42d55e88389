// Uploads a gathered scene, and records the two kernels that light it.
import shineWgsl from '../../wgsl/lights2d/shine.wgsl?raw';
import tilesWgsl from '../../wgsl/lights2d/tiles.wgsl?raw';
import { clamp } from '../core/scalar.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { BINDING, bindingLayout, computePipeline, shaderModule } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import type { Scene2D } from './scene.js';
import { TEXEL_LAYER_ROWS, TEXEL_ROW } from './textures.js';

export const SCENE_2D = /* @__PURE__ */ defineStruct('Scene2D', {
  ambient: 'vec3f',
  blend: 'f32',
  size: 'vec2u',
  falling: 'vec2f',
  tiles: 'vec2u',
  tileShift: 'u32',
  areaCount: 'u32',
  lampCount: 'u32',
  tileSide: 'f32',
});
export const LAMP_2D = /* @__PURE__ */ defineStruct('Lamp2D', {
  centre: 'vec2f',
  radius: 'f32',
  falloff: 'f32',
  color: 'vec3f',
  softness: 'f32',
  direction: 'vec2f',
  cone: 'vec2f',
  firstEdge: 'u32',
  edgeCount: 'u32',
  textureStart: 'u32',
  textureSize: 'u32',
  bulb: 'vec2f',
});
export const AREA_2D = /* @__PURE__ */ defineStruct('Area2D', {
  low: 'vec2f',
  high: 'vec2f',
  ambient: 'vec3f',
  falling: 'vec2f',
});
export const TILE_LIST = /* @__PURE__ */ defineStruct('TileList', { start: 'u32', areaCount: 'u32', lampCount: 'u32' });

export const SMALLEST_TILE_SHIFT = 4;
/** Tiles are doubled until their lists fit this many entries. */
const MAX_ENTRIES = 2 ** 23;

/** The most entries that the tiles' lists can need: for each area and lamp, the tiles of the box around it. */
function mostEntries({ size, areas, lamps, blend }: Scene2D, tileShift: number): number {
  const across = (low: number, high: number, axis: number): number =>
    (clamp(high + 1, 0, size[axis] - 1) >> tileShift) - (clamp(low - 1, 0, size[axis] - 1) >> tileShift) + 1;
  let entries = 0;
  for (const { low, high } of areas)
    entries += across(low[0] - blend, high[0] + blend, 0) * across(low[1] - blend, high[1] + blend, 1);
  for (const { centre, radius } of lamps) {
    // The slack covers f32 rounding of a lamp that is huge or far away.
    const reach = radius * 1.00001;
    entries += across(centre[0] - reach, centre[0] + reach, 0) * across(centre[1] - reach, centre[1] + reach, 1);
  }
  return entries;
}

export function uploadTexels(resources: Resources, texels: Uint32Array<ArrayBuffer>): GPUTextureView {
  const rows = texels.length / TEXEL_ROW;
  const texture = resources.texture('textures', {
    size: [TEXEL_ROW, Math.min(rows, TEXEL_LAYER_ROWS), Math.ceil(rows / TEXEL_LAYER_ROWS)],
    format: 'r32uint',
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  for (let row = 0; row < rows; row += TEXEL_LAYER_ROWS) {
    const layer = texels.subarray(row * TEXEL_ROW, (row + TEXEL_LAYER_ROWS) * TEXEL_ROW);
    resources.device.queue.writeTexture(
      { texture, origin: [0, 0, row / TEXEL_LAYER_ROWS] },
      layer,
      { bytesPerRow: 4 * TEXEL_ROW },
      [TEXEL_ROW, layer.length / TEXEL_ROW],
    );
  }
  return texture.createView({ dimension: '2d-array' });
}

export const sceneLayout = (device: GPUDevice): GPUBindGroupLayout =>
  bindingLayout(device, 'compute', [
    BINDING.uniform,
    BINDING.readStorage,
    BINDING.readStorage,
    BINDING.readStorage,
    { texture: { sampleType: 'uint', viewDimension: '2d-array' } },
  ]);

export class LightKernels {
  readonly light: GPUTexture;
  readonly falling: GPUTexture;
  readonly #queue: GPUQueue;
  readonly #pipelines: readonly GPUComputePipeline[];
  readonly #bindings: readonly CachedBindings[];
  readonly #fixed: Record<'scene' | 'tileLists' | 'entriesUsed', GPUBuffer>;
  readonly #texels: GPUTextureView;
  readonly #growing: Record<'lamps' | 'areas' | 'edges' | 'entries', GrowingBuffer>;

  static async create(
    resources: Resources,
    size: readonly number[],
    texels: Uint32Array<ArrayBuffer>,
  ): Promise<LightKernels> {
    const { device } = resources;
    const { storage } = BINDING;
    const layouts = [
      sceneLayout(device),
      bindingLayout(device, 'compute', [
        storage,
        storage,
        storage,
        { storageTexture: { format: 'rgba16float' } },
        { storageTexture: { format: 'rgba8unorm' } },
      ]),
    ];
    const module = shaderModule(device, '2D lights', [shineWgsl, tilesWgsl]);
    const stages = [
      { entryPoint: 'binTile' },
      ...[0, 1].map((IS_RICH) => ({ entryPoint: 'sumLight', constants: { IS_RICH } })),
    ];
    const pipelines = await Promise.all(stages.map((stage) => computePipeline(device, { module, ...stage }, layouts)));
    return resources.watchMemory(() => new LightKernels(resources, size, texels, pipelines, layouts));
  }

  private constructor(
    resources: Resources,
    size: readonly number[],
    texels: Uint32Array<ArrayBuffer>,
    pipelines: GPUComputePipeline[],
    layouts: GPUBindGroupLayout[],
  ) {
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, RENDER_ATTACHMENT } = GPUTextureUsage;
    const usage = STORAGE_BINDING | TEXTURE_BINDING | COPY_SRC | RENDER_ATTACHMENT;
    const tiles = size.map((side) => Math.ceil(side / 2 ** SMALLEST_TILE_SHIFT));
    const growing = (name: string): GrowingBuffer => new GrowingBuffer(resources, name, 'storage', 1 << 18);
    this.#queue = resources.device.queue;
    this.#pipelines = pipelines;
    this.#bindings = layouts.map((layout) => new CachedBindings(resources.device, layout));
    this.light = resources.texture('light', { size: [...size], format: 'rgba16float', usage });
    this.falling = resources.texture('rain and snow', { size: tiles, format: 'rgba8unorm', usage });
    this.#fixed = {
      scene: resources.uniform('scene', SCENE_2D.size),
      tileLists: resources.storage('tile lists', tiles[0] * tiles[1] * TILE_LIST.size),
      entriesUsed: resources.storage('entries used', 4),
    };
    this.#growing = {
      lamps: growing('visible lights'),
      areas: growing('regions'),
      edges: growing('walls near visible lights'),
      entries: growing('tile entries'),
    };
    this.#texels = uploadTexels(resources, texels);
  }

  encode(encoder: GPUCommandEncoder, scene: Scene2D, timer?: PassTimer): void {
    const [fixed, { lamps, areas, edges, entries }] = [this.#fixed, this.#growing];
    let tileShift = SMALLEST_TILE_SHIFT;
    while (tileShift < 16 && mostEntries(scene, tileShift) > MAX_ENTRIES) tileShift++;
    const tiles = scene.size.map((side) => Math.ceil(side / 2 ** tileShift));
    entries.reserve(4 * mostEntries(scene, tileShift));
    edges.write(Float32Array.from(scene.edges));
    lamps.write(LAMP_2D.packAll(scene.lamps));
    areas.write(AREA_2D.packAll(scene.areas));
    this.#queue.writeBuffer(
      fixed.scene,
      0,
      SCENE_2D.pack({ ...scene, tiles, tileShift, areaCount: scene.areas.length, lampCount: scene.lamps.length }),
    );

    const isRich = scene.lamps.some(
      ({ edgeCount, textureSize, cone }) => edgeCount > 0 || textureSize !== 0 || cone[0] >= -1,
    );
    const run = (label: string, pipeline: GPUComputePipeline, [across, down]: readonly number[]): void => {
      const pass = encoder.beginComputePass(timedPass(label, timer));
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#bindings[0].of(fixed.scene, lamps.buffer, areas.buffer, edges.buffer, this.#texels));
      pass.setBindGroup(
        1,
        this.#bindings[1].of(fixed.tileLists, entries.buffer, fixed.entriesUsed, this.light, this.falling),
      );
      pass.dispatchWorkgroups(Math.ceil(across / 8), Math.ceil(down / 8));
      pass.end();
    };
    encoder.clearBuffer(fixed.entriesUsed);
    run('binning', this.#pipelines[0], tiles);
    run(
      '2D lights',
      this.#pipelines[isRich ? 2 : 1],
      scene.size.map((side) => side + 1),
    );
  }
}

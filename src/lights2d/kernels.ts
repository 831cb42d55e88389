// Uploads a gathered scene, and records the two kernels that light it.
import { AREA_2D, group as sceneGroup, LAMP_2D, SCENE_2D } from '../../wgsl/lights2d/shine.wgsl';
import shader, { group as tilesGroup, TILE_LIST } from '../../wgsl/lights2d/tiles.wgsl';
import { clamp } from '../core/scalar.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { Scene2D } from './scene.js';
import { TEXEL_LAYER_ROWS, TEXEL_ROW } from './textures.js';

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

export function uploadTexels(resources: Resources, texels: Uint32Array<ArrayBuffer>): GPUTexture {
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
  return texture;
}

export class LightKernels {
  readonly light: GPUTexture;
  readonly falling: GPUTexture;
  readonly #queue: GPUQueue;
  readonly #pipelines: readonly GPUComputePipeline[];
  readonly #sceneBindings: BindingsOf<typeof sceneGroup>;
  readonly #tileBindings: BindingsOf<typeof tilesGroup>;
  readonly #fixed: Record<'scene' | 'tileLists' | 'entriesUsed', GPUBuffer>;
  readonly #texels: GPUTexture;
  readonly #growing: Record<'lamps' | 'areas' | 'edges' | 'entries', GrowingBuffer>;

  static async create(
    resources: Resources,
    size: readonly number[],
    texels: Uint32Array<ArrayBuffer>,
  ): Promise<LightKernels> {
    const { device } = resources;
    const module = device.createShaderModule(shader);
    const stages = [
      { entryPoint: 'binTile' },
      ...[0, 1].map((IS_RICH) => ({ entryPoint: 'sumLight', constants: { IS_RICH } })),
    ];
    const pipelines = await Promise.all(
      stages.map((stage) => computePipeline(device, { module, ...stage }, [sceneGroup, tilesGroup])),
    );
    return resources.watchMemory(() => new LightKernels(resources, size, texels, pipelines));
  }

  private constructor(
    resources: Resources,
    size: readonly number[],
    texels: Uint32Array<ArrayBuffer>,
    pipelines: GPUComputePipeline[],
  ) {
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, RENDER_ATTACHMENT } = GPUTextureUsage;
    const usage = STORAGE_BINDING | TEXTURE_BINDING | COPY_SRC | RENDER_ATTACHMENT;
    const tiles = size.map((side) => Math.ceil(side / 2 ** SMALLEST_TILE_SHIFT));
    const growing = (name: string): GrowingBuffer => new GrowingBuffer(resources, name, 'storage', 1 << 18);
    this.#queue = resources.device.queue;
    this.#pipelines = pipelines;
    this.#sceneBindings = new Bindings(resources.device, sceneGroup, 'compute');
    this.#tileBindings = new Bindings(resources.device, tilesGroup, 'compute');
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
      this.#sceneBindings.set(pass, {
        ...fixed,
        lamps: lamps.buffer,
        areas: areas.buffer,
        edges: edges.buffer,
        texels: this.#texels,
      });
      this.#tileBindings.set(pass, { ...fixed, entries: entries.buffer, light: this.light, falling: this.falling });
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

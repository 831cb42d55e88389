// Uploads a gathered scene, and records the kernels that light it.
import { AREA_2D, group as sceneGroup, SCENE_2D } from '../../wgsl/lights2d/scene.wgsl';
import { group as surfaceGroup, SURFACE_2D } from '../../wgsl/lights2d/surface.wgsl';
import shader, { constants, group as tilesGroup, TILE_LIST } from '../../wgsl/lights2d/tiles.wgsl';
import { clamp } from '../core/scalar.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { awaitAll, computePipeline, pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { BounceSettings } from './bounce-grid.js';
import { CascadeKernels } from './cascade-kernels.js';
import { CellRing } from './cell-ring.js';
import type { Scene2D } from './scene.js';
import { bestSumFor, createSumPipelines, type SumPipelines } from './sum-pipelines.js';
import { glowEncodingOf, type SurfacePictures } from './surface.js';
import { TEXEL_LAYER_ROWS, TEXEL_ROW } from './textures.js';
import type { Picture2D } from './view-frame.js';

const SMALLEST_TILE_SHIFT = 4;
/** Tiles are doubled until their lists fit this many words. */
const MAX_ENTRY_WORDS = 2 ** 24;

/** The most words that the tiles' lists can need: for each area and lamp, the tiles of the box around it. */
function mostEntryWords(
  { areas, lamps, blend }: Scene2D,
  picture: Picture2D,
  tileShift: number,
  lampWords: number,
): number {
  const { size, corner, step } = picture;
  const texel = Math.hypot(step[0], step[1]);
  const [cos, sin] = [step[0] / texel / texel, step[1] / texel / texel];
  const across = (middle: number, reach: number, side: number): number =>
    (clamp(middle + reach + 1, 0, side - 1) >> tileShift) - (clamp(middle - reach - 1, 0, side - 1) >> tileShift) + 1;
  const tilesAround = (x: number, y: number, reachX: number, reachY: number): number =>
    across((x - corner[0]) * cos + (y - corner[1]) * sin, reachX, size[0]) *
    across((y - corner[1]) * cos - (x - corner[0]) * sin, reachY, size[1]);
  // The slack covers f32 rounding of a lamp that is huge or far away.
  const slack = 1.00001 / texel;
  let words = lampWords * lamps.sumOver((x, y, radius) => tilesAround(x, y, slack * radius, slack * radius));
  // An area is tested against the box around a turned tile.
  const margin = blend + (sin === 0 ? 0 : 2 ** tileShift * texel);
  for (const { low, high } of areas) {
    const [halfX, halfY] = [0, 1].map((axis) => (high[axis] - low[axis]) / 2 + margin);
    const [straight, turned] = [Math.abs(cos), Math.abs(sin)];
    const [x, y] = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
    words += tilesAround(x, y, halfX * straight + halfY * turned, halfX * turned + halfY * straight);
  }
  return words;
}

function uploadTexels(resources: Resources, texels: Uint32Array<ArrayBuffer>): GPUTexture {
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

type Pipelines = Record<'binPlain' | 'binRich' | 'sumPlain', GPUComputePipeline> & { sumRich: SumPipelines };

/** What differs between the two pictures that are lit: the view, and the cells through which light bounces. */
interface Target {
  readonly scene: GPUBuffer;
  readonly surface: GPUBuffer;
  readonly light: GPUTexture;
  readonly entries: GrowingBuffer;
  readonly sceneBindings: BindingsOf<typeof sceneGroup>;
  readonly tileBindings: BindingsOf<typeof tilesGroup>;
  readonly surfaceBindings: BindingsOf<typeof surfaceGroup>;
}

interface Lighting {
  readonly scene: Scene2D;
  readonly picture: Picture2D;
  readonly pictures: SurfacePictures;
  readonly showsGlow: boolean;
}

export interface KernelOptions {
  readonly size: readonly number[];
  readonly texels: Uint32Array<ArrayBuffer>;
  readonly bounce: BounceSettings | undefined;
}

export class LightKernels {
  readonly light: GPUTexture;
  readonly falling: GPUTexture;
  readonly #queue: GPUQueue;
  readonly #options: KernelOptions;
  readonly #pipelines: Pipelines;
  readonly #view: Target;
  readonly #bounce: { cascades: CascadeKernels; cells: Target } | undefined;
  readonly #lists: Record<'tileLists' | 'entriesUsed', GPUBuffer>;
  readonly #textures: Record<'texels' | 'blank' | 'bounced', GPUTexture>;
  readonly #growing: Record<'lamps' | 'areas' | 'edges' | 'edgeStarts', GrowingBuffer>;
  readonly #ring: CellRing;

  static async create(resources: Resources, options: KernelOptions): Promise<LightKernels> {
    const { device } = resources;
    const module = device.createShaderModule(shader);
    const groups = [sceneGroup, tilesGroup, surfaceGroup];
    const compile = (entryPoint: string, given?: Record<string, number>): Promise<GPUComputePipeline> =>
      computePipeline(device, { module, entryPoint, constants: given ?? {} }, groups);
    const { cascades, ...pipelines } = await awaitAll({
      binPlain: compile('binTile', { IS_RICH: 0 }),
      binRich: compile('binTile', { IS_RICH: 1 }),
      sumPlain: compile('sumPlainLight'),
      sumRich: createSumPipelines(device, module, pipelineLayout(device, groups, 'compute')),
      cascades: options.bounce && CascadeKernels.create(resources, options.bounce),
    });
    return resources.watchMemory(() => new LightKernels(resources, options, pipelines, cascades));
  }

  private constructor(resources: Resources, options: KernelOptions, pipelines: Pipelines, cascades?: CascadeKernels) {
    const { size, texels, bounce } = options;
    const { device } = resources;
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, RENDER_ATTACHMENT } = GPUTextureUsage;
    const usage = STORAGE_BINDING | TEXTURE_BINDING | COPY_SRC | RENDER_ATTACHMENT;
    const tilesAlong = (side: number): number => Math.ceil(side / 2 ** SMALLEST_TILE_SHIFT);
    const tiles = size.map(tilesAlong);
    const growing = (name: string): GrowingBuffer => new GrowingBuffer(resources, name, 'storage', 1 << 18);
    const blank = (format: GPUTextureFormat): GPUTexture =>
      resources.texture('blank', { size: [1, 1], format, usage: TEXTURE_BINDING });
    const target = (light: GPUTexture): Target => ({
      scene: resources.uniform('scene', SCENE_2D.size),
      surface: resources.uniform('surface', SURFACE_2D.size),
      light,
      entries: growing('tile entries'),
      sceneBindings: new Bindings(device, sceneGroup, 'compute'),
      tileBindings: new Bindings(device, tilesGroup, 'compute'),
      surfaceBindings: new Bindings(device, surfaceGroup, 'compute'),
    });
    this.#queue = device.queue;
    this.#options = options;
    this.#pipelines = pipelines;
    this.light = resources.texture('light', { size: [...size], format: 'rgba16float', usage });
    this.falling = resources.texture('rain and snow', { size: tiles, format: 'rgba8unorm', usage });
    this.#view = target(this.light);
    this.#bounce = cascades && { cascades, cells: target(cascades.lampLight) };
    const mostTiles = Math.max(tiles[0] * tiles[1], tilesAlong(bounce?.cells ?? 0) ** 2);
    this.#lists = {
      tileLists: resources.storage('tile lists', mostTiles * TILE_LIST.size),
      entriesUsed: resources.storage('entries used', 4),
    };
    this.#growing = {
      lamps: growing('visible lights'),
      areas: growing('regions'),
      edges: growing('edges of occluders'),
      edgeStarts: growing('squares of edges'),
    };
    this.#ring = new CellRing(resources);
    this.#textures = {
      texels: uploadTexels(resources, texels),
      blank: blank('rgba8unorm'),
      bounced: cascades?.bounced ?? blank('rgba32uint'),
    };
  }

  fork(resources: Resources): LightKernels {
    return new LightKernels(resources, this.#options, this.#pipelines, this.#bounce?.cascades.fork(resources));
  }

  encode(encoder: GPUCommandEncoder, scene: Scene2D, pictures: SurfacePictures, timer?: PassTimer): void {
    const { lamps, areas, edges, edgeStarts } = this.#growing;
    lamps.write(scene.lamps.data);
    areas.write(AREA_2D.packAll(scene.areas));
    edges.write(scene.outlines.edges);
    edgeStarts.write(scene.edgeStarts);
    if (this.#bounce && scene.bounce) {
      const { cascades, cells } = this.#bounce;
      const lampsAlone = { ...scene, ambient: [0, 0, 0], areas: [], bounce: undefined };
      const onCells = {
        scene: lampsAlone,
        picture: scene.bounce,
        pictures: { pictureScale: 1 },
        showsGlow: false,
      };
      this.#light(encoder, cells, onCells, timer);
      const bound = { roofs: areas.buffer, glow: pictures.glow ?? this.#textures.blank };
      cascades.encode(encoder, { grid: scene.bounce, view: scene.frame, pictures }, bound, timer);
    }
    const showsGlow = scene.outlines.glowing.length > 0 || scene.tiles.chunks.some(({ hasGlow }) => hasGlow);
    this.#light(encoder, this.#view, { scene, picture: scene.frame, pictures, showsGlow }, timer);
  }

  /** For another kernel that reads the scene, after `encode`. */
  bindView(pass: GPUComputePassEncoder, pictures: SurfacePictures): void {
    this.#bindInputs(pass, this.#view, pictures);
  }

  #bindInputs(pass: GPUComputePassEncoder, target: Target, pictures: SurfacePictures): void {
    const [growing, { texels, blank, bounced }] = [this.#growing, this.#textures];
    target.sceneBindings.set(pass, {
      scene: target.scene,
      lamps: growing.lamps.buffer,
      areas: growing.areas.buffer,
      tileCells: this.#ring.buffer,
      edges: growing.edges.buffer,
      edgeStarts: growing.edgeStarts.buffer,
      texels,
    });
    const { normals = blank, glow = blank, masks = blank } = pictures;
    target.surfaceBindings.set(pass, { surface: target.surface, normals, glow, masks, bounced });
  }

  #light(encoder: GPUCommandEncoder, target: Target, lighting: Lighting, timer?: PassTimer): void {
    const { scene, picture, pictures, showsGlow } = lighting;
    const { lamps, outlines } = scene;
    const hasShadows = lamps.hasShadows && scene.tiles.chunks.length + outlines.all.length > 0;
    const features = {
      crowds: lamps.hasCrowds,
      filters: scene.tiles.chunks.some(({ hasFilter }) => hasFilter),
      glowingShapes: outlines.glowing.length > 0,
      occluders: outlines.all.length > 0,
      surfaces: Boolean(showsGlow || pictures.normals || pictures.glow || pictures.masks || this.#bounce),
      textures: lamps.hasTextures,
    };
    const hasRichLamps = hasShadows || lamps.hasCones || lamps.hasMasks;
    const isRich = hasRichLamps || features.textures || features.glowingShapes || features.surfaces;
    const tiles = this.#prepare(target, lighting, isRich ? constants.RICH_ENTRY_WORDS : 1);
    const run = (label: string, pipeline: GPUComputePipeline, [across, down]: readonly number[]): void => {
      const pass = encoder.beginComputePass(timedPass(label, timer));
      pass.setPipeline(pipeline);
      this.#bindInputs(pass, target, pictures);
      const { light, entries } = target;
      target.tileBindings.set(pass, { ...this.#lists, entries: entries.buffer, light, falling: this.falling });
      pass.dispatchWorkgroups(Math.ceil(across / 8), Math.ceil(down / 8));
      pass.end();
    };
    const { binPlain, binRich, sumPlain, sumRich } = this.#pipelines;
    encoder.clearBuffer(this.#lists.entriesUsed);
    run('binning', isRich ? binRich : binPlain, tiles);
    run(
      '2D lights',
      isRich ? bestSumFor(sumRich, features) : sumPlain,
      picture.size.map((side) => side / (isRich ? 1 : constants.BLOCK)),
    );
  }

  /** Writes a target's uniforms and makes room for its lists. Returns how many tiles it has each way. */
  #prepare(target: Target, { scene, picture, pictures, showsGlow }: Lighting, lampWords: number): number[] {
    let [tileShift, words] = [SMALLEST_TILE_SHIFT - 1, Infinity];
    while (tileShift < 16 && words > MAX_ENTRY_WORDS) words = mostEntryWords(scene, picture, ++tileShift, lampWords);
    target.entries.reserve(4 * words);
    const { size, corner, step } = picture;
    const tiles = size.map((side) => Math.ceil(side / 2 ** tileShift));
    const { edgeCorner, edgeSquares, edgeSide } = scene.outlines;
    const uniforms = SCENE_2D.pack({
      ...scene,
      ...this.#ring.hold(scene.tiles, scene.firstTile),
      areaCount: scene.areas.length,
      lampCount: scene.lamps.count,
      size,
      corner,
      step,
      tiles,
      tileShift,
      edgeCorner,
      edgeSquares,
      edgeSide,
    });
    const surface = SURFACE_2D.pack({
      pictureScale: pictures.pictureScale,
      hasMasks: Number(pictures.masks !== undefined),
      hasNormals: Number(pictures.normals !== undefined),
      glowEncoding: glowEncodingOf(pictures.glow),
      showsGlow: Number(showsGlow),
      bounceCorner: scene.bounce?.corner ?? [0, 0],
      bounceCells: scene.bounce?.size ?? [0, 0],
      bounceSide: scene.bounce?.step[0] ?? 0,
    });
    this.#queue.writeBuffer(target.scene, 0, uniforms);
    this.#queue.writeBuffer(target.surface, 0, surface);
    return tiles;
  }
}

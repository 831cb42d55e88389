// Records the passes of bounced light.
import { BOUNCE_GRID, CASCADE_LEVEL, group } from '../../wgsl/lights2d/bounce_grid.wgsl';
import shader, { constants } from '../../wgsl/lights2d/cascades.wgsl';
import { Bindings, UNIFORM_STRIDE, withRowOf, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { coneAngles, gridInPicture, raysOf, type BounceGrid, type BounceSettings } from './bounce-grid.js';
import { glowEncodingOf, type SurfacePictures } from './surface.js';
import type { Picture2D } from './view-frame.js';

const KERNELS = [
  'measureSprites',
  'addGlowingSprites',
  'reflectLight',
  'traceRays',
  'joinRays',
  'mergeCones',
  'mergeOctants',
  'sumOctants',
  'finishCells',
] as const;
type Kernel = (typeof KERNELS)[number];
type Growing = 'cells' | 'rays' | 'cones' | 'octants' | 'faces' | 'sums';

/** Of a ray, a cone, an octant and a face. */
const ITEM_BYTES = 12;
const SUM_BYTES = 20;
/** Room for a view to be turned or resized a little without new buffers. */
const SPARE = 1.15;

/** Where each quadrant's rays and cones of each level lie, and how many there are in all. */
function placeLevels({ size, topLevel }: BounceGrid): {
  levels: Parameters<typeof CASCADE_LEVEL.pack>[0][];
  rayCount: number;
  coneCount: number;
} {
  const planes = (level: number, quadrant: number): number =>
    Math.ceil(size[quadrant >> 1] / 2 ** level) * size[1 - (quadrant >> 1)];
  const quadrants = [0, 1, 2, 3];
  const numbers = Array.from({ length: topLevel + 1 }, (_, level) => level);
  let rayCount = 0;
  const rays = numbers.map((level) =>
    quadrants.map((quadrant) => {
      const start = rayCount;
      rayCount += planes(level, quadrant) * raysOf(level);
      return start;
    }),
  );
  // Only two levels of cones are needed at a time.
  const slab = Math.max(...numbers.flatMap((level) => [0, 2].map((quadrant) => planes(level, quadrant) << level)));
  const cones = (level: number): number[] => quadrants.map((quadrant) => slab * (quadrant + 4 * (level & 1)));
  const levels = numbers.map((level) => ({
    level,
    raysBelow: rays[Math.max(level - 1, 0)],
    rays: rays[level],
    raysAbove: rays[Math.min(level + 1, topLevel)],
    cones: cones(level),
    conesAbove: cones(level + 1),
  }));
  return { levels, rayCount, coneCount: 8 * slab };
}

export class CascadeKernels {
  /** The lamps' light at each cell, which must be there before `encode`. */
  readonly lampLight: GPUTexture;
  readonly bounced: GPUTexture;
  readonly #queue: GPUQueue;
  readonly #settings: BounceSettings;
  readonly #pipelines: Record<Kernel, GPUComputePipeline>;
  readonly #bindings: BindingsOf<typeof group>;
  readonly #fixed: Record<'grid' | 'cascade' | 'angles', GPUBuffer>;
  readonly #growing: Record<Growing, GrowingBuffer>;

  static async create(resources: Resources, settings: BounceSettings): Promise<CascadeKernels> {
    const { device } = resources;
    const module = device.createShaderModule(shader);
    const pipelines = await Promise.all(
      KERNELS.map(async (entryPoint) => [
        entryPoint,
        await computePipeline(device, { module, entryPoint }, [withRowOf(group, 'cascade')]),
      ]),
    );
    return resources.watchMemory(() => new CascadeKernels(resources, settings, Object.fromEntries(pipelines)));
  }

  private constructor(resources: Resources, settings: BounceSettings, pipelines: Record<Kernel, GPUComputePipeline>) {
    const { cells } = settings;
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    const angles = coneAngles(Math.ceil(Math.log2(cells)));
    const growing = (name: string): GrowingBuffer => new GrowingBuffer(resources, `bounce ${name}`, 'storage', 256);
    this.#queue = resources.device.queue;
    this.#settings = settings;
    this.#pipelines = pipelines;
    this.#bindings = new Bindings(resources.device, withRowOf(group, 'cascade'), 'compute');
    this.lampLight = resources.texture('lamp light', { size: [cells, cells], format: 'rgba16float', usage });
    this.bounced = resources.texture('bounced light', { size: [cells, cells, 2], format: 'rgba32uint', usage });
    this.#fixed = {
      grid: resources.uniform('bounce grid', BOUNCE_GRID.size),
      cascade: resources.uniform('cascade levels', UNIFORM_STRIDE * Math.log2(angles.length)),
      angles: resources.storage('cone angles', angles.byteLength),
    };
    this.#queue.writeBuffer(this.#fixed.angles, 0, angles);
    this.#growing = {
      cells: growing('cells'),
      rays: growing('rays'),
      cones: growing('cones'),
      octants: growing('octants'),
      faces: growing('faces'),
      sums: growing('sums'),
    };
  }

  fork(resources: Resources): CascadeKernels {
    return new CascadeKernels(resources, this.#settings, this.#pipelines);
  }

  /** `bound.glow` is a blank picture where `pictures` has none. */
  encode(
    encoder: GPUCommandEncoder,
    { grid, view, pictures }: { grid: BounceGrid; view: Picture2D; pictures: SurfacePictures },
    bound: { roofs: GPUBuffer; glow: GPUTexture },
    timer?: PassTimer,
  ): void {
    const buffers = this.#upload(grid);
    const glow = { ...gridInPicture(grid, view, pictures.pictureScale), glowEncoding: glowEncodingOf(pictures.glow) };
    this.#queue.writeBuffer(this.#fixed.grid, 0, BOUNCE_GRID.pack({ ...grid, ...glow }));
    const named = { ...this.#fixed, ...buffers, ...bound, lampLight: this.lampLight, bounced: this.bounced };
    // The first pass has gathered nothing yet to reflect.
    encoder.clearBuffer(buffers.octants);
    const pass = encoder.beginComputePass(timedPass('2D bounce', timer));
    const run = (kernel: Kernel, level: number, [x, y, z]: readonly number[]): void => {
      pass.setPipeline(this.#pipelines[kernel]);
      this.#bindings.set(pass, named, level);
      pass.dispatchWorkgroups(Math.ceil(x), Math.ceil(y), z);
    };
    const overCells = (kernel: Kernel): void => run(kernel, 0, [grid.size[0] / 8, grid.size[1] / 8, 1]);
    const longer = Math.max(...grid.size);
    const overProbes = (kernel: Kernel, level: number, each: number): void =>
      run(kernel, level, [longer / 16, (Math.ceil(longer / 2 ** level) * each) / 4, 4]);

    if (pictures.glow) {
      overCells('measureSprites');
      overCells('addGlowingSprites');
    }
    for (let reflection = 0; reflection <= grid.reflections; reflection++) {
      overCells('reflectLight');
      for (let level = 0; level <= grid.topLevel; level++)
        overProbes(level <= constants.LAST_TRACED_LEVEL ? 'traceRays' : 'joinRays', level, raysOf(level));
      for (let level = grid.topLevel; level > 0; level--) overProbes('mergeCones', level, 2 ** level);
      overProbes('mergeOctants', 0, 2);
    }
    overCells('sumOctants');
    overCells('finishCells');
    pass.end();
  }

  #upload(grid: BounceGrid): Record<Growing, GPUBuffer> {
    const { cells, rays, cones, octants, faces, sums } = this.#growing;
    const { levels, rayCount, coneCount } = placeLevels(grid);
    const cellCount = grid.size[0] * grid.size[1];
    const room = (growing: GrowingBuffer, bytes: number): GPUBuffer => {
      if (bytes > growing.buffer.size) growing.reserve(4 * Math.ceil((SPARE * bytes) / 4));
      return growing.buffer;
    };
    const buffers = {
      cells: room(cells, grid.cells.byteLength),
      rays: room(rays, ITEM_BYTES * rayCount),
      cones: room(cones, ITEM_BYTES * coneCount),
      octants: room(octants, 8 * ITEM_BYTES * cellCount),
      faces: room(faces, 4 * ITEM_BYTES * cellCount),
      sums: room(sums, SUM_BYTES * cellCount),
    };
    cells.write(grid.cells);
    this.#queue.writeBuffer(this.#fixed.cascade, 0, CASCADE_LEVEL.packAll(levels, UNIFORM_STRIDE));
    return buffers;
  }
}

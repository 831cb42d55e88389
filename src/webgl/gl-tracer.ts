import { checkBox, copyBox, describeBox, type Box } from '../core/box.js';
import { checkCell } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { BRICK_CELLS, ID_CELLS, inTexels, TraceTextures } from '../grid/trace-textures.js';
import { checkTracerOptions, type TracerOptions } from '../grid/tracer-options.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { checkContext } from './context.js';
import { GlTexelStore } from './texel-store.js';

/** The members of the GLSL's `TraceWindow`. */
export type GlTraceWindow = Record<'low' | 'high' | 'brickBase' | 'brickSize' | 'idBase' | 'idSize', Vec3>;

/** A window of a world in three WebGL 2 textures, for `tracingGlsl` to cast rays into. */
export class GlTracer {
  readonly #gl: WebGL2RenderingContext;
  readonly #world: VoxelWorld;
  #store: GlTexelStore;
  #textures: TraceTextures<WebGLTexture>;
  #bounds: Box;
  #isLost = false;
  #isDestroyed = false;

  constructor(gl: WebGL2RenderingContext | WebGLRenderingContext, options: TracerOptions) {
    const { world, bounds } = checkTracerOptions(options);
    this.#gl = checkContext(gl);
    this.#store = new GlTexelStore(this.#gl);
    const most = this.#store.maxSide - CHUNK_SIDE;
    if (Math.max(...bounds.size) > most)
      throw new FulgurError(
        'limit-exceeded',
        `bounds is ${describeBox(bounds)}, but this context allows ${most} cells a side.`,
      );
    this.#world = world;
    this.#bounds = bounds;
    this.#textures = new TraceTextures(world, this.#store, bounds.size);
    gl.canvas.addEventListener('webglcontextlost', this.#noteLoss);
  }

  get bounds(): Box {
    return copyBox(this.#bounds);
  }

  /** Each texture is a `TEXTURE_2D_ARRAY`, and `update` may replace it. */
  get brickTexture(): WebGLTexture {
    return this.#textures.bricks;
  }

  get idTexture(): WebGLTexture {
    return this.#textures.ids;
  }

  get opticsTexture(): WebGLTexture {
    return this.#textures.optics;
  }

  /** The members of the `TraceWindow` uniform, as of the last `update`. */
  get window(): GlTraceWindow {
    const { low, high, base, size } = this.#textures.placement;
    const [brickBase, brickSize] = [base, size].map((cells) => inTexels(cells, BRICK_CELLS));
    const [idBase, idSize] = [base, size].map((cells) => inTexels(cells, ID_CELLS));
    return { low: [...low], high, brickBase, brickSize, idBase, idSize };
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#store.byteLength;
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#bounds = checkBox('bounds', { origin: checkCell('origin', origin), size: this.#bounds.size });
  }

  /** Takes in edits and moves. Call it before you cast. */
  update(): void {
    if (this.#isDestroyed) throw new FulgurError('destroyed', 'This GlTracer has been destroyed.');
    if (this.#gl.isContextLost()) return this.#noteLoss();
    if (this.#isLost) {
      this.#store = new GlTexelStore(this.#gl);
      this.#textures = new TraceTextures(this.#world, this.#store, this.#bounds.size);
      this.#isLost = false;
    }
    this.#textures.follow(this.#bounds);
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#noteLoss);
    this.#store.destroy();
  }

  readonly #noteLoss = (): void => {
    this.#isLost = true;
  };
}

import { checkBox, copyBox, describeBox, growBox, NOWHERE, wrapCell, type Box } from '../core/box.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import type { FloodUpdate } from '../flood/cpu-texels.js';
import { CpuFloodLight } from '../flood/cpu.js';
import { HALO } from '../flood/layout.js';
import { checkFloodOptions } from '../flood/planner.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { checkWindowOptions, WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';
import { checkContext, createIntegerTexture } from './context.js';
import type { FloodPort } from './flood-messages.js';
import { RemoteFlood } from './remote-flood.js';
import { withTexture } from './upload-state.js';

export interface GlFloodLightOptions extends WorldWindow {
  /** One that has called `serveFlood(self)`. The light is then solved there, and comes a few frames late. */
  readonly worker?: FloodPort;
}

interface FloodFollower {
  readonly isPending: boolean;
  readonly byteLength: number;
  update(): void;
  destroy(): void;
}

/** A page that calls no `update` for this many milliseconds still gets its pending light, a step at each tick after. */
const IDLE_DELAY = 100;
const IDLE_TICK = 8;

const toTextureAxes = ([x, y, z]: Vec3): [number, number, number] => [y, x, z];

/**
 * Flood light in a WebGL 2 texture, solved on the CPU. Sample it with `floodSamplingGlsl`. It needs no WebGPU.
 *
 * @example
 * const light = new GlFloodLight(gl, { world, bounds });
 * light.update(); // Before each frame.
 * const [sky, red, green, blue] = floodLevels(light.lightAt([4, 12, 7]));
 */
export class GlFloodLight {
  /** @internal */
  readonly world: VoxelWorld;
  /** @internal What the adapters keep beside the light. It is updated and destroyed with it. */
  readonly followers = new Set<FloodFollower>();
  readonly #gl: WebGL2RenderingContext;
  readonly #solver: CpuFloodLight | RemoteFlood;
  #bounds: Box;
  #window = NOWHERE;
  #texture: WebGLTexture;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #isLost = false;
  #isDestroyed = false;

  /** @internal */
  get isDestroyed(): boolean {
    return this.#isDestroyed;
  }

  /** @internal */
  get context(): WebGL2RenderingContext {
    return this.#gl;
  }

  /** @internal */
  get hasWorker(): boolean {
    return this.#solver instanceof RemoteFlood;
  }

  constructor(gl: WebGL2RenderingContext | WebGLRenderingContext, options: GlFloodLightOptions) {
    const { world, bounds } = checkFloodOptions(checkWindowOptions(options, { ...WINDOW_FIELDS, worker: 'other' }));
    const { worker } = options;
    this.#gl = checkContext(gl);
    if (worker !== undefined && typeof worker.postMessage !== 'function')
      throw invalidArgument('worker', worker, 'a Worker');
    const most = ((gl.getParameter(this.#gl.MAX_ARRAY_TEXTURE_LAYERS) as number | null) ?? Infinity) - 2 * HALO;
    if (Math.max(...bounds.size) > most)
      throw new FulgurError(
        'limit-exceeded',
        `bounds is ${describeBox(bounds)}, but this context allows ${most} cells a side.`,
      );
    this.world = world;
    this.#bounds = bounds;
    this.#solver = worker ? new RemoteFlood(world, bounds, worker) : new CpuFloodLight({ world, bounds });
    this.#texture = this.#createTexture();
    gl.canvas.addEventListener('webglcontextlost', this.#noteLoss);
  }

  /** An `R32UI` 2D array, since three takes no outside 3D texture, for `floodSamplingGlsl`. After a lost context, `update` replaces it. */
  get texture(): WebGLTexture {
    return this.#texture;
  }

  /** The box that the next `update` keeps lit. */
  get bounds(): Box {
    return copyBox(this.#bounds);
  }

  /** What the texture holds now, for the GLSL's `FloodWindow`. It is empty, and so all is open sky, until the first light has come. */
  get window(): Box & { readonly wrap: Vec3 } {
    const { origin, size } = this.#window;
    return { ...copyBox(this.#window), wrap: size[0] === 0 ? [0, 0, 0] : wrapCell(origin, size) };
  }

  /** Whether light for what the last `update` saw has yet to come from the worker, or to be uploaded. */
  get isPending(): boolean {
    const isOwed = this.#solver instanceof RemoteFlood && this.#solver.isPending;
    return isOwed || (!this.#isLost && [...this.followers].some((follower) => follower.isPending));
  }

  /** GPU memory held. */
  get byteLength(): number {
    if (this.#isDestroyed) return 0;
    const own = growBox(this.#bounds, HALO).size.reduce((bytes, side) => bytes * side, 4);
    return [...this.followers].reduce((bytes, follower) => bytes + follower.byteLength, own);
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#bounds = checkBox('bounds', { origin, size: this.#bounds.size });
    this.#solver.moveTo(this.#bounds.origin);
  }

  /** The light of a cell within the bounds, as `sky << 12 | r << 8 | g << 4 | b`. With a worker, the light that has come so far. */
  lightAt(cell: Vec3): number {
    this.#checkAlive();
    return this.#solver.lightAt(cell);
  }

  /** Relights what changed, and uploads only that. Call it before each frame. */
  update(): void {
    this.#checkAlive();
    if (this.#isLost && !this.#gl.isContextLost()) {
      [this.#texture, this.#window, this.#isLost] = [this.#createTexture(), NOWHERE, false];
      this.#solver.invalidate();
    }
    this.#advance();
    this.#advanceWhenIdle(IDLE_DELAY);
  }

  destroy(): void {
    if (this.#isDestroyed) return;
    [this.#isDestroyed, this.#window] = [true, NOWHERE];
    clearTimeout(this.#idleTimer);
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#noteLoss);
    if (!this.#isLost) this.#gl.deleteTexture(this.#texture);
    if (this.#solver instanceof RemoteFlood) this.#solver.destroy();
    for (const follower of this.followers) follower.destroy();
  }

  readonly #noteLoss = (): void => {
    this.#isLost = true;
  };

  #checkAlive(): void {
    if (this.#isDestroyed) throw new FulgurError('destroyed', 'This GlFloodLight has been destroyed.');
  }

  /** One frame's work. Without a texture the worker's light is still taken in, for `lightAt`. */
  #advance(): void {
    if (this.#gl.isContextLost()) this.#noteLoss();
    if (this.#isLost) {
      if (this.#solver instanceof RemoteFlood) this.#solver.takeWritten();
      return;
    }
    this.#upload(this.#solver.takeWritten());
    for (const follower of this.followers) follower.update();
  }

  /** So that a program may wait for `isPending` to end without drawing. */
  #advanceWhenIdle(delay: number): void {
    clearTimeout(this.#idleTimer);
    if (!this.isPending) return;
    this.#idleTimer = setTimeout(() => {
      // The next `update` throws the failure, where the program can catch it.
      if (this.#solver instanceof RemoteFlood && this.#solver.hasFailed) return;
      this.#advance();
      this.#advanceWhenIdle(IDLE_TICK);
    }, delay);
  }

  #createTexture(): WebGLTexture {
    return createIntegerTexture(this.#gl, this.#gl.R32UI, toTextureAxes(growBox(this.#bounds, HALO).size));
  }

  #upload({ window, pieces }: FloodUpdate): void {
    const gl = this.#gl;
    this.#window = window;
    if (pieces.length === 0) return;
    const textureSize = growBox(this.#bounds, HALO).size;
    withTexture(gl, this.#texture, () => {
      for (const { box, texels } of pieces) {
        const [offset, size] = [wrapCell(box.origin, textureSize), box.size].map(toTextureAxes);
        gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, ...offset, ...size, gl.RED_INTEGER, gl.UNSIGNED_INT, texels);
      }
    });
  }
}

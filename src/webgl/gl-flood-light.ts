import { checkBox, copyBox, describeBox, growBox, NOWHERE, wrapCell, type Box } from '../core/box.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { CpuFloodLight, type FloodUpdate } from '../flood/cpu.js';
import { HALO } from '../flood/layout.js';
import { checkFloodOptions } from '../flood/planner.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { checkWindowOptions, WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';
import { RemoteFlood, type FloodPort } from './remote-flood.js';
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

const toTextureAxes = ([x, y, z]: Vec3): [number, number, number] => [y, x, z];

/** The flood in a WebGL 2 texture, solved by the CPU twin. It needs no WebGPU. */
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
    if (typeof (gl as WebGL2RenderingContext)?.texStorage3D !== 'function')
      throw invalidArgument('gl', gl, 'a WebGL 2 context');
    if (worker !== undefined && typeof worker.postMessage !== 'function')
      throw invalidArgument('worker', worker, 'a Worker');
    this.#gl = gl as WebGL2RenderingContext;
    const most = ((gl.getParameter(this.#gl.MAX_ARRAY_TEXTURE_LAYERS) as number | null) ?? Infinity) - 2 * HALO;
    if (Math.max(...bounds.size) > most)
      throw new FulgurError(
        'limit-exceeded',
        `bounds is ${describeBox(bounds)}, but this context allows ${most} cells a side.`,
      );
    this.world = world;
    this.#bounds = bounds;
    this.#solver = worker ? new RemoteFlood(world, worker) : new CpuFloodLight({ world, bounds });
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

  /** For the GLSL's `FloodWindow`. It is empty, and so all is open sky, until the first light has come. */
  get window(): Box & { readonly wrap: Vec3 } {
    const { origin, size } = this.#window;
    return { ...copyBox(this.#window), wrap: this.#window === NOWHERE ? [0, 0, 0] : wrapCell(origin, size) };
  }

  /** Whether the worker still owes light for what the last `update` sent it. */
  get isPending(): boolean {
    const isOwed = this.#solver instanceof RemoteFlood && this.#solver.isWaiting;
    return isOwed || [...this.followers].some((follower) => follower.isPending);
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
  }

  /** Relights what changed, and uploads only that. Call it before each frame. */
  update(): void {
    const [gl, solver] = [this.#gl, this.#solver];
    if (this.#isDestroyed) throw new FulgurError('destroyed', 'This GlFloodLight has been destroyed.');
    if (gl.isContextLost()) return this.#noteLoss();
    if (this.#isLost) {
      [this.#texture, this.#window, this.#isLost] = [this.#createTexture(), NOWHERE, false];
      solver.invalidate();
    }
    if (solver instanceof CpuFloodLight) solver.moveTo(this.#bounds.origin);
    const update = solver instanceof CpuFloodLight ? solver.takeWritten() : solver.exchange(this.#bounds);
    if (update) this.#upload(update);
    for (const follower of this.followers) follower.update();
  }

  destroy(): void {
    if (this.#isDestroyed) return;
    [this.#isDestroyed, this.#window] = [true, NOWHERE];
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#noteLoss);
    if (!this.#isLost) this.#gl.deleteTexture(this.#texture);
    if (this.#solver instanceof RemoteFlood) this.#solver.destroy();
    for (const follower of this.followers) follower.destroy();
  }

  readonly #noteLoss = (): void => {
    this.#isLost = true;
  };

  #createTexture(): WebGLTexture {
    const [gl, texture] = [this.#gl, this.#gl.createTexture()];
    withTexture(gl, texture, () => {
      gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.R32UI, ...toTextureAxes(growBox(this.#bounds, HALO).size));
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D_ARRAY, filter, gl.NEAREST);
    });
    return texture;
  }

  #upload({ window, pieces }: FloodUpdate): void {
    const gl = this.#gl;
    this.#window = window;
    if (pieces.length === 0) return;
    withTexture(gl, this.#texture, () => {
      for (const { box, texels } of pieces) {
        const [offset, size] = [wrapCell(box.origin, window.size), box.size].map(toTextureAxes);
        gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, ...offset, ...size, gl.RED_INTEGER, gl.UNSIGNED_INT, texels);
      }
    });
  }
}

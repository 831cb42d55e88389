// What an engine's materials read beside a flood's own texture: the ground around it, and its blocks for shadow rays.
import { growBox, type Box } from '../core/box.js';
import type { FloodLight } from '../flood/flood-light.js';
import { HALO } from '../flood/layout.js';
import { GroundMap } from '../grid/ground-map.js';
import { gpuTexelStore, type TexelStore } from '../grid/texel-store.js';
import { TraceTextures } from '../grid/trace-textures.js';
import { allowanceOf } from '../grid/upload-queue.js';
import type { GlFloodLight } from '../webgl/gl-flood-light.js';
import { GlTexelStore } from '../webgl/texel-store.js';
import { chunkOriginOf } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { PlacementMatrices } from './placement.js';

export const FLOOD_TEXTURES = ['light', 'ground'] as const;
export const SHADOW_TEXTURES = ['bricks', 'ids', 'optics'] as const;
export type TextureName = (typeof FLOOD_TEXTURES)[number] | (typeof SHADOW_TEXTURES)[number];

/** The uniform's name in a shader. */
export const uniformNameOf = (name: string): string => `fulgur${name[0].toUpperCase()}${name.slice(1)}`;

/** With a worker, the milliseconds of a frame after which the rest of the uploads wait for the next. */
const FRAME_BUDGET = 0.5;

interface Flood<Texture> {
  readonly world: VoxelWorld;
  readonly bounds: Box;
  readonly window: Box;
  readonly texture: Texture;
}

export class Surroundings<Texture> {
  readonly matrices = new PlacementMatrices();
  readonly #flood: Flood<Texture>;
  readonly #budget: number;
  #store!: TexelStore<Texture>;
  #ground!: GroundMap<Texture>;
  #blocks: TraceTextures<Texture> | undefined;
  #isDestroyed = false;

  constructor(flood: Flood<Texture>, store: TexelStore<Texture>, budget = Infinity) {
    this.#flood = flood;
    this.#budget = budget;
    this.moveInto(store);
  }

  get isPending(): boolean {
    return this.#ground.isPending || Boolean(this.#blocks?.isPending);
  }

  /** Any `follow` may replace one. Those of the shadows exist once they have been asked for. */
  texture(name: TextureName): Texture {
    if (name === 'light') return this.#flood.texture;
    return name === 'ground' ? this.#ground.texture : this.#blocks![name];
  }

  /** Makes ready what a material needs, so that it can be drawn at once. */
  prepare(shadows: boolean): void {
    if (shadows) this.#blocks ??= this.#createBlocks();
    this.follow();
  }

  follow(): void {
    if (this.#isDestroyed) return;
    const hasTime = allowanceOf(this.#budget);
    const window = this.#window;
    this.#blocks?.follow(window, hasTime);
    this.#ground.follow(window, hasTime);
    const anchor = chunkOriginOf(window.origin);
    this.matrices.set(anchor, this.#flood.window, this.#ground.placement, this.#blocks?.placement);
  }

  /** Starts anew, as after a lost context. */
  moveInto(store: TexelStore<Texture>): void {
    this.#store = store;
    this.#ground = new GroundMap(this.#flood.world, store, this.#window.size);
    this.#blocks &&= this.#createBlocks();
  }

  /** The store's owner frees the textures. */
  destroy(): void {
    this.#isDestroyed = true;
    this.matrices.clear();
  }

  /** Where the flood's window is to be. Its own may lag behind a worker. */
  get #window(): Box {
    return growBox(this.#flood.bounds, HALO);
  }

  #createBlocks(): TraceTextures<Texture> {
    return new TraceTextures(this.#flood.world, this.#store, this.#window.size);
  }
}

const onWebGl = /* @__PURE__ */ new WeakMap<GlFloodLight, Surroundings<WebGLTexture>>();
const onWebGpu = /* @__PURE__ */ new WeakMap<FloodLight, Surroundings<GPUTexture>>();

/** They follow each `update` of the light, and are destroyed with it. */
export function glSurroundingsOf(light: GlFloodLight): Surroundings<WebGLTexture> {
  const known = onWebGl.get(light);
  if (known) return known;
  let store = new GlTexelStore(light.context);
  let lightTexture = light.texture;
  const surroundings = new Surroundings(light, store, light.hasWorker ? FRAME_BUDGET : Infinity);
  light.followers.add({
    get isPending() {
      return surroundings.isPending;
    },
    get byteLength() {
      return store.byteLength;
    },
    update() {
      // The light has a new texture only after a lost context.
      if (light.texture !== lightTexture) {
        lightTexture = light.texture;
        store = new GlTexelStore(light.context);
        surroundings.moveInto(store);
      }
      surroundings.follow();
    },
    destroy() {
      surroundings.destroy();
      store.destroy();
    },
  });
  onWebGl.set(light, surroundings);
  return surroundings;
}

/** The adapter calls their `follow`. They are destroyed with the light. */
export function gpuSurroundingsOf(light: FloodLight): Surroundings<GPUTexture> {
  const { resources } = light;
  resources.checkAlive();
  if (!onWebGpu.has(light)) onWebGpu.set(light, resources.adopt(new Surroundings(light, gpuTexelStore(resources))));
  return onWebGpu.get(light)!;
}

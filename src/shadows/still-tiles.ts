// What moves is drawn straight into a shadow map. The tiles that it covers are saved first, and put back in the next
// frame, which takes far less memory and bandwidth than a second map would.
import shader, { constants, group } from '../../wgsl/shadows/still_tiles.wgsl';
import { rowOf } from '../core/matrix.js';
import { clamp } from '../core/scalar.js';
import { length, type Vec3 } from '../core/vector.js';
import { Bindings, only } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import { SHADOW_DEPTH } from './shadow-maps.js';

const { TILE_SIDE } = constants;
const TILE_BYTES = 4 * TILE_SIDE ** 2;
const SAVING = /* @__PURE__ */ only(group, ['jobs', 'depths', 'savedOut']);
const RESTORING = /* @__PURE__ */ only(group, ['jobs', 'saved']);

export interface Ball {
  readonly centre: Vec3;
  readonly radius: number;
}

/** The tiles of a map that some balls may cover, or all of them, each as `SavedTile.place`. */
export function tilesUnder(balls: readonly Ball[] | 'anywhere', { toClip, origin, size }: View): Set<number> {
  const across = size[0] / TILE_SIDE;
  const tiles = new Set<number>();
  const cover = (left: number, right: number, top: number, bottom: number): void => {
    if (left > 1 || right < -1 || top > 1 || bottom < -1) return;
    const tileAt = (clip: number): number => clamp(Math.floor(((clip + 1) / 2) * across), 0, across - 1);
    for (let row = tileAt(top); row <= tileAt(bottom); row++)
      for (let column = tileAt(left); column <= tileAt(right); column++) tiles.add(column | (row << 16));
  };
  if (balls === 'anywhere') {
    cover(-1, 1, -1, 1);
    return tiles;
  }
  const [sidePerBlock, wPerBlock] = [length(rowOf(toClip, 0)), length(rowOf(toClip, 3))];
  for (const { centre, radius } of balls) {
    if (tiles.size === across ** 2) break;
    const clip = (row: number): number =>
      centre.reduce((sum, value, axis) => sum + toClip[row + 4 * axis] * (value - origin[axis]), toClip[row + 12]);
    const [x, y, reach] = [clip(0), -clip(1), radius * sidePerBlock];
    const [nearW, farW] = [clip(3) - radius * wPerBlock, clip(3) + radius * wPerBlock];
    const least = (value: number): number => Math.min(value / nearW, value / farW);
    const most = (value: number): number => Math.max(value / nearW, value / farW);
    if (nearW > 0) cover(least(x - reach), most(x + reach), least(y - reach), most(y + reach));
    else if (farW > 0) cover(-1, 1, -1, 1);
  }
  return tiles;
}

export interface TilePipelines {
  readonly save: PipelineFamily<[], GPUComputePipelineDescriptor>;
  readonly restore: PipelineFamily<[]>;
}

export function tilePipelines(device: GPUDevice): TilePipelines {
  const module = device.createShaderModule(shader);
  return {
    save: new PipelineFamily(device, () => ({
      layout: pipelineLayout(device, [SAVING], 'compute'),
      compute: { module },
    })),
    restore: new PipelineFamily(device, () => ({
      layout: pipelineLayout(device, [RESTORING], 'draw'),
      vertex: { module },
      fragment: { module, targets: [] },
      depthStencil: { ...SHADOW_DEPTH, depthCompare: 'always' },
    })),
  };
}

/** Of one layer. */
export class StillTiles {
  readonly #pipelines: TilePipelines;
  readonly #layer: number;
  readonly #jobs: GrowingBuffer;
  readonly #saved: GrowingBuffer;
  readonly #saving: Bindings<'jobs' | 'depths' | 'savedOut'>;
  readonly #restoring: Bindings<'jobs' | 'saved'>;
  /** The slot of each tile that moving things may be drawn on. */
  readonly #slots = new Map<number, number>();
  #freeSlots: number[] = [];
  #restoredCount = 0;

  constructor(resources: Resources, pipelines: TilePipelines, layer: number) {
    this.#pipelines = pipelines;
    this.#layer = layer;
    this.#jobs = new GrowingBuffer(resources, 'tiles of moving shadows', 'storage', 4096);
    this.#saved = new GrowingBuffer(resources, 'depths under moving shadows', 'storage', 4);
    this.#saving = new Bindings(resources.device, SAVING, 'compute');
    this.#restoring = new Bindings(resources.device, RESTORING, 'draw');
  }

  /** Whether the map holds nothing that moves. */
  get isClean(): boolean {
    return this.#slots.size === 0;
  }

  /** Makes room to save some tiles. Returns false if that lost those that were saved, so that the map must be drawn anew. */
  makeRoom(covered: ReadonlySet<number>, mapSide: number): boolean {
    let needed = this.#slots.size;
    for (const tile of covered) needed += Number(!this.#slots.has(tile));
    if (!this.#saved.reserve(needed * TILE_BYTES, 4 * mapSide ** 2)) return true;
    const wasClean = this.isClean;
    this.forget();
    return wasClean;
  }

  /** For a map that has been drawn anew. */
  forget(): void {
    this.#slots.clear();
    this.#freeSlots = Array.from({ length: Math.floor(this.#saved.buffer.size / TILE_BYTES) }, (_, slot) => slot);
  }

  /** After `makeRoom`, and before `restore`. */
  save(encoder: GPUCommandEncoder, covered: ReadonlySet<number>, depths: GPUTexture, timer?: PassTimer): void {
    const restored = [...this.#slots];
    const entered = [...covered].filter((tile) => !this.#slots.has(tile)).map((tile) => [tile, this.#freeSlots.pop()!]);
    for (const [tile, slot] of entered) this.#slots.set(tile, slot);
    for (const [tile, slot] of restored) {
      if (covered.has(tile)) continue;
      this.#slots.delete(tile);
      this.#freeSlots.push(slot);
    }
    this.#restoredCount = restored.length;
    const header = [this.#layer, depths.width, restored.length];
    this.#jobs.write(Uint32Array.from([header, ...restored, ...entered].flat()));
    if (entered.length === 0) return;
    const pass = encoder.beginComputePass(timedPass('moving shadows', timer));
    pass.setPipeline(this.#pipelines.save.get());
    this.#saving.set(pass, { jobs: this.#jobs.buffer, depths, savedOut: this.#saved.buffer });
    pass.dispatchWorkgroups(entered.length);
    pass.end();
  }

  /** Wipes the last frame's moving things off the map. */
  restore(pass: GPURenderPassEncoder): void {
    pass.setPipeline(this.#pipelines.restore.get());
    this.#restoring.set(pass, { jobs: this.#jobs.buffer, saved: this.#saved.buffer });
    if (this.#restoredCount > 0) pass.draw(6 * this.#restoredCount);
  }
}

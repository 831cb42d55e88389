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
/** Of a `TileJobs`, before its tiles. The last is its `restoredCount`. */
const HEADER_WORDS = 3;
const NOT_SAVED = -1;
const SAVING = /* @__PURE__ */ only(group, ['jobs', 'depths', 'savedOut']);
const RESTORING = /* @__PURE__ */ only(group, ['jobs', 'saved']);

export interface Ball {
  readonly centre: Vec3;
  readonly radius: number;
}

/** Sets to 1 each tile of a map, row by row, that some balls may cover. */
function markTilesUnder(balls: readonly Ball[], { toClip, origin, size }: View, covered: Uint8Array): void {
  const across = size[0] / TILE_SIDE;
  const tileAt = (clip: number): number => clamp(Math.floor(((clip + 1) / 2) * across), 0, across - 1);
  const [sidePerBlock, wPerBlock] = [length(rowOf(toClip, 0)), length(rowOf(toClip, 3))];
  const clipOf = (point: Vec3, row: number): number => {
    let sum = toClip[row + 12];
    for (let axis = 0; axis < 3; axis++) sum += toClip[row + 4 * axis] * (point[axis] - origin[axis]);
    return sum;
  };
  for (const { centre, radius } of balls) {
    const nearW = clipOf(centre, 3) - radius * wPerBlock;
    const farW = clipOf(centre, 3) + radius * wPerBlock;
    if (farW <= 0) continue;
    // It reaches behind the light.
    if (nearW <= 0) return void covered.fill(1);
    const x = clipOf(centre, 0);
    const y = -clipOf(centre, 1);
    const reach = radius * sidePerBlock;
    const left = Math.min((x - reach) / nearW, (x - reach) / farW);
    const right = Math.max((x + reach) / nearW, (x + reach) / farW);
    const top = Math.min((y - reach) / nearW, (y - reach) / farW);
    const bottom = Math.max((y + reach) / nearW, (y + reach) / farW);
    if (left > 1 || right < -1 || top > 1 || bottom < -1) continue;
    for (let row = tileAt(top); row <= tileAt(bottom); row++)
      covered.fill(1, across * row + tileAt(left), across * row + tileAt(right) + 1);
  }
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
  readonly #queue: GPUQueue;
  readonly #jobs: GPUBuffer;
  readonly #saved: GrowingBuffer;
  readonly #saving: Bindings<'jobs' | 'depths' | 'savedOut'>;
  readonly #restoring: Bindings<'jobs' | 'saved'>;
  /** By tile: 1 if this frame's moving things may cover it. */
  readonly #covered: Uint8Array;
  /** By tile: where it is saved, if it is. */
  readonly #slots: Int32Array;
  /** A `TileJobs`. */
  readonly #words: Uint32Array<ArrayBuffer>;
  #freeSlots: number[] = [];
  #savedCount = 0;
  #enteringCount = 0;
  #restoredCount = 0;

  constructor(resources: Resources, pipelines: TilePipelines, layer: number, mapSide: number) {
    const tileCount = (mapSide / TILE_SIDE) ** 2;
    this.#pipelines = pipelines;
    this.#queue = resources.device.queue;
    this.#covered = new Uint8Array(tileCount);
    this.#slots = new Int32Array(tileCount).fill(NOT_SAVED);
    this.#words = new Uint32Array(HEADER_WORDS + 2 * tileCount);
    this.#words.set([layer, mapSide]);
    this.#jobs = resources.storage('tiles of moving shadows', this.#words.byteLength);
    this.#saved = new GrowingBuffer(resources, 'depths under moving shadows', 'storage', 4);
    this.#saving = new Bindings(resources.device, SAVING, 'compute');
    this.#restoring = new Bindings(resources.device, RESTORING, 'draw');
  }

  /** After `cover`: whether anything moves in the map, or did in the last frame. */
  get isBusy(): boolean {
    return this.#savedCount + this.#enteringCount > 0;
  }

  /**
   * Finds the tiles that a frame's moving things cover, and makes room to save them. Returns false if that lost those
   * that were saved, so that the map must be drawn anew.
   */
  cover(balls: readonly Ball[] | 'anywhere', view: View): boolean {
    const covered = this.#covered.fill(Number(balls === 'anywhere'));
    if (balls !== 'anywhere') markTilesUnder(balls, view, covered);
    this.#countEntering();
    const needed = this.#savedCount + this.#enteringCount;
    if (needed === 0) return true;
    // Halves of the whole map, so that doubling never goes past it.
    const room = covered.length / 2 ** Math.floor(Math.log2(covered.length / needed));
    if (!this.#saved.reserve(room * TILE_BYTES)) return true;
    const wasClean = this.#savedCount === 0;
    this.forget();
    return wasClean;
  }

  /** For a map that has been drawn anew. */
  forget(): void {
    this.#slots.fill(NOT_SAVED);
    this.#savedCount = 0;
    this.#freeSlots = Array.from({ length: Math.floor(this.#saved.buffer.size / TILE_BYTES) }, (_, slot) => slot);
    this.#countEntering();
  }

  /** After `cover`, and before `restore`. */
  save(encoder: GPUCommandEncoder, depths: GPUTexture, timer?: PassTimer): void {
    this.#listJobs();
    if (this.#enteringCount === 0) return;
    const pass = encoder.beginComputePass(timedPass('moving shadows', timer));
    pass.setPipeline(this.#pipelines.save.get());
    this.#saving.set(pass, { jobs: this.#jobs, depths, savedOut: this.#saved.buffer });
    pass.dispatchWorkgroups(this.#enteringCount);
    pass.end();
  }

  /** Wipes the last frame's moving things off the map. */
  restore(pass: GPURenderPassEncoder): void {
    pass.setPipeline(this.#pipelines.restore.get());
    this.#restoring.set(pass, { jobs: this.#jobs, saved: this.#saved.buffer });
    if (this.#restoredCount > 0) pass.draw(6 * this.#restoredCount);
  }

  #countEntering(): void {
    const [covered, slots] = [this.#covered, this.#slots];
    let count = 0;
    for (let tile = 0; tile < slots.length; tile++) if (slots[tile] === NOT_SAVED) count += covered[tile];
    this.#enteringCount = count;
  }

  /** A tile that is left gives up its slot only afterwards, since it is put back after the others are saved. */
  #listJobs(): void {
    const [covered, slots, words] = [this.#covered, this.#slots, this.#words];
    const left: number[] = [];
    this.#restoredCount = words[HEADER_WORDS - 1] = this.#savedCount;
    let restoredAt = HEADER_WORDS;
    let savedAt = HEADER_WORDS + 2 * this.#restoredCount;
    for (let tile = 0; tile < slots.length; tile++) {
      if (slots[tile] !== NOT_SAVED) {
        words[restoredAt++] = tile;
        words[restoredAt++] = slots[tile];
        if (covered[tile]) continue;
        left.push(slots[tile]);
        slots[tile] = NOT_SAVED;
      } else if (covered[tile]) {
        slots[tile] = this.#freeSlots.pop()!;
        words[savedAt++] = tile;
        words[savedAt++] = slots[tile];
      }
    }
    this.#freeSlots.push(...left);
    this.#savedCount += this.#enteringCount - left.length;
    this.#queue.writeBuffer(this.#jobs, 0, words, 0, savedAt);
  }
}

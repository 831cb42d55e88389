// Decides which patches to look at, and why. RayLight and its CPU twin both carry out its plans.
import { boxEnd, checkBox, growBox, intersectBoxes, type Box } from '../core/box.js';
import { checkCell } from '../core/checks.js';
import { checkLights, type PointLight } from '../core/point-light.js';
import { scale, type Vec3 } from '../core/vector.js';
import type { ChunkMesh } from '../world/chunk-meshes.js';
import { MeshSet, type MeshChanges, type MeshSource } from '../world/mesh-set.js';
import { SUBCELL } from '../world/quads.js';
import type { WorldWatcher } from '../world/watcher.js';
import { Atlas, PAGE_WIDTH } from './atlas.js';
import { emitterRegion, Emitters } from './emitters.js';
import { BakeJobs, JOB_WORDS, texelCount, type LampTable } from './jobs.js';
import { LampSieve } from './lamp-sieve.js';
import { chunkKeysOf, LampSet, reachOf, snapLamp, type BinnedLamp, type Lamp } from './lamps.js';
import { haloOf, type RaySettings } from './options.js';
import { areaOf, PatchSet, type Change, type Patch, type PatchedChunk, type PatchedMesh } from './patches.js';

const EVERYTHING: readonly Change[] = [];
/** Testing a texel against more changes than this costs more than casting it. */
const MAX_CHANGES = 12;
/** About two in three of the lamps that pass a sieve's masks reach the patch. */
const SURELY_TOO_MANY = 1.5 * MAX_CHANGES;
const ATLAS_HEADROOM = 1.4;
/** What every device allows. */
const MAX_OWN_ATLAS_SIDE = 8192;
/** Keeps one plan's lists within any device's buffers. The patches past it wait for the next. */
const MAX_LIST_WORDS = 2 ** 24;
const NO_LAMPS = /* @__PURE__ */ new Int32Array(0);

/** Whether the box around a patch and a lamp touches an edit. */
function mayShade({ low, high }: Change, { position, radius }: Lamp, { min, max }: Patch): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (Math.min((min[axis] - 2) * SUBCELL, position[axis] - radius - 1) > high[axis]) return false;
    if (Math.max((max[axis] + 2) * SUBCELL, position[axis] + radius + 1) < low[axis]) return false;
  }
  return true;
}

/** The lamps near a chunk. */
interface ChunkLamps {
  readonly chunk: PatchedChunk;
  readonly sieve: LampSieve;
  readonly table: LampTable;
}

export class BakePlanner {
  bounds: Box;
  readonly atlas: Atlas;
  readonly lamps = new LampSet();
  readonly patches: PatchSet;
  /** Gathers the meshes that were replaced, until someone clears it. */
  readonly meshChanges = new Map<string, PatchedMesh | undefined>();
  readonly #settings: RaySettings;
  readonly #meshes: MeshSource;
  readonly #emitters: Emitters;
  readonly #watcher: WorldWatcher;
  readonly #jobs: BakeJobs;
  /** The patches that wait, the oldest first, and some that have since been removed. */
  #queue: Patch[] = [];
  /** Patches that still hold whatever their slot held before. */
  readonly #unwritten: Patch[] = [];
  readonly #unplaced: MeshChanges;
  #isAtlasBlank = true;

  constructor(settings: RaySettings, meshes: MeshSource = new MeshSet(settings.world, settings.bounds)) {
    const { world, bounds, texelsPerBlock, atlasSize } = settings;
    this.bounds = bounds;
    this.#settings = settings;
    this.#meshes = meshes;
    this.#jobs = new BakeJobs(settings);
    this.#unplaced = meshes.update(bounds);
    const area = ATLAS_HEADROOM * areaOf(this.#unplaced, texelsPerBlock);
    const roomy = Math.min(PAGE_WIDTH * Math.max(4, Math.ceil(Math.sqrt(area) / PAGE_WIDTH)), MAX_OWN_ATLAS_SIDE);
    this.atlas = new Atlas(atlasSize ?? roomy, atlasSize ?? MAX_OWN_ATLAS_SIDE, texelsPerBlock);
    this.#emitters = new Emitters(settings, this.lamps);
    this.#watcher = world.watch(emitterRegion(this.window));
    this.patches = new PatchSet(this.atlas, {
      added: (patch) => {
        this.#wait(patch, EVERYTHING);
        if (!this.#isAtlasBlank) this.#unwritten.push(patch);
      },
      removed: (patch) => {
        patch.waitsFor = undefined;
      },
    });
  }

  /** The cells that a ray can cross. */
  get window(): Box {
    return growBox(this.bounds, haloOf(this.#settings));
  }

  /** Patches that a budget has put off. */
  get waitingCount(): number {
    return this.#queue.length;
  }

  moveTo(origin: Vec3): void {
    this.bounds = checkBox('bounds', { origin: checkCell('origin', origin), size: this.bounds.size });
  }

  setLights(lights: readonly PointLight[]): void {
    this.lamps.replace(
      'lights',
      checkLights(lights, this.#settings.maxRange).map((light) => snapLamp(light)),
    );
  }

  invalidate(): void {
    for (const patch of this.patches.all) this.#wait(patch, EVERYTHING);
  }

  /** The result is valid until the next call. */
  plan(): BakeJobs {
    // First what can throw, so that a full atlas loses no edit.
    for (const [key, mesh] of this.#meshes.update(this.bounds)) this.#unplaced.set(key, mesh);
    const gain = ([key, mesh]: [string, ChunkMesh | undefined]): number =>
      (mesh?.quads.length ?? 0) - (this.patches.meshes.get(key)?.quads.length ?? 0);
    // Those that shrink go first, and make room.
    for (const [key, mesh] of [...this.#unplaced].sort((a, b) => Math.sign(gain(a)) - Math.sign(gain(b)))) {
      this.meshChanges.set(key, this.patches.replace(key, mesh));
      this.#unplaced.delete(key);
    }

    const [edits, window] = [this.#watcher.take(), this.window];
    this.#watcher.region = emitterRegion(window);
    if (this.#settings.emitters) this.#emitters.update(window, edits);
    const lamps = this.lamps.takeChanged();
    if (!this.#isAtlasBlank) {
      this.#markLamps(lamps);
      for (const edit of edits) this.#markEdit(edit);
    }
    return this.#takeJobs();
  }

  #wait(patch: Patch, changes: readonly Change[]): void {
    if (!patch.waitsFor) this.#queue.push(patch);
    patch.waitsFor = changes.length > MAX_CHANGES ? EVERYTHING : changes;
  }

  /** For lamps that came or went. */
  #markLamps(changed: readonly BinnedLamp[]): void {
    const byChunk = new Map<string, { lamps: Lamp[]; changes: Change[] }>();
    for (const lamp of changed) {
      const change = { low: lamp.position, high: lamp.position, range: lamp.range };
      for (const key of lamp.chunks) {
        const near = byChunk.get(key) ?? byChunk.set(key, { lamps: [], changes: [] }).get(key)!;
        near.lamps.push(lamp);
        near.changes.push(change);
      }
    }
    for (const [key, { lamps, changes }] of byChunk) {
      const chunk = this.patches.chunks.get(key);
      if (chunk) this.#markReached(chunk, new LampSieve(lamps, chunk.mesh.box.origin), changes);
    }
  }

  #markReached({ patches, extents }: PatchedChunk, sieve: LampSieve, changes: readonly Change[]): void {
    for (let index = 0; index < patches.length; index++) {
      const passed = sieve.sift(extents, index);
      if (passed === 0) continue;
      const count = passed > SURELY_TOO_MANY ? passed : sieve.find(extents, index);
      if (count === 0 || patches[index].waitsFor === EVERYTHING) continue;
      if (count > MAX_CHANGES) {
        this.#wait(patches[index], EVERYTHING);
        continue;
      }
      const all = patches[index].waitsFor?.slice() ?? [];
      for (let at = 0; at < count; at++) all.push(changes[sieve.found[at]]);
      this.#wait(patches[index], all);
    }
  }

  #markEdit(edit: Box): void {
    const change = { low: scale(edit.origin, SUBCELL), high: scale(boxEnd(edit), SUBCELL), range: 0 };
    for (const key of chunkKeysOf(growBox(edit, haloOf(this.#settings)))) {
      const chunk = this.patches.chunks.get(key);
      const lamps = this.lamps
        .near(key)
        .filter((lamp) => intersectBoxes(growBox(reachOf(lamp), Math.ceil(lamp.radius / SUBCELL)), edit));
      if (!chunk || lamps.length === 0) continue;
      const sieve = new LampSieve(lamps, chunk.mesh.box.origin);
      chunk.patches.forEach((patch, index) => {
        let left = sieve.sift(chunk.extents, index) && sieve.find(chunk.extents, index);
        while (left > 0 && !mayShade(change, lamps[sieve.found[left - 1]], patch)) left--;
        if (left > 0 && patch.waitsFor !== EVERYTHING) this.#wait(patch, [...(patch.waitsFor ?? []), change]);
      });
    }
  }

  #takeJobs(): BakeJobs {
    const [{ texelBudget, texelsPerBlock }, jobs] = [this.#settings, this.#jobs];
    jobs.clear(this.window.origin);
    const byChunk = new Map<PatchedChunk, ChunkLamps>();
    let near: ChunkLamps | undefined;
    let taken = 0;
    for (; taken < this.#queue.length; taken++) {
      const patch = this.#queue[taken];
      const { chunk, waitsFor: changes } = patch;
      if (!changes) continue;
      if (near?.chunk !== chunk) near = byChunk.get(chunk) ?? byChunk.set(chunk, this.#lampsOf(chunk)).get(chunk)!;
      if (near.sieve.sift(chunk.extents, patch.index) > 0 || !this.#isAtlasBlank) {
        const isOver =
          jobs.texelCount + texelCount(patch, texelsPerBlock) > texelBudget ||
          jobs.wordCount + JOB_WORDS + near.sieve.passed.length + changes.length > MAX_LIST_WORDS;
        // The first is always taken, so that a tiny budget still gets somewhere.
        if (isOver && jobs.count > 0) break;
        jobs.add(patch, near.table, near.sieve.passed, changes);
      }
      patch.waitsFor = undefined;
    }
    this.#queue = this.#queue.slice(taken).filter(({ waitsFor }) => waitsFor);
    // A patch that must wait is blanked, or it would show the light of its slot's last owner.
    for (const patch of this.#unwritten.splice(0))
      if (patch.waitsFor) jobs.add(patch, jobs.addLamps([]), NO_LAMPS, EVERYTHING);
    this.#isAtlasBlank &&= jobs.count === 0 && this.patches.meshes.size === 0;
    return jobs;
  }

  #lampsOf(chunk: PatchedChunk): ChunkLamps {
    const lamps = this.lamps.near(chunk.key);
    return { chunk, sieve: new LampSieve(lamps, chunk.mesh.box.origin), table: this.#jobs.addLamps(lamps) };
  }
}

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
import { chunkKeysOf, LampSet, reachOf, snapLamp, type Lamp } from './lamps.js';
import { haloOf, type RaySettings } from './options.js';
import { areaOf, PatchSet, type Patch, type PatchedMesh } from './patches.js';

/** A box of edited cells or, with a range, the reach of a lamp that came or went. In 256ths of a cell. */
export interface Change {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly range: number;
}

export interface BakeJob {
  readonly patch: Patch;
  readonly lamps: readonly Lamp[];
  /** Only texels that one of these affects are cast. With none, all are. */
  readonly changes: readonly Change[];
}

const EVERYTHING: readonly Change[] = [];
/** Testing a texel against more changes than this costs more than casting it. */
const MAX_CHANGES = 12;
const ATLAS_HEADROOM = 1.4;
/** What every device allows. */
const MAX_OWN_ATLAS_SIDE = 8192;
/** Keeps one plan's lists within any device's buffers. The patches past it wait for the next. */
const MAX_LIST_WORDS = 2 ** 24;
const WORDS_PER_JOB = 12;

export const texelCount = ({ cellsU, cellsV }: Patch, texelsPerBlock: number): number =>
  (cellsU * texelsPerBlock + 2) * (cellsV * texelsPerBlock + 2);

/** Whether a lamp is in front of a patch and in range of some texel of it. Padding lies up to half a cell outside. */
function mayLight({ position, range }: Lamp, { min, max, face }: Patch): boolean {
  if ((position[face >> 1] / SUBCELL - min[face >> 1]) * (face & 1 ? 1 : -1) <= 0) return false;
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const at = position[axis] / SUBCELL;
    const gap =
      axis === face >> 1
        ? Math.abs(at - min[axis]) - 0.01
        : Math.max(Math.floor(min[axis]) - at, at - Math.ceil(max[axis])) - 0.51;
    if (gap > 0) squared += gap * gap;
  }
  return squared < (range / SUBCELL) ** 2;
}

/** Whether the box around a patch and a lamp touches an edit. */
function mayShade({ low, high }: Change, { position, radius }: Lamp, { min, max }: Patch): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (Math.min((min[axis] - 2) * SUBCELL, position[axis] - radius - 1) > high[axis]) return false;
    if (Math.max((max[axis] + 2) * SUBCELL, position[axis] + radius + 1) < low[axis]) return false;
  }
  return true;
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
  readonly #waiting = new Map<Patch, readonly Change[]>();
  /** Patches that still hold whatever their slot held before. */
  readonly #unwritten = new Set<Patch>();
  readonly #unplaced: MeshChanges;
  #isAtlasBlank = true;

  constructor(settings: RaySettings, meshes: MeshSource = new MeshSet(settings.world, settings.bounds)) {
    const { world, bounds, texelsPerBlock, atlasSize } = settings;
    this.bounds = bounds;
    this.#settings = settings;
    this.#meshes = meshes;
    this.#unplaced = meshes.update(bounds);
    const area = ATLAS_HEADROOM * areaOf(this.#unplaced, texelsPerBlock);
    const roomy = Math.min(PAGE_WIDTH * Math.max(4, Math.ceil(Math.sqrt(area) / PAGE_WIDTH)), MAX_OWN_ATLAS_SIDE);
    this.atlas = new Atlas(atlasSize ?? roomy, atlasSize ?? MAX_OWN_ATLAS_SIDE, texelsPerBlock);
    this.#emitters = new Emitters(settings, this.lamps);
    this.#watcher = world.watch(emitterRegion(this.window));
    this.patches = new PatchSet(this.atlas, {
      added: (patch) => {
        this.#waiting.set(patch, EVERYTHING);
        if (!this.#isAtlasBlank) this.#unwritten.add(patch);
      },
      removed: (patch) => {
        this.#waiting.delete(patch);
        this.#unwritten.delete(patch);
      },
    });
  }

  /** The cells that a ray can cross. */
  get window(): Box {
    return growBox(this.bounds, haloOf(this.#settings));
  }

  /** Patches that a budget has put off. */
  get waitingCount(): number {
    return this.#waiting.size;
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
    for (const patches of this.patches.patches.values())
      for (const patch of patches) this.#waiting.set(patch, EVERYTHING);
  }

  plan(): BakeJob[] {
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
      for (const lamp of lamps)
        this.#mark(
          reachOf(lamp),
          { low: lamp.position, high: lamp.position, range: lamp.range },
          () => (patch) => mayLight(lamp, patch),
        );
      for (const edit of edits) this.#markEdit(edit);
    }
    return this.#takeJobs();
  }

  #markEdit(edit: Box): void {
    const change = { low: scale(edit.origin, SUBCELL), high: scale(boxEnd(edit), SUBCELL), range: 0 };
    this.#mark(growBox(edit, haloOf(this.#settings)), change, (key) => {
      const lamps = this.lamps
        .near(key)
        .filter((lamp) => intersectBoxes(growBox(reachOf(lamp), Math.ceil(lamp.radius / SUBCELL)), edit));
      return lamps.length > 0
        ? (patch) => lamps.some((lamp) => mayShade(change, lamp, patch) && mayLight(lamp, patch))
        : undefined;
    });
  }

  /** Notes a change for the patches near `box` that pass their chunk's test. */
  #mark(box: Box, change: Change, testFor: (chunk: string) => ((patch: Patch) => boolean) | undefined): void {
    for (const key of chunkKeysOf(box)) {
      const patches = this.patches.patches.get(key);
      const isAffected = patches && testFor(key);
      for (const patch of isAffected ? patches : []) {
        const changes = this.#waiting.get(patch);
        if (changes === EVERYTHING || !isAffected!(patch)) continue;
        this.#waiting.set(patch, changes?.length === MAX_CHANGES ? EVERYTHING : [...(changes ?? []), change]);
      }
    }
  }

  #takeJobs(): BakeJob[] {
    const { texelBudget, texelsPerBlock } = this.#settings;
    const jobs: BakeJob[] = [];
    let [spent, words, chunk, near] = [0, 0, '', [] as Lamp[]];
    for (const [patch, changes] of this.#waiting) {
      if (patch.chunk !== chunk) [chunk, near] = [patch.chunk, this.lamps.near(patch.chunk)];
      const lamps = near.filter((lamp) => mayLight(lamp, patch));
      if (lamps.length > 0 || !this.#isAtlasBlank) {
        spent += texelCount(patch, texelsPerBlock);
        words += WORDS_PER_JOB + lamps.length + changes.length;
        // The first is always taken, so that a tiny budget still gets somewhere.
        if ((spent > texelBudget || words > MAX_LIST_WORDS) && jobs.length > 0) break;
        jobs.push({ patch, lamps, changes });
      }
      this.#waiting.delete(patch);
      this.#unwritten.delete(patch);
    }
    // A patch that must wait is blanked, or it would show the light of its slot's last owner.
    for (const patch of this.#unwritten) jobs.push({ patch, lamps: [], changes: EVERYTHING });
    this.#unwritten.clear();
    this.#isAtlasBlank &&= jobs.length === 0 && this.patches.meshes.size === 0;
    return jobs;
  }
}

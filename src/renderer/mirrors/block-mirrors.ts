// The blocks' part in a camera's mirrors: which chunks have any, and the quads that each job draws.
import { constants as finish } from '../../../wgsl/renderer/shading/finish.wgsl';
import { squaredGapOf } from '../../core/box.js';
import type { Vec3 } from '../../core/vector.js';
import type { View } from '../../gpu/view.js';
import type { QuadKind } from '../../world/quads.js';
import type { Environment } from '../environment.js';
import type { Parts } from '../parts.js';
import type { StoredMesh } from '../quad-store.js';
import { drawnBoxOf, type VisibleQuads } from '../visible-quads.js';
import { keyOf, SOLID_KINDS, type Job } from './block-mirror-pipelines.js';
import type { LayerName } from './layer-names.js';
import { mirrorsIn, unite, type MeshMirrors, type Roughness } from './roughness.js';

const WET_GROUND: Roughness = [finish.WET_ROUGHNESS, finish.WET_ROUGHNESS];

const KINDS = ['solid', 'lenses', 'windows', 'water'] as const;
const QUADS_OF = { solid: 'all', lenses: 'glass', windows: 'glass', water: 'water' } as const;

export class BlockMirrors {
  readonly #parts: Parts;
  readonly #view: View;
  readonly #environment: Environment;
  #visible!: VisibleQuads;
  #meshes!: Record<keyof MeshMirrors, readonly StoredMesh[]>;
  /** Those that mirror only where it has rained on them. */
  #onlyWet: readonly StoredMesh[] = [];

  constructor(parts: Parts, view: View, environment: Environment) {
    this.#parts = parts;
    this.#view = view;
    this.#environment = environment;
  }

  /** Finds what mirrors in a picture, and returns how rough each layer of it is. */
  update(visible: VisibleQuads, wetness: number, focus: Vec3): Record<LayerName, Roughness> {
    const { grid, geometry, quality } = this.#parts;
    const { hasMirrors } = geometry.materials;
    const tracesWetGround = quality.fineDetail && wetness > 0;
    const isWet = (mesh: StoredMesh): boolean =>
      tracesWetGround && squaredGapOf(drawnBoxOf(mesh), focus) < finish.WET_TRACED_FAR ** 2;
    const mirrorsOf = (mesh: StoredMesh): MeshMirrors => mirrorsIn(mesh, grid.world.palette, hasMirrors);
    const meshes: Record<keyof MeshMirrors, StoredMesh[]> = { solid: [], lenses: [], windows: [], water: [] };
    for (const mesh of visible.meshes) {
      const own = mirrorsOf(mesh);
      for (const name of KINDS) if (own[name] && visible.shows(mesh, QUADS_OF[name])) meshes[name].push(mesh);
    }
    this.#visible = visible;
    this.#meshes = meshes;
    this.#onlyWet = visible.meshes.filter((mesh) => isWet(mesh) && !mirrorsOf(mesh).solid);

    // What is hidden counts too, or a layer's blur would jump as things come out from behind a wall.
    const found: Partial<Record<keyof MeshMirrors, Roughness>> = {};
    if (visible.inView.some(isWet)) found.solid = WET_GROUND;
    for (const own of visible.inView.map(mirrorsOf))
      for (const name of KINDS) found[name] = unite(found[name], own[name]);
    // At low quality a window only guesses at what it mirrors.
    return {
      solid: unite(found.solid, found.lenses),
      water: meshes.water.length > 0 ? found.water : undefined,
      windows: quality.fineDetail && meshes.windows.length > 0 ? found.windows : undefined,
    };
  }

  /** After `update`: whether any block of the solid layer can be seen. */
  get showsSolids(): boolean {
    return this.#meshes.solid.length + this.#meshes.lenses.length + this.#onlyWet.length > 0;
  }

  drawRays(pass: GPURenderPassEncoder, layer: LayerName): void {
    if (layer === 'water') return this.#draw(pass, 'waterRays', 'water', this.#meshes.water);
    if (layer === 'windows') return this.#draw(pass, 'windowRays', 'glass', this.#meshes.windows);
    this.#drawSolid(pass, 'solidRays');
    this.#draw(pass, 'lensRays', 'glass', this.#meshes.lenses);
  }

  drawWaterFront(pass: GPURenderPassEncoder): void {
    this.#draw(pass, 'waterFrontBlock', 'water', this.#meshes.water);
  }

  mark(pass: GPURenderPassEncoder): void {
    this.#drawSolid(pass, 'markBlock');
  }

  /** With the solid layer's image bound, as for `drawLenses`. */
  addImages(pass: GPURenderPassEncoder): void {
    this.#drawSolid(pass, 'mirrorOnBlock');
  }

  drawLenses(pass: GPURenderPassEncoder): void {
    this.#draw(pass, 'lensBlock', 'glass', this.#meshes.lenses);
  }

  #drawSolid(pass: GPURenderPassEncoder, job: Job): void {
    for (const kind of SOLID_KINDS) this.#draw(pass, job, kind, this.#meshes.solid);
    this.#draw(pass, job, 'model', this.#onlyWet);
    if (this.#onlyWet.length === 0) return;
    this.#use(pass, job, 'opaque');
    this.#visible.drawTops(pass, this.#onlyWet);
  }

  #draw(pass: GPURenderPassEncoder, job: Job, kind: QuadKind, meshes: readonly StoredMesh[]): void {
    if (!this.#visible.has(kind, meshes)) return;
    this.#use(pass, job, kind);
    this.#visible.draw(pass, kind, false, meshes);
  }

  #use(pass: GPURenderPassEncoder, job: Job, kind: QuadKind): void {
    const { geometry, pipelines } = this.#parts;
    pass.setPipeline(pipelines.blockMirrors.get(...keyOf(job, kind, geometry.materials)));
    pass.setBindGroup(0, this.#view.bindGroup);
    geometry.bind(pass);
    if (job === 'waterFrontBlock') this.#environment.bindWithoutWater(pass);
    else this.#environment.bind(pass);
  }
}

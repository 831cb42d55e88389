// The blocks of a picture, material by material, in the lighting mode of each side of the split.
import type { PipelineFamily } from '../gpu/pipeline-family.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import { blockKey, kindOfLayer, takesRays, type BlockKey, type BlockLayer } from './block-pipelines.js';
import type { Environment } from './environment.js';
import type { Frame } from './frame.js';
import { generalTermsFor } from './general-terms.js';
import type { Geometry } from './geometry.js';
import { GlassOrder } from './glass-order.js';
import type { Lighting } from './lighting.js';
import type { StoredMesh } from './quad-store.js';
import { drawnBoxOf, type VisibleQuads } from './visible-quads.js';

export interface BlocksInputs {
  readonly geometry: Geometry;
  readonly environment: Environment;
  readonly view: View;
  readonly pipelines: PipelineFamily<BlockKey>;
  readonly lighting: Lighting;
}

export class Blocks {
  readonly #inputs: BlocksInputs;
  readonly #glassOrder: GlassOrder;
  #visible!: VisibleQuads;
  /** Chunks that no moving light reaches, or that lie under no water, are drawn without that code. */
  #byTerms = new Map<number, StoredMesh[]>();
  #frame: Pick<Frame, 'split' | 'showLevels'> = {};

  constructor(resources: Resources, inputs: BlocksInputs) {
    this.#inputs = inputs;
    this.#glassOrder = new GlassOrder(resources);
  }

  get showsGlass(): boolean {
    return this.#visible.has('glass');
  }

  /** After the geometry's and the environment's. */
  update({ split, showLevels }: Frame, visible: VisibleQuads): void {
    const { geometry, environment } = this.#inputs;
    this.#frame = { split, showLevels };
    this.#visible = visible;
    this.#glassOrder.update(geometry.store, this.#visible);
    this.#byTerms.clear();
    for (const mesh of this.#visible.meshes) {
      const terms = environment.termsIn(drawnBoxOf(mesh), geometry.sunkenChunks.holds(mesh.box));
      if (!this.#byTerms.has(terms)) this.#byTerms.set(terms, []);
      this.#byTerms.get(terms)!.push(mesh);
    }
  }

  drawSolid(pass: GPURenderPassEncoder): void {
    this.#draw(pass, 'opaque');
    this.#draw(pass, 'model');
    this.#draw(pass, 'cutout');
  }

  /**
   * With the water's mirror image and the opaque picture bound. Its body veils that picture. The depth of its nearest surface
   * then parts what is see-through behind it from what is before it, so neither is sorted against it.
   */
  drawWater(pass: GPURenderPassEncoder, drawBehind: () => void): void {
    this.#draw(pass, 'waterBody');
    this.#draw(pass, 'waterDepth');
    drawBehind();
    this.#draw(pass, 'glassBehindWater');
    this.#draw(pass, 'water');
  }

  /** With the windows' mirror image bound. */
  drawGlass(pass: GPURenderPassEncoder): void {
    if (this.#frame.showLevels) this.#draw(pass, 'water');
    this.#draw(pass, 'glass');
  }

  #draw(pass: GPURenderPassEncoder, layer: BlockLayer): void {
    const material = kindOfLayer(layer);
    if (!this.#visible.has(material)) return;
    const { geometry, environment, view, lighting, pipelines } = this.#inputs;
    const [{ split = 0.5, showLevels }, [width, height]] = [this.#frame, view.size];
    const isSplit = lighting.shown.length > 1;
    const edges = isSplit ? [0, Math.round(split * width), width] : [0, width];
    pass.setBindGroup(0, view.bindGroup);
    geometry.bind(pass);
    environment.bind(pass);
    if (takesRays(layer)) lighting.rays?.bind(pass);
    lighting.shown.forEach((mode, side) => {
      if (edges[side] === edges[side + 1]) return;
      if (isSplit) pass.setScissorRect(edges[side], 0, edges[side + 1] - edges[side], height);
      const shown = showLevels ? 'levels' : mode;
      const use = (terms: number): void =>
        pass.setPipeline(
          pipelines.prefer(
            blockKey(layer, shown, terms, geometry.materials),
            blockKey(layer, shown, generalTermsFor(terms), geometry.materials),
          ),
        );
      if (material === 'glass') {
        use(environment.terms);
        this.#glassOrder.draw(pass);
        return;
      }
      for (const [terms, meshes] of this.#byTerms) {
        if (!this.#visible.has(material, meshes)) continue;
        use(terms);
        this.#visible.draw(pass, material, false, meshes);
      }
    });
    if (isSplit) pass.setScissorRect(0, 0, width, height);
  }
}

// The blocks of a picture, material by material, in the lighting mode of each side of the split.
import { group as opaqueGroup } from '../../wgsl/renderer/opaque_scene.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import type { PipelineFamily } from '../gpu/pipeline-family.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import { HDR_FORMAT, type OpaqueScene } from '../post/attachments.js';
import type { QuadKind } from '../world/quads.js';
import { blockKey, takesRays, type BlockKey, type BlockLayer } from './block-pipelines.js';
import type { Environment } from './environment.js';
import type { Frame } from './frame.js';
import { generalTermsFor } from './general-terms.js';
import type { Geometry } from './geometry.js';
import { GlassOrder } from './glass-order.js';
import type { Lighting } from './lighting.js';
import type { StoredMesh } from './quad-store.js';
import { drawnBoxOf, VisibleQuads } from './visible-quads.js';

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
  readonly #opaqueBindings: BindingsOf<typeof opaqueGroup>;
  readonly #opaqueSampler: GPUSampler;
  readonly #noBolts: GPUTexture;
  #visible!: VisibleQuads;
  /** Chunks that no moving light reaches are drawn without that code. */
  #byTerms = new Map<number, StoredMesh[]>();
  #frame: Pick<Frame, 'split' | 'showLevels'> = {};

  constructor(resources: Resources, inputs: BlocksInputs) {
    const { device } = resources;
    this.#inputs = inputs;
    this.#glassOrder = new GlassOrder(resources);
    this.#opaqueBindings = new Bindings(device, opaqueGroup, 'draw');
    this.#opaqueSampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    this.#noBolts = resources.texture('no bolts', { size: [1, 1], format: HDR_FORMAT, usage });
  }

  /** Whether this frame has water that needs the opaque picture. */
  get showsWater(): boolean {
    return !this.#frame.showLevels && this.#visible.has('water');
  }

  get showsGlass(): boolean {
    return this.#visible.has('glass');
  }

  /** After the geometry's, the view's and the environment's. */
  update({ split, showLevels }: Frame): void {
    const { geometry, view, environment } = this.#inputs;
    this.#frame = { split, showLevels };
    this.#visible = new VisibleQuads(geometry.store.meshes.values(), view);
    this.#glassOrder.update(geometry.store, this.#visible);
    this.#byTerms.clear();
    for (const mesh of this.#visible.meshes) {
      const terms = environment.termsIn(drawnBoxOf(mesh));
      if (!this.#byTerms.has(terms)) this.#byTerms.set(terms, []);
      this.#byTerms.get(terms)!.push(mesh);
    }
  }

  drawSolid(pass: GPURenderPassEncoder): void {
    this.#draw(pass, 'opaque');
    this.#draw(pass, 'model');
    this.#draw(pass, 'cutout');
  }

  /** Only the nearest water is drawn. Its depth parts the glass behind it from the glass before it, so neither is sorted against it. */
  drawWater(
    pass: GPURenderPassEncoder,
    { color, depth }: OpaqueScene,
    drawBehind: () => void,
    bolts = this.#noBolts,
  ): void {
    this.#draw(pass, 'water', 'waterDepth');
    const opaqueSampler = this.#opaqueSampler;
    this.#opaqueBindings.set(pass, { opaqueColor: color, opaqueDepth: depth, opaqueSampler, bolts });
    drawBehind();
    this.#draw(pass, 'glass', 'glassBehindWater');
    this.#draw(pass, 'water');
  }

  drawGlass(pass: GPURenderPassEncoder): void {
    if (this.#frame.showLevels) this.#draw(pass, 'water');
    this.#draw(pass, 'glass');
  }

  #draw(pass: GPURenderPassEncoder, material: QuadKind, layer: BlockLayer = material): void {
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
        use(terms);
        this.#visible.draw(pass, material, false, meshes);
      }
    });
    if (isSplit) pass.setScissorRect(0, 0, width, height);
  }
}

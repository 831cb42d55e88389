// Draws blocks into a shadow map, and glass into its tints.
import shader, { group } from '../../wgsl/renderer/caster.wgsl';
import { groupBy } from '../core/group.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { describeDraw } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import { SHADOW_DEPTH, TINT_FORMAT, type ShadowLayer, type ShadowMaps } from '../shadows/shadow-maps.js';
import { chunkKey } from '../world/chunk.js';
import { cellsFor } from './block-pipelines.js';
import { GEOMETRY_GROUP, type Geometry } from './geometry.js';
import type { PaletteNeeds } from './materials.js';
import type { StoredMesh } from './quad-store.js';
import { VisibleQuads } from './visible-quads.js';

const CASTING = ['opaque', 'cutout', 'model', 'glass'] as const;
type CasterKey = readonly [material: (typeof CASTING)[number], isOuter: boolean, cells: number];

/** The meshes within the bounds, those at their edge, and those outside. */
export type SeenCasters = readonly VisibleQuads[];

interface InnerMeshes {
  readonly revision: number;
  readonly within: readonly StoredMesh[];
  readonly atEdge: readonly StoredMesh[];
}

function describeCaster(
  device: GPUDevice,
  module: GPUShaderModule,
  [material, isOuter, CELLS]: CasterKey,
): GPURenderPipelineDescriptor {
  const groups = [VIEW_GROUP, GEOMETRY_GROUP];
  if (material === 'glass') {
    const blend: GPUBlendState = {
      color: { srcFactor: 'dst', dstFactor: 'zero' },
      alpha: { operation: 'max', srcFactor: 'one', dstFactor: 'one' },
    };
    const stages = { module, vertex: 'placePicturedCaster', fragment: 'tintLight', groups: [...groups, group] };
    return describeDraw(
      device,
      { colorFormat: TINT_FORMAT },
      { ...stages, vertexConstants: { CELLS }, blend, primitive: { cullMode: 'back' } },
    );
  }
  const isCut = material !== 'opaque';
  return {
    layout: pipelineLayout(device, groups, 'draw'),
    vertex: { module, entryPoint: isCut ? 'placePicturedCaster' : 'placeCaster', constants: { CELLS } },
    fragment: isCut ? { module, entryPoint: 'cutCaster', targets: [] } : undefined,
    // A hill that goes on past the outer casters has only its back among them.
    primitive: { cullMode: isCut || isOuter ? 'none' : 'back' },
    depthStencil: SHADOW_DEPTH,
  };
}

export type CasterPipelines = PipelineFamily<CasterKey>;

export function casterPipelines(device: GPUDevice): CasterPipelines {
  const module = device.createShaderModule(shader);
  return new PipelineFamily<CasterKey>(device, (...key) => describeCaster(device, module, key));
}

export function casterKeysFor(needs: PaletteNeeds): CasterKey[] {
  const present = CASTING.filter((material) => needs.kinds.has(material));
  return [['opaque', true, 0], ...present.map((material) => [material, false, cellsFor(material, needs)] as const)];
}

export class BlockCasters {
  readonly #geometry: Geometry;
  readonly #maps: ShadowMaps;
  readonly #pipelines: CasterPipelines;
  /** By layer. */
  readonly #tinting: readonly { bindings: BindingsOf<typeof group>; casterLayer: GPUBuffer }[];
  #inner: InnerMeshes | undefined;

  constructor(resources: Resources, geometry: Geometry, maps: ShadowMaps, pipelines: CasterPipelines) {
    const { device } = resources;
    this.#geometry = geometry;
    this.#maps = maps;
    this.#pipelines = pipelines;
    this.#tinting = maps.layers.map(({ index }) => {
      const casterLayer = resources.uniform('caster layer', 4);
      device.queue.writeBuffer(casterLayer, 0, Uint32Array.of(index));
      return { bindings: new Bindings(device, group, 'draw'), casterLayer };
    });
  }

  /** Changes whenever the casters do. */
  get revision(): number {
    return this.#geometry.store.revision + this.#geometry.outerStore.revision;
  }

  /** Those that an aimed layer takes in. */
  seenBy({ view }: ShadowLayer): SeenCasters {
    const { within, atEdge } = this.#innerMeshes();
    return [within, atEdge, this.#geometry.outerStore.meshes.values()].map((meshes) => new VisibleQuads(meshes, view));
  }

  encode(
    encoder: GPUCommandEncoder,
    layer: ShadowLayer,
    [inner, edge, outer]: SeenCasters,
    withTints: boolean,
    timer?: PassTimer,
  ): void {
    const { store, outerStore, materials } = this.#geometry;
    const draw = (pass: GPURenderPassEncoder, material: CasterKey[0]): void => {
      pass.setBindGroup(0, layer.view.bindGroup);
      const isOpaque = material === 'opaque';
      const cells = cellsFor(material, materials);
      if (inner.has(material) || (isOpaque && edge.has(material))) {
        pass.setPipeline(this.#pipelines.get(material, false, cells));
        this.#geometry.bind(pass, store);
        inner.draw(pass, material);
        if (isOpaque) edge.drawCuts(pass);
      }
      if (!outer.has(material)) return;
      pass.setPipeline(this.#pipelines.get(material, isOpaque, cells));
      this.#geometry.bind(pass, outerStore);
      outer.draw(pass, material, isOpaque);
    };
    const depthPass = this.#maps.beginDepths(encoder, layer, 'clear', timedPass('block shadows', timer));
    draw(depthPass, 'opaque');
    draw(depthPass, 'cutout');
    draw(depthPass, 'model');
    depthPass.end();
    if (!withTints || !(inner.has('glass') || outer.has('glass'))) return;
    const tintPass = this.#maps.beginTints(encoder, layer, timedPass('glass tints', timer));
    const { bindings, casterLayer } = this.#tinting[layer.index];
    bindings.set(tintPass, { casterDepths: this.#maps.depths, casterLayer });
    draw(tintPass, 'glass');
    tintPass.end();
  }

  /** A chunk that reaches out of the bounds may cast whole, among the outer ones. Its part then adds only the faces that close the cut. */
  #innerMeshes(): InnerMeshes {
    const [{ store, outerStore }, { revision }] = [this.#geometry, this];
    if (this.#inner?.revision === revision) return this.#inner;
    const groups = groupBy(store.meshes.values(), ({ box }) => outerStore.meshes.has(chunkKey(box.origin)));
    return (this.#inner = { revision, within: groups.get(false) ?? [], atEdge: groups.get(true) ?? [] });
  }
}

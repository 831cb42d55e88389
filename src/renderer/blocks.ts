// The blocks of a picture: which lighting modes are shown, and on which side of the split.
import { checkChoice } from '../core/checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import type { View } from '../gpu/view.js';
import type { RayLight } from '../shadows/ray-light.js';
import { BlockLayer, type BlockKind } from './block-layer.js';
import type { Frame } from './frame.js';
import { createMode, LIGHTING_MODES, type LightingMode, type ModeInputs } from './lighting-modes.js';
import { Materials } from './materials.js';
import type { QuadStore } from './quad-store.js';
import type { QualitySettings } from './quality.js';

export class Blocks {
  readonly #resources: Resources;
  readonly #inputs: ModeInputs;
  readonly #materials: Materials;
  readonly #createLayer: (mode: LightingMode) => Promise<BlockLayer>;
  /** A mode is set up when it is first asked for, and kept. */
  readonly #layers = new Map<LightingMode, Promise<BlockLayer>>();
  #shown: readonly BlockLayer[] = [];
  #lastEncoded: readonly BlockLayer[] = [];
  #requests = 0;

  constructor(resources: Resources, inputs: ModeInputs, target: DrawTarget, quality: QualitySettings) {
    const materials = new Materials(resources);
    materials.update(inputs.world.palette);
    this.#resources = resources;
    this.#inputs = inputs;
    this.#materials = materials;
    this.#createLayer = async (mode) =>
      BlockLayer.create(resources.device, {
        mode: await createMode(mode, resources, inputs),
        materials,
        target,
        quality,
      });
  }

  /** The quads that cast the sun's shadows. */
  get store(): QuadStore {
    return this.#shown[0].mode.store;
  }

  get rays(): RayLight | undefined {
    return this.#shown.find(({ mode }) => mode.rays)?.mode.rays;
  }

  async show(modes: readonly LightingMode[]): Promise<void> {
    this.#resources.checkAlive();
    for (const mode of modes) checkChoice('lighting', mode, LIGHTING_MODES);
    const request = ++this.#requests;
    const layers = await Promise.all(modes.map((mode) => this.#layerFor(mode)));
    if (request === this.#requests) this.#shown = [...new Set(layers)];
  }

  /** The part of a frame's work that can refuse its input. */
  update({ lights = [] }: Frame): void {
    this.#materials.update(this.#inputs.world.palette);
    this.rays?.setLights(lights);
  }

  encode(encoder: GPUCommandEncoder, { markRecast }: Frame, timer?: PassTimer): void {
    for (const layer of this.#shown)
      layer.mode.encode(encoder, { isContinuous: this.#lastEncoded.includes(layer), markRecast }, timer);
    this.#lastEncoded = this.#shown;
  }

  invalidate(): void {
    this.#lastEncoded = [];
    this.rays?.invalidate();
  }

  draw(
    pass: GPURenderPassEncoder,
    view: View,
    kind: BlockKind,
    { split = 0.5, showLevels }: Frame,
    environment: GPUBindGroup,
  ): void {
    const [width, height] = view.size;
    const edges = this.#shown.length > 1 ? [0, Math.round(split * width), width] : [0, width];
    this.#shown.forEach((layer, side) => {
      if (edges[side] === edges[side + 1]) return;
      pass.setScissorRect(edges[side], 0, edges[side + 1] - edges[side], height);
      layer.draw(pass, view, kind, showLevels ? 'showLevels' : 'shadeBlock', environment);
    });
    pass.setScissorRect(0, 0, width, height);
  }

  #layerFor(mode: LightingMode): Promise<BlockLayer> {
    const layer = this.#layers.get(mode) ?? this.#createLayer(mode);
    this.#layers.set(mode, layer);
    // A mode that could not be set up may be asked for again.
    layer.catch(() => this.#layers.delete(mode));
    return layer;
  }
}

// The blocks of a picture: which lighting modes are shown, and on which side of the split.
import { checkChoice } from '../core/checks.js';
import type { View } from '../gpu/view.js';
import type { BlockCompiler, KindPipelines, ModePipelines } from './block-pipelines.js';
import type { Environment } from './environment.js';
import type { Frame } from './frame.js';
import type { BlockKind, Geometry } from './geometry.js';
import { LIGHTING_MODES, type LightingMode } from './lighting-modes.js';
import type { RayAtlas } from './ray-atlas.js';

interface Mode {
  readonly pipelines: ModePipelines;
  readonly rays?: RayAtlas;
}

export interface BlocksInputs {
  readonly geometry: Geometry;
  readonly environment: Environment;
  readonly compiler: BlockCompiler;
  readonly levels: KindPipelines;
  readonly createRays: () => Promise<RayAtlas>;
}

export class Blocks {
  readonly #inputs: BlocksInputs;
  /** A mode is set up when it is first asked for, and kept. */
  readonly #modes = new Map<LightingMode, Promise<Mode>>();
  #shown: readonly Mode[] = [];
  #requests = 0;

  constructor(inputs: BlocksInputs) {
    this.#inputs = inputs;
  }

  /** While the `rays` mode is shown. */
  get rays(): RayAtlas | undefined {
    return this.#shown.find(({ rays }) => rays)?.rays;
  }

  async show(names: readonly LightingMode[]): Promise<void> {
    for (const name of names) checkChoice('lighting', name, LIGHTING_MODES);
    const request = ++this.#requests;
    const modes = await Promise.all(names.map((name) => this.#modeFor(name)));
    if (request === this.#requests) this.#shown = [...new Set(modes)];
  }

  draw(pass: GPURenderPassEncoder, view: View, kind: BlockKind, { split = 0.5, showLevels }: Frame): void {
    const { geometry, environment, levels } = this.#inputs;
    const [width, height] = view.size;
    const edges = this.#shown.length > 1 ? [0, Math.round(split * width), width] : [0, width];
    this.#shown.forEach(({ pipelines, rays }, side) => {
      if (edges[side] === edges[side + 1]) return;
      pass.setScissorRect(edges[side], 0, edges[side + 1] - edges[side], height);
      pass.setPipeline((showLevels ? levels : pipelines[environment.isCalm ? 'calm' : 'any'])[kind]);
      environment.bind(pass);
      rays?.bind(pass);
      geometry.draw(pass, view, kind);
    });
    pass.setScissorRect(0, 0, width, height);
  }

  #modeFor(name: LightingMode): Promise<Mode> {
    const mode = this.#modes.get(name) ?? this.#createMode(name);
    this.#modes.set(name, mode);
    // A mode that could not be set up may be asked for again.
    mode.catch(() => this.#modes.delete(name));
    return mode;
  }

  async #createMode(name: LightingMode): Promise<Mode> {
    const pipelines = await this.#inputs.compiler.mode(name);
    return { pipelines, rays: name === 'rays' ? await this.#inputs.createRays() : undefined };
  }
}

import { constants } from '../../wgsl/lights2d/scene.wgsl';

const { FILTERS, GLOWING_SHAPES, OCCLUDERS, SURFACES, TEXTURES } = constants;
/** A pipeline that is only faster than the general one is compiled once it has been wanted this often. */
const WANTED_OFTEN = 8;

export type Features = Record<'filters' | 'glowingShapes' | 'occluders' | 'surfaces' | 'textures', boolean>;
type Compile = (features: number) => Promise<GPUComputePipeline>;

const ALL_FEATURES = FILTERS | GLOWING_SHAPES | OCCLUDERS | SURFACES | TEXTURES;

/** The sum of lamps with all its code, and, compiled in the background, without what a scene lacks. */
export class SumPipelines {
  readonly #general: GPUComputePipeline;
  readonly #compile: Compile;
  readonly #made = new Map<number, GPUComputePipeline>();
  readonly #timesWanted = new Map<number, number>();

  static async create(compile: Compile): Promise<SumPipelines> {
    return new SumPipelines(await compile(ALL_FEATURES), compile);
  }

  private constructor(general: GPUComputePipeline, compile: Compile) {
    this.#general = general;
    this.#compile = compile;
  }

  bestFor({ filters, glowingShapes, occluders, surfaces, textures }: Features): GPUComputePipeline {
    const bits =
      FILTERS * Number(filters) +
      GLOWING_SHAPES * Number(glowingShapes) +
      OCCLUDERS * Number(occluders) +
      SURFACES * Number(surfaces) +
      TEXTURES * Number(textures);
    const times = (this.#timesWanted.get(bits) ?? 0) + 1;
    this.#timesWanted.set(bits, times);
    // If it cannot be made, the general one goes on serving.
    if (times === WANTED_OFTEN && bits !== ALL_FEATURES)
      this.#compile(bits).then(
        (pipeline) => this.#made.set(bits, pipeline),
        () => {},
      );
    return this.#made.get(bits) ?? this.#general;
  }
}

import { group as drawGroup } from '../../wgsl/precipitation/draw.wgsl';
import { EMITTER, PARTICLE } from '../../wgsl/precipitation/emitter.wgsl';
import { group as evenGroup } from '../../wgsl/precipitation/even_light.wgsl';
import { group as fallGroup } from '../../wgsl/precipitation/fall.wgsl';
import { checkBox } from '../core/box.js';
import { checkCell, checkChoice, checkObject } from '../core/checks.js';
import { checkColor } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import { add, type Vec3 } from '../core/vector.js';
import { Bindings } from '../gpu/bindings.js';
import { checkEncoding, checkPass, checkView } from '../gpu/call-checks.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { quadIndexBuffer } from '../gpu/quad-indices.js';
import { readBuffer } from '../gpu/read-back.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { readStruct } from '../gpu/struct.js';
import { checkTarget, refuseTarget } from '../gpu/target.js';
import type { View } from '../gpu/view.js';
import { Grid } from '../grid/grid.js';
import { checkVolumeFits } from '../grid/volume.js';
import { RoofMap } from '../grid/roof-map.js';
import { checkWorld, VoxelWorld } from '../world/voxel-world.js';
import type { Particle } from './cpu.js';
import {
  checkEmitterOptions,
  PARTICLES_PER_INSTANCE,
  PRECIPITATION_KINDS,
  resolveEmitter,
  type Emitter,
  type EmitterOptions,
  type PrecipitationKind,
  type PrecipitationOptions,
  type PrecipitationState,
} from './emitter.js';
import { particlePipelines, type ParticlePipelines } from './pipelines.js';

interface Stream {
  readonly kind: PrecipitationKind;
  readonly emitterBuffer: GPUBuffer;
  readonly particles: GPUBuffer;
  readonly fallBindings: GPUBindGroup;
  readonly drawBindings: GPUBindGroup;
  next?: Emitter;
  encoded?: Emitter;
}

/**
 * Rain and snow around the eye, stopped by roofs. With nothing in the air it records and draws nothing.
 *
 * @example
 * const rain = await Precipitation.create(device, { target: { colorFormat: format }, world, bounds });
 * rain.set({ eye: camera.position, time, rain: 0.6 });
 * rain.encode(encoder); // Before your render pass begins.
 * rain.draw(pass, view);
 */
export class Precipitation {
  /** The heights at which particles stop, for shaders that wet the ground. */
  readonly roofs: RoofMap;
  readonly #resources: Resources;
  readonly #options: Required<EmitterOptions>;
  readonly #pipelines: ParticlePipelines;
  readonly #streams: readonly Stream[];
  readonly #indices: GPUBuffer;
  readonly #color: GPUBuffer;
  readonly #evenLight: GPUBindGroup;

  static async create(device: GPUDevice, options: PrecipitationOptions): Promise<Precipitation> {
    const [emitterOptions, target] = [checkEmitterOptions(options), checkTarget(options.target)];
    if (options.lighting !== undefined)
      checkObject(
        'lighting.layout',
        checkFields('lighting', options.lighting, { wgsl: 'string', layout: 'other' }).layout,
      );
    const world = checkWorld(options.world ?? new VoxelWorld({ palette: [{ name: 'air' }] }));
    const bounds = checkBox('bounds', options.world ? options.bounds! : { origin: [0, 0, 0], size: [1, 1, 1] }, 1);
    return buildPart(device, 'Precipitation', async (resources) => {
      checkVolumeFits(device, bounds, 0);
      const pipelines = particlePipelines(device, target, options.lighting);
      await Promise.all([
        pipelines.fall.prepare([[]]),
        pipelines.draw.prepare(pipelines.drawKeys).catch((cause: GPUPipelineError) => refuseTarget(target, cause)),
      ]);
      const grid = new Grid(resources, { world, bounds });
      return resources.watchMemory(() => new Precipitation(resources, emitterOptions, grid.layer(RoofMap), pipelines));
    });
  }

  /** @internal For the renderer, whose cameras share their roofs and their pipelines. */
  static within(
    resources: Resources,
    options: PrecipitationOptions,
    roofs: RoofMap,
    pipelines: ParticlePipelines,
  ): Precipitation {
    return new Precipitation(resources, checkEmitterOptions(options), roofs, pipelines);
  }

  private constructor(
    resources: Resources,
    options: Required<EmitterOptions>,
    roofs: RoofMap,
    pipelines: ParticlePipelines,
  ) {
    const { device } = resources;
    this.roofs = roofs;
    this.#resources = resources;
    this.#options = options;
    this.#pipelines = pipelines;
    this.#indices = quadIndexBuffer(resources, PARTICLES_PER_INSTANCE);
    this.#color = resources.uniform('colour', 16);
    this.#evenLight = new Bindings(device, evenGroup, 'draw').of({ evenLight: this.#color });
    this.#streams = PRECIPITATION_KINDS.map((kind) => {
      const emitterBuffer = resources.uniform(`${kind} emitter`, EMITTER.size);
      const particles = resources.buffer(
        kind,
        options.count * PARTICLE.size,
        GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
      );
      const bound = { emitter: emitterBuffer, particles, roofWindow: roofs.windowBuffer, roofs: roofs.texture };
      const fallBindings = new Bindings(device, fallGroup, 'compute').of(bound);
      const drawBindings = new Bindings(device, drawGroup, 'draw').of(bound);
      return { kind, emitterBuffer, particles, fallBindings, drawBindings };
    });
  }

  /** Replaces the whole state. */
  set(state: PrecipitationState): void {
    this.#resources.checkAlive();
    const emitters = this.#streams.map(({ kind }) => resolveEmitter(kind, this.#options, state));
    const color = checkColor('color', state.color ?? [0.6, 0.65, 0.7]);
    if (emitters.some(Boolean)) this.#resources.device.queue.writeBuffer(this.#color, 0, Float32Array.from(color));
    this.#streams.forEach((stream, index) => (stream.next = emitters[index]));
  }

  /** Slides the columns in which roofs count to a new origin. */
  moveTo(origin: Vec3): void {
    this.roofs.moveTo(checkCell('origin', origin));
  }

  /** Places the particles. They keep no state, so a dropped encoder needs no repair. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    for (const stream of this.#streams) stream.encoded = stream.next;
    const falling = this.#streams.filter(({ encoded }) => encoded);
    if (falling.length === 0) return;
    this.roofs.update();
    const pass = encoder.beginComputePass(timedPass('particles', timer));
    pass.setPipeline(this.#pipelines.fall.get());
    for (const { emitterBuffer, encoded, fallBindings } of falling) {
      this.#resources.device.queue.writeBuffer(emitterBuffer, 0, EMITTER.pack(encoded!));
      pass.setBindGroup(0, fallBindings);
      pass.dispatchWorkgroups(this.#options.count / 64);
    }
    pass.end();
  }

  /** `lighting` is the bind group for the `lighting` option, if that was given. */
  draw(
    pass: GPURenderPassEncoder,
    view: View,
    lighting: GPUBindGroup = this.#evenLight,
    /** @internal */ variant = 0,
  ): void {
    this.#resources.checkAlive();
    checkPass(pass);
    checkView(view);
    if (typeof lighting?.label !== 'string') throw invalidArgument('lighting', lighting, 'a GPUBindGroup');
    for (const { kind, encoded, drawBindings } of this.#streams) {
      if (!encoded) continue;
      pass.setPipeline(this.#pipelines.draw.get(kind, variant));
      [view.bindGroup, drawBindings, lighting].forEach((group, index) => pass.setBindGroup(index, group));
      pass.setIndexBuffer(this.#indices, 'uint16');
      pass.drawIndexed(6 * PARTICLES_PER_INSTANCE, this.#options.count / PARTICLES_PER_INSTANCE);
    }
  }

  /** The submitted particles of one kind that can be seen. */
  async read(kind: PrecipitationKind): Promise<Particle[]> {
    this.#resources.checkAlive();
    const { encoded, particles } =
      this.#streams[PRECIPITATION_KINDS.indexOf(checkChoice('kind', kind, PRECIPITATION_KINDS))];
    if (!encoded) return [];
    const bytes = new DataView(await readBuffer(this.#resources.device, particles));
    return Array.from({ length: encoded.count }, (_, index) => {
      const { position, presence, velocity } = readStruct(PARTICLE, bytes, index * PARTICLE.size);
      return presence === 0
        ? []
        : {
            index,
            position: add(encoded.origin, Array.from(position)),
            velocity: Array.from(velocity),
            isSplash: presence < 0,
          };
    }).flat();
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

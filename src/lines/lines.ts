import segments, { SEGMENT, SEGMENT_BATCH } from '../../wgsl/gpu/segments.wgsl';
import shader, { group } from '../../wgsl/lines/lines.wgsl';
import { checkCell, checkChoice, checkInteger, checkObject, MAX_POSITION } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { checkPass, checkView } from '../gpu/call-checks.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { quadIndexBuffer } from '../gpu/quad-indices.js';
import { buildPart, Resources } from '../gpu/resources.js';
import { SEGMENTS_PER_INSTANCE, type SegmentSource } from '../gpu/segments.js';
import { BLEND_ADD, BLEND_OVER, checkTarget, drawPipeline, targetEncoding, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP, type View } from '../gpu/view.js';
import { packPolylines, type Polyline } from './polyline.js';

/** The WGSL structs `Segment` and `SegmentBatch`, for kernels that write segments of their own. */
export const segmentLayoutWgsl: string = segments.code;

const BLENDS = {
  over: BLEND_OVER,
  add: BLEND_OVER,
  layer: { color: BLEND_ADD.color, alpha: { operation: 'max', srcFactor: 'one', dstFactor: 'one' } },
} satisfies Record<string, GPUBlendState>;

export interface LinesOptions {
  readonly target: DrawTarget;
  /** Default `pixels`. */
  readonly widthUnits?: 'pixels' | 'world';
  /**
   * `over` (the default) covers what is behind by alpha, and `add` adds light. `layer` adds too, and keeps in alpha how
   * near the nearest line is (1 at the near plane, 0 at the far one), for a depth test when the picture is composed.
   */
  readonly blend?: keyof typeof BLENDS;
}

const LINES_FIELDS: Fields<LinesOptions> = { target: 'other', widthUnits: 'string', blend: 'string' };

/** A buffer of `Segment`s whose number the CPU knows. */
export interface CountedSegments {
  readonly segmentBuffer: GPUBuffer;
  readonly count: number;
  /** The cell from which the positions measure. Default `[0, 0, 0]`. */
  readonly origin?: Vec3;
}

/**
 * Thick, anti-aliased lines with round joins and caps. They test depth and do not write it.
 *
 * @example
 * const lines = await Lines.create(device, { target: { colorFormat: format } });
 * lines.set([{ points: [[0, 0], [100, 40], [200, 0]], width: 6, color: '#f80' }]);
 * lines.draw(pass, view);
 */
export class Lines {
  readonly #resources: Resources;
  readonly #pipeline: GPURenderPipeline;
  readonly #bindings: BindingsOf<typeof group>;
  readonly #indices: GPUBuffer;
  readonly #ownSegments: GrowingBuffer;
  readonly #ownBatch: GPUBuffer;
  #source: SegmentSource | undefined;

  static async create(device: GPUDevice, options: LinesOptions): Promise<Lines> {
    const target = checkTarget(checkFields('options', options, LINES_FIELDS).target);
    const blend = checkChoice('blend', options.blend ?? 'over', ['over', 'add', 'layer'] as const);
    const vertexConstants = {
      ...targetEncoding(target),
      WORLD_WIDTHS: Number(checkChoice('widthUnits', options.widthUnits ?? 'pixels', ['pixels', 'world']) === 'world'),
    };
    const fragmentConstants = { ADDITIVE: Number(blend === 'add'), KEEPS_NEARNESS: Number(blend === 'layer') };
    return buildPart(device, 'Lines', async (resources) => {
      const pipeline = await drawPipeline(device, target, {
        module: device.createShaderModule(shader),
        vertex: 'stretchQuad',
        fragment: 'shadeLine',
        groups: [VIEW_GROUP, group],
        blend: BLENDS[blend],
        vertexConstants,
        fragmentConstants,
      });
      return new Lines(resources, pipeline);
    });
  }

  private constructor(resources: Resources, pipeline: GPURenderPipeline) {
    const { STORAGE, INDIRECT, COPY_DST } = GPUBufferUsage;
    this.#resources = resources;
    this.#pipeline = pipeline;
    this.#bindings = new Bindings(resources.device, group, 'draw');
    this.#indices = quadIndexBuffer(resources, SEGMENTS_PER_INSTANCE);
    this.#ownSegments = new GrowingBuffer(resources, 'segments', 'storage', 256 * SEGMENT.size);
    this.#ownBatch = resources.buffer('batch', SEGMENT_BATCH.size, STORAGE | INDIRECT | COPY_DST);
  }

  /** @internal Another of the same style, which needs no compiling. */
  fork(): Lines {
    return new Lines(new Resources(this.#resources.device, 'Lines'), this.#pipeline);
  }

  /** Replaces what is drawn with polylines. */
  set(lines: readonly Polyline[]): void {
    this.#resources.checkAlive();
    const { bytes, count, origin } = packPolylines(lines);
    this.#ownSegments.write(bytes);
    this.setSegments({ segmentBuffer: this.#ownSegments.buffer, count, origin });
  }

  /** Draws from a GPU buffer from now on, such as that of a `Bolts`. Segments in a row that share a point are joined. */
  setSegments(source: SegmentSource | CountedSegments): void {
    this.#resources.checkAlive();
    const { segmentBuffer } = checkObject('source', source);
    if (!(segmentBuffer?.usage & GPUBufferUsage.STORAGE))
      throw invalidArgument('segmentBuffer', segmentBuffer, 'a GPUBuffer with STORAGE usage');
    if ('batchBuffer' in source) {
      if (!(source.batchBuffer?.usage & GPUBufferUsage.INDIRECT))
        throw invalidArgument('batchBuffer', source.batchBuffer, 'a GPUBuffer with STORAGE and INDIRECT usage');
      this.#source = source;
      return;
    }
    checkFields('source', source, { segmentBuffer: 'other', count: 'number', origin: 'other' });
    const count = checkInteger('count', source.count, 0, Math.floor(segmentBuffer.size / SEGMENT.size));
    const batch = {
      indexCount: 6 * SEGMENTS_PER_INSTANCE,
      instanceCount: Math.ceil(count / SEGMENTS_PER_INSTANCE),
      firstIndex: 0,
      baseVertex: 0,
      firstInstance: 0,
      segmentCount: count,
      origin: checkCell('origin', source.origin ?? [0, 0, 0], -MAX_POSITION, MAX_POSITION),
    };
    this.#resources.device.queue.writeBuffer(this.#ownBatch, 0, SEGMENT_BATCH.pack(batch));
    this.#source = count > 0 ? { segmentBuffer, batchBuffer: this.#ownBatch } : undefined;
  }

  draw(pass: GPURenderPassEncoder, view: View): void {
    this.#resources.checkAlive();
    checkPass(pass);
    checkView(view);
    if (!this.#source) return;
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, view.bindGroup);
    this.#bindings.set(pass, { segments: this.#source.segmentBuffer, batch: this.#source.batchBuffer });
    pass.setIndexBuffer(this.#indices, 'uint16');
    pass.drawIndexedIndirect(this.#source.batchBuffer, 0);
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

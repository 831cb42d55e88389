import shader, { BOLT, BOLT_LIST, group } from '../../wgsl/bolts/subdivide.wgsl';
import { SEGMENT, SEGMENT_BATCH } from '../../wgsl/gpu/segments.wgsl';
import { checkInteger } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import { fromHalf } from '../core/half.js';
import { cellAmid, subtract, type Vec3 } from '../core/vector.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { checkEncoding } from '../gpu/call-checks.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline } from '../gpu/pipelines.js';
import { readBuffer } from '../gpu/read-back.js';
import { buildCompatiblePart, type Resources } from '../gpu/resources.js';
import type { SegmentSource } from '../gpu/segments.js';
import { readStruct } from '../gpu/struct.js';
import { MAX_SEGMENTS, resolveBolts, strandSegments, treeTotals, type Bolt, type ResolvedBolt } from './bolt.js';
import type { BoltSegment } from './cpu.js';

export const PIECE_LEVELS = 5;

export interface BoltsOptions {
  /** Room for this many segments, of 48 bytes each. Default 131,072. */
  readonly maxSegments?: number;
}

/** Lightning bolts, subdivided on the GPU into a segment buffer that `Lines` draws. */
export class Bolts implements SegmentSource {
  readonly maxSegments: number;
  readonly segmentBuffer: GPUBuffer;
  readonly batchBuffer: GPUBuffer;
  readonly #resources: Resources;
  readonly #pipeline: GPUComputePipeline;
  readonly #bindings: BindingsOf<typeof group>;
  readonly #list: GPUBuffer;
  readonly #records: GrowingBuffer;
  #bolts: readonly ResolvedBolt[] = [];
  #encoded: readonly ResolvedBolt[] = [];
  #pieceCount = 0;
  #needsUpload = false;
  #needsDispatch = false;

  static async create(device: GPUDevice, options: BoltsOptions = {}): Promise<Bolts> {
    const maxSegments = checkInteger(
      'maxSegments',
      checkFields('options', options, { maxSegments: 'number' }).maxSegments ?? 1 << 17,
      1,
      MAX_SEGMENTS,
    );
    return buildCompatiblePart(device, 'Bolts', async (resources) => {
      const module = device.createShaderModule(shader);
      const pipeline = await computePipeline(device, { module, entryPoint: 'subdivide' }, [group]);
      return resources.watchMemory(() => new Bolts(resources, pipeline, maxSegments));
    });
  }

  /** @internal */
  constructor(resources: Resources, pipeline: GPUComputePipeline, maxSegments: number) {
    const { STORAGE, COPY_SRC, INDIRECT, VERTEX } = GPUBufferUsage;
    this.maxSegments = maxSegments;
    this.#resources = resources;
    this.#pipeline = pipeline;
    this.#bindings = new Bindings(resources.device, group, 'compute');
    this.segmentBuffer = resources.buffer(
      `${maxSegments} segments`,
      maxSegments * SEGMENT.size,
      STORAGE | COPY_SRC | VERTEX,
    );
    this.batchBuffer = resources.buffer('batch', SEGMENT_BATCH.size, STORAGE | COPY_SRC | INDIRECT);
    this.#list = resources.uniform('list', BOLT_LIST.size);
    this.#records = new GrowingBuffer(resources, 'bolts', 'storage', 64 * BOLT.size);
  }

  /** The number of segments that the bolts last set have. */
  get segmentCount(): number {
    return this.#bolts.reduce((sum, bolt) => sum + bolt.segmentCount, 0);
  }

  /** Replaces all bolts. */
  set(bolts: readonly Bolt[]): void {
    this.#resources.checkAlive();
    const resolved = resolveBolts(bolts, this.maxSegments);
    if (resolved.length === 0 && this.#bolts.length === 0) return;
    checkInteger(
      'bolts.length',
      resolved.length,
      0,
      Math.floor(this.#resources.device.limits.maxStorageBufferBindingSize / BOLT.size),
    );
    this.#bolts = resolved;
    this.#needsUpload = this.#needsDispatch = true;
  }

  /** Records the subdivision, if the bolts were set since the last call. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    if (!this.#needsDispatch) return;
    if (this.#needsUpload) this.#upload();
    const pass = encoder.beginComputePass(timedPass('bolts', timer));
    pass.setPipeline(this.#pipeline);
    this.#bindings.set(pass, {
      list: this.#list,
      bolts: this.#records.buffer,
      segments: this.segmentBuffer,
      batch: this.batchBuffer,
    });
    pass.dispatchWorkgroups(Math.max(1, Math.ceil(this.#pieceCount / 64)));
    pass.end();
    this.#encoded = this.#bolts;
    this.#needsUpload = this.#needsDispatch = false;
  }

  /** Makes the next `encode` subdivide again, for when an encoder was never submitted. */
  invalidate(): void {
    this.#needsDispatch = true;
  }

  /** The submitted segments, bolt by bolt: the trunk first and in order, then each branch. 2D bolts have z = 0. */
  async read(): Promise<BoltSegment[]> {
    this.#resources.checkAlive();
    const { device } = this.#resources;
    const counts = this.#encoded.map((bolt) => bolt.segmentCount);
    const size =
      Math.max(
        1,
        counts.reduce((sum, count) => sum + count, 0),
      ) * SEGMENT.size;
    const [header, bytes] = await Promise.all([
      readBuffer(device, this.batchBuffer),
      readBuffer(device, this.segmentBuffer, size),
    ]);
    const { segmentCount, origin } = readStruct(SEGMENT_BATCH, new DataView(header), 0);
    const view = new DataView(bytes);
    const colorOf = (words: ArrayLike<number>): Vec3 =>
      [words[0] & 0xffff, words[0] >>> 16, words[1] & 0xffff].map(fromHalf);
    const pointOf = (local: ArrayLike<number>): Vec3 => [
      local[0] + origin[0],
      local[1] + origin[1],
      local[2] + origin[2],
    ];
    let [bolt, nextBolt] = [-1, 0];
    return Array.from({ length: Math.min(segmentCount, size / SEGMENT.size) }, (_, index) => {
      if (index === nextBolt) nextBolt += counts[++bolt];
      const { start, end, startWidth, endWidth, startColor, endColor } = readStruct(
        SEGMENT,
        view,
        index * SEGMENT.size,
      );
      return {
        from: pointOf(start),
        to: pointOf(end),
        fromWidth: startWidth,
        toWidth: endWidth,
        fromColor: colorOf(startColor),
        toColor: colorOf(endColor),
        bolt,
      };
    });
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  #upload(): void {
    const bolts = this.#bolts;
    // On a coarse grid, so that a bolt's rounding seldom depends on the others in its batch.
    const origin = cellAmid(bolts.map((bolt) => bolt.to)).map((value) => 1024 * Math.round(value / 1024));
    const bytes = new DataView(new ArrayBuffer(bolts.length * BOLT.size));
    let [firstPiece, firstSegment] = [0, 0];
    bolts.forEach((bolt, index) => {
      const pieces = treeTotals(bolt.forks, (rank) => strandSegments(bolt.depth, rank + PIECE_LEVELS));
      BOLT.write(bytes, index * BOLT.size, {
        start: subtract(bolt.from, origin),
        key: bolt.key,
        end: subtract(bolt.to, origin),
        depth: bolt.depth,
        u: bolt.u,
        displacement: bolt.displacement,
        v: bolt.v,
        width: bolt.width,
        color: bolt.color,
        branchIntensity: bolt.branchIntensity,
        firstPiece,
        firstSegment,
        forks: bolt.forks.reduceRight((bits, count) => (bits << 4) | count),
        phase: bolt.phase,
        treePieces: pieces.slice(1),
        treeSegments: treeTotals(bolt.forks, (rank) => strandSegments(bolt.depth, rank)).slice(1),
        growth: bolt.growth,
        fadeIn: bolt.fadeIn,
      });
      firstPiece += pieces[0];
      firstSegment += bolt.segmentCount;
    });
    this.#pieceCount = firstPiece;
    this.#records.write(bytes.buffer);
    const list = { boltCount: bolts.length, pieceCount: firstPiece, segmentCount: firstSegment, origin };
    this.#resources.device.queue.writeBuffer(this.#list, 0, BOLT_LIST.pack(list));
  }
}

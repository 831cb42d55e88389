// The segment buffer that bolts write and lines draw.

/** An instance costs as much as dozens of quads on some adapters, so each draws a run of them. */
export const SEGMENTS_PER_INSTANCE = 128;

/** Segments on the GPU, with a `SegmentBatch` that says how many there are. */
export interface SegmentSource {
  readonly segmentBuffer: GPUBuffer;
  /** Needs `INDIRECT` and `STORAGE` usage. */
  readonly batchBuffer: GPUBuffer;
}

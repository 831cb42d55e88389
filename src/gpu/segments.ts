// The segment buffer that bolts write and lines draw. Twin of wgsl/gpu/segments.wgsl.
import type { Vec3 } from '../core/vector.js';
import { defineStruct, type StructValues } from './struct.js';

export const SEGMENT = /* @__PURE__ */ defineStruct('Segment', {
  start: 'vec3f',
  startWidth: 'f32',
  end: 'vec3f',
  endWidth: 'f32',
  startColor: 'vec2u',
  endColor: 'vec2u',
});

const BATCH_FIELDS = {
  indexCount: 'u32',
  instanceCount: 'u32',
  firstIndex: 'u32',
  baseVertex: 'u32',
  firstInstance: 'u32',
  segmentCount: 'u32',
  origin: 'vec3i',
} as const;
export const SEGMENT_BATCH = /* @__PURE__ */ defineStruct('SegmentBatch', BATCH_FIELDS);

/** An instance costs as much as dozens of quads on some adapters, so each draws a run of them. */
export const SEGMENTS_PER_INSTANCE = 128;

/** Segments on the GPU, with a `SegmentBatch` that says how many there are. */
export interface SegmentSource {
  readonly segmentBuffer: GPUBuffer;
  /** Needs `INDIRECT` and `STORAGE` usage. */
  readonly batchBuffer: GPUBuffer;
}

export function segmentBatch(segmentCount: number, origin: Vec3): StructValues<typeof BATCH_FIELDS> {
  const instanceCount = Math.ceil(segmentCount / SEGMENTS_PER_INSTANCE);
  return {
    indexCount: 6 * SEGMENTS_PER_INSTANCE,
    instanceCount,
    firstIndex: 0,
    baseVertex: 0,
    firstInstance: 0,
    segmentCount,
    origin,
  };
}

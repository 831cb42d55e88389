// The segment buffer that bolts write and lines draw.

struct Segment {
  start: vec3f,
  startWidth: f32,
  end: vec3f,
  endWidth: f32,
  // Linear red, green, blue and alpha as half floats, not premultiplied.
  startColor: vec2u,
  endColor: vec2u,
}

// Begins with the arguments of drawIndexedIndirect.
struct SegmentBatch {
  indexCount: u32,
  instanceCount: u32,
  firstIndex: u32,
  baseVertex: u32,
  firstInstance: u32,
  segmentCount: u32,
  // Positions are relative to this.
  origin: vec3i,
}

const SEGMENTS_PER_INSTANCE = 128u;

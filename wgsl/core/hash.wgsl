// The hash shared by every part. Twin of src/core/hash.ts, bit for bit.

fn hash(value: u32) -> u32 {
  var bits = (value ^ (value >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  return bits ^ (bits >> 16u);
}

fn hashPair(key: u32, index: u32) -> u32 {
  return hash(key + (index + 1u) * 0x9e3779b9u);
}

fn hashToUnit(bits: u32) -> f32 {
  return f32(bits >> 8u) / 16777216.0;
}

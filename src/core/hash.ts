// The hash shared by every part. Twin of wgsl/core/hash.wgsl, bit for bit.

/** Scrambles 32 bits: two multiply-xorshift rounds with Chris Wellons's "lowbias32" constants. */
export function hash(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Derives an independent key from a key and an index. */
export function hashPair(key: number, index: number): number {
  return hash((key + Math.imul(index + 1, 0x9e3779b9)) >>> 0);
}

/** A hash as a number in [0, 1), using only the 24 bits that an f32 holds exactly. */
export function hashToUnit(bits: number): number {
  return (bits >>> 8) / 16777216;
}

/** A repeatable stream of numbers in [0, 1). */
export function randomStream(seed: number): () => number {
  const key = hash(seed);
  let index = 0;
  return () => hashToUnit(hashPair(key, index++));
}

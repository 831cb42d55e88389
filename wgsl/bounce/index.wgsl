// The index of a BouncedLight: a header, a table with an entry for each brick of 8³ cells, and records of 256 words.

const BOUNCE_TABLE = 8u;
const BOUNCE_RECORD_WORDS = 256u;
// A record starts with a bit for each face of each cell, 16 to a word, above which is the number of faces before them.
// Then come a bit for each cell that does anything to a ray, the brick's first face, and a probe for each eighth of it.
const BOUNCE_MATTER = 192u;
const BOUNCE_FIRST_FACE = 208u;
const BOUNCE_PROBES = 209u;
const BOUNCE_NO_FACE = 0xffffffffu;
// Of the index and of the light, in texels.
const BOUNCE_TEXTURE_WIDTH = 1024u;
// Encodes over which a face's first light fades in.
const BOUNCE_FADE = 12u;

// Here and below a cell is counted from the window's origin, and `bricks` is the window's size.
fn bounceEntryAt(bricks: vec3i, cell: vec3i) -> u32 {
  let brick = cell >> vec3u(3u);
  return BOUNCE_TABLE + u32(brick.x + bricks.x * (brick.z + bricks.z * brick.y));
}

fn bounceHolds(bricks: vec3i, cell: vec3i) -> bool {
  return all(vec3u(cell) < vec3u(bricks << vec3u(3u)));
}

// An entry's low byte has a bit for each eighth of the brick that holds matter, and above it is its record, or 0.
fn bounceRecordOf(entry: u32) -> u32 {
  return entry & ~255u;
}

fn bounceEighthOf(cell: vec3i) -> u32 {
  return u32(dot((cell >> vec3u(2u)) & vec3i(1), vec3i(1, 4, 2)));
}

fn bounceBitOf(cell: vec3i) -> u32 {
  return u32(dot(cell & vec3i(7), vec3i(1, 64, 8)));
}

// `bit` is 512 × the face + the cell's bit, and `word` is the record's word `bit / 16`.
fn bounceFaceIn(word: u32, bit: u32, firstFace: u32) -> u32 {
  let own = 1u << (bit & 15u);
  return select(BOUNCE_NO_FACE, firstFace + (word >> 16u) + countOneBits(word & (own - 1u)), (word & own) != 0u);
}

// Nine bits for each of red, green and blue, and five for their exponent.
fn bounceUnpack(word: u32) -> vec3f {
  return vec3f((vec3u(word) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * bitcast<f32>(((word >> 27u) + 99u) << 23u);
}

fn bouncePack(color: vec3f) -> u32 {
  let held = clamp(color, vec3f(), vec3f(4080.0));
  // The small factor keeps the largest from rounding up to 512.
  let exponent = max(bitcast<u32>(max(held.r, max(held.g, held.b)) * 1.002) >> 23u, 107u) - 107u;
  return dot(vec3u(held * bitcast<f32>((155u - exponent) << 23u) + 0.5), vec3u(1u, 512u, 262144u)) | (exponent << 27u);
}

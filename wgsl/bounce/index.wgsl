// The index of a BouncedLight, in words:
//
//   0-3        the window's origin, and the count of encodes
//   4-6        the window's size in bricks of 8³ cells
//   8-11       as floats, the ball in which its light is shown: the centre from the window's origin, and the radius
//   from 12    for each brick, where its record starts, or 0
//
// A record:
//
//   0-191      bits 0-15: whether each of 16 cells has a face on one side; 16-31: the number of faces before those
//   192        the brick's first face
//   193-200    a probe for each eighth, or 0. Bits 0-8: its cell's bit; 9: set; 16-31: its first face within the brick

const BOUNCE_REACH = 8u;
const BOUNCE_TABLE = 12u;
const BOUNCE_RECORD_WORDS = 204u;
const BOUNCE_FIRST_FACE = 192u;
const BOUNCE_PROBES = 193u;
// A probe serves the 8³ cells from this many before its eighth. Each of its sides holds three words of their bits.
const BOUNCE_PROBE_MARGIN = 2;
const BOUNCE_SIGHT_WORDS = 3u;
const BOUNCE_NO_FACE = 0xffffffffu;
// Of the index and of the light, in texels.
const BOUNCE_TEXTURE_WIDTH = 1024u;
// A face's texels of the light, in order: see `FaceLight` for `shown`, `quarters`, `softQuarters` and `sharpLamps`.
const BOUNCE_FACE_TEXELS = 4u;
const BOUNCE_QUARTERS = 1u;
const BOUNCE_SOFT_QUARTERS = 2u;
const BOUNCE_SHARP_LAMPS = 3u;
// Encodes over which a face's light fades in, or into a new one.
const BOUNCE_FADE = 12u;
// In cells: how far within the ball's rim the light begins to fade out.
const BOUNCE_RIM = 24.0;

// Here and below a cell is counted from the window's origin, and `bricks` is the window's size.
fn bounceEntryAt(bricks: vec3i, cell: vec3i) -> u32 {
  let brick = cell >> vec3u(3u);
  return BOUNCE_TABLE + u32(brick.x + bricks.x * (brick.z + bricks.z * brick.y));
}

fn bounceHolds(bricks: vec3i, cell: vec3i) -> bool {
  return all(vec3u(cell) < vec3u(bricks << vec3u(3u)));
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

// RGB9E5, but with an exponent's bias of 19 for the usual 15, which trades brightness for the dark of a far corner.
//
//   bits 0-8, 9-17, 18-26   red, green and blue
//   bits 27-31              the exponent: a value is its 9 bits × 2^(exponent − 28)
fn bounceUnpack(word: u32) -> vec3f {
  return vec3f((vec3u(word) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * bitcast<f32>(((word >> 27u) + 99u) << 23u);
}

fn bouncePack(color: vec3f) -> u32 {
  let held = clamp(color, vec3f(), vec3f(4080.0));
  // The small factor keeps the largest from rounding up to 512.
  let exponent = max(bitcast<u32>(max(held.r, max(held.g, held.b)) * 1.002) >> 23u, 107u) - 107u;
  return dot(vec3u(held * bitcast<f32>((155u - exponent) << 23u) + 0.5), vec3u(1u, 512u, 262144u)) | (exponent << 27u);
}

// A lamp that is small enough to be traced for each pixel takes two words: where it is, or 0 for none, and its radiance.
//
//   bits 0-17    the low 6 bits of its cell's x, y and z
//   bits 18-29   for a bulb, its middle in 16ths of the cell along each axis; for a cube, a bit for each face that shines
//   bit 30       IS_BULB
//   bit 31       IS_CUBE

const IS_BULB = 0x40000000u;
const IS_CUBE = 0x80000000u;
// A lamp that does not fill its cell shines from a cube of this side, with all its power.
const BULB_SIDE = 0.375;
// In cells: between these distances a lamp's light passes from the pixels back to the faces.
const SHARP_NEAR = 12.0;
const SHARP_FAR = 16.0;

struct SmallLamp {
  low: vec3f,
  high: vec3f,
  sides: u32,
}

// Measured from a cell of the world that is less than 32 away.
fn smallLampFrom(cell: vec3i, word: u32) -> SmallLamp {
  let lowBits = vec3i((vec3u(word) >> vec3u(0u, 6u, 12u)) & vec3u(63u));
  let corner = vec3f(((lowBits - cell + 32) & vec3i(63)) - 32);
  if word >= IS_CUBE {
    return SmallLamp(corner, corner + 1.0, (word >> 18u) & 63u);
  }
  let middle = corner + vec3f((vec3u(word) >> vec3u(18u, 22u, 26u)) & vec3u(15u)) / 16.0;
  return SmallLamp(middle - 0.5 * BULB_SIDE, middle + 0.5 * BULB_SIDE, 63u);
}

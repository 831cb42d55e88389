// A light texel: sky << 12 | r << 8 | g << 4 | b, then a bit per closed face (-x +x -y +y -z +z), then a solid bit.

const FLOOD_CLOSED_SHIFT = 16u;
const FLOOD_SOLID = 1u << 22u;
const FLOOD_OPEN_SKY = 0xf000u;

// Sky, red, green and blue, each from 0 to 15.
fn floodLevels(texel: u32) -> vec4u {
  return (vec4u(texel) >> vec4u(12u, 8u, 4u, 0u)) & vec4u(15u);
}

// Turns block ids into bit planes, and seeds the sun and the lamps.

const TRAIT_OPEN = 1u;
const TRAIT_SPECIAL = 2u;

@group(2) @binding(0) var blockIds: texture_3d<u32>;
@group(2) @binding(1) var sunHeights: texture_2d<i32>;
// By id. x: traits, lamp levels from bit 4, and texel flags. y: the four costs.
@group(2) @binding(2) var<storage, read> blockLights: array<vec2u>;

@compute @workgroup_size(64)
fn packBrick(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let column = columnOf(group, lane);
  let word = wordOf(group, lane);

  var open = 0u;
  var special = 0u;
  for (var cell = column.first; cell < column.end; cell++) {
    let traits = blockLights[textureLoad(blockIds, columnTexel(column, cell), 0).x].x;
    open |= (traits & TRAIT_OPEN) << u32(cell);
    special |= ((traits & TRAIT_SPECIAL) >> 1u) << u32(cell);
  }

  // The height is clamped first, so that a bottomless column cannot overflow.
  let baseY = window.origin.y + column.base.y;
  let sunHeight = clamp(textureLoad(sunHeights, columnTexel(column, 0).xy, 0).x, baseY, baseY + 32) - baseY;
  let sunlit = bitsFrom(max(sunHeight, column.first)) & ~bitsFrom(column.end);
  reachedOut[planeStart(15u) + word] = vec4u(sunlit, 0u, 0u, 0u);

  var packed = WordMasks(open, 1u << 15u, 0u, ~open);
  var barrier = WordBarriers();
  for (; special != 0u; special &= special - 1u) {
    let cell = firstTrailingBit(special);
    let block = blockLights[textureLoad(blockIds, columnTexel(column, i32(cell)), 0).x];
    var emission = floodLevels((block.x >> 4u) & 0xfffu);
    while any(emission != vec4u()) {
      let brightest = max(emission.y, max(emission.z, emission.w));
      let channels = emission == vec4u(brightest);
      packed.sourceLevels = addSources(word, packed.sourceLevels, brightest, vec4u(channels) << vec4u(cell));
      emission = select(emission, vec4u(), channels);
    }
    if HAS_BARRIERS {
      for (var face = 0u; face < 6u; face++) {
        barrier.closed[face] |= ((block.x >> (FLOOD_CLOSED_SHIFT + face)) & 1u) << cell;
      }
      if (block.x & (TRAIT_OPEN | FLOOD_SOLID)) == 0u {
        let costs = floodLevels(block.y);
        for (var bit = 0u; bit < 4u; bit++) {
          barrier.costPlanes[bit] |= ((costs >> vec4u(bit)) & vec4u(1u)) << vec4u(cell);
          packed.costs |= 1u << costs[bit];
        }
        packed.solid &= ~(1u << cell);
      }
    }
  }
  masks[word] = packed;
  if HAS_BARRIERS {
    barriers[word] = barrier;
  } else {
    barriers[word].closed = barrier.closed;
  }
}

// Reads a BouncedLight from any shader. Pass its `indexTexture` as `index` and its `lightTexture` as `light`.
// A face blends only with its neighbours in the same plane, and a point in the air only with probes that it can see.

import package::bounce::index::{BOUNCE_FACE_TEXELS, BOUNCE_FADE, BOUNCE_FIRST_FACE, BOUNCE_NO_FACE, BOUNCE_PROBE_MARGIN, BOUNCE_PROBES, BOUNCE_QUARTERS, BOUNCE_REACH, BOUNCE_RIM, BOUNCE_SIGHT_WORDS, BOUNCE_TEXTURE_WIDTH, bounceBitOf, bounceEighthOf, bounceEntryAt, bounceFaceIn, bounceHolds, bounceUnpack};

// What a white matt surface shows is `sky` × the sky's colour + `sun` × the sun's + `lamps`.
struct BounceSample {
  // Direct and bounced.
  sky: vec3f,
  // Bounced only: a face is too coarse for the sun's own shadows.
  sun: vec3f,
  // Direct and bounced.
  lamps: vec3f,
  // From 0, where nothing is solved yet and the colours are black, to 1.
  known: f32,
}

struct BounceWindow {
  origin: vec3i,
  // Counts encodes, for fading in.
  tick: u32,
  bricks: vec3i,
}

fn bounceTexel(texture: texture_2d<u32>, at: u32) -> vec4u {
  return textureLoad(texture, vec2u(at % BOUNCE_TEXTURE_WIDTH, at / BOUNCE_TEXTURE_WIDTH), 0);
}

fn bounceWord(index: texture_2d<u32>, at: u32) -> u32 {
  let texel = bounceTexel(index, at >> 2u);
  let half = select(texel.xy, texel.zw, (at & 2u) != 0u);
  return select(half.x, half.y, (at & 1u) != 0u);
}

fn bounceWindow(index: texture_2d<u32>) -> BounceWindow {
  let first = bounceTexel(index, 0u);
  return BounceWindow(bitcast<vec3i>(first.xyz), first.w, vec3i(bounceTexel(index, 1u).xyz));
}

// From 1 down to 0 at the rim of the faces that are held. `point` is from the window's origin.
fn bounceWithinReach(index: texture_2d<u32>, point: vec3f) -> f32 {
  let ball = bitcast<vec4f>(bounceTexel(index, BOUNCE_REACH / 4u));
  return smoothstep(0.0, BOUNCE_RIM, ball.w - distance(point, ball.xyz));
}

fn bounceRecordAt(index: texture_2d<u32>, window: BounceWindow, cell: vec3i) -> u32 {
  return select(0u, bounceWord(index, bounceEntryAt(window.bricks, cell)), bounceHolds(window.bricks, cell));
}

struct BounceFace {
  number: u32,
  // The sky, the sun and the lamps, and then its stamp. Bits 0-7: 1 + half its depth; 8-31: the tick of its first light.
  light: vec4u,
  // The lamps' direct light on each quarter.
  quarters: vec4u,
  known: f32,
}

// `quarters` is the texel to read those from.
fn bounceFace(light: texture_2d<u32>, window: BounceWindow, face: u32, quarters: u32) -> BounceFace {
  let texel = select(bounceTexel(light, BOUNCE_FACE_TEXELS * face), vec4u(), face == BOUNCE_NO_FACE);
  let age = (window.tick - (texel.w >> 8u)) & 0xffffffu;
  let known = saturate(f32(age) / f32(BOUNCE_FADE)) * f32(texel.w != 0u);
  return BounceFace(face, texel, bounceTexel(light, BOUNCE_FACE_TEXELS * face + quarters), known);
}

fn bounceFaceAt(index: texture_2d<u32>, light: texture_2d<u32>, window: BounceWindow, cell: vec3i, side: u32, quarters: u32) -> BounceFace {
  let record = bounceRecordAt(index, window, cell);
  let bit = 512u * side + bounceBitOf(cell);
  let word = select(bounceWord(index, record + (bit >> 4u)), 0u, record == 0u);
  return bounceFace(light, window, bounceFaceIn(word, bit, bounceWord(index, record + BOUNCE_FIRST_FACE)), quarters);
}

fn bounceColors(face: BounceFace) -> mat3x3f {
  return mat3x3f(bounceUnpack(face.light.x), bounceUnpack(face.light.y), bounceUnpack(face.light.z));
}

struct BounceBlend {
  sample: BounceSample,
  // The faces of the four nearest quarters, and their shares of the lamps' direct light.
  faces: vec4u,
  shares: vec4f,
}

fn bounceBlend(index: texture_2d<u32>, light: texture_2d<u32>, cell: vec3i, offset: vec3f, side: u32, quarters: u32) -> BounceBlend {
  let window = bounceWindow(index);
  let normal = vec3i(vec3u(0u, 1u, 2u) == vec3u(side >> 1u));
  let along = vec2f(dot(offset, vec3f(normal.zxy)), dot(offset, vec3f(normal.yzx))) - 0.5;
  let steps = select(vec2i(-1), vec2i(1), along > vec2f());
  let own = cell - window.origin;
  let a = bounceFaceAt(index, light, window, own, side, quarters);
  let b = bounceFaceAt(index, light, window, own + normal.zxy * steps.x, side, quarters);
  let c = bounceFaceAt(index, light, window, own + normal.yzx * steps.y, side, quarters);
  let d = bounceFaceAt(index, light, window, own + normal.zxy * steps.x + normal.yzx * steps.y, side, quarters);
  let planes = vec4u(a.light.w, b.light.w, c.light.w, d.light.w) & vec4u(255u);
  var joins = (planes == planes.xxxx) & (planes != vec4u());
  joins.w &= joins.y | joins.z;
  let counts = vec4f(joins) * vec4f(a.known, b.known, c.known, d.known);

  let far = abs(along);
  let bilinear = vec4f(1.0 - far.x, far.x, 1.0 - far.x, far.x) * vec4f(1.0 - far.yy, far.yy);
  let weights = bilinear * counts;
  let total = max(dot(weights, vec4f(1.0)), 1e-9);
  let colors = (bounceColors(a) * weights.x + bounceColors(b) * weights.y + bounceColors(c) * weights.z + bounceColors(d) * weights.w) * (1.0 / total);

  // The four nearest quarters: this one, and the others of this face or the next faces' nearest.
  let isPast = far > vec2f(0.25);
  let quarter = dot(vec2u(along > vec2f()), vec2u(1u, 2u));
  let acrossU = select(a.quarters, b.quarters, isPast.x);
  let direct = mat4x3f(
    bounceUnpack(a.quarters[quarter]),
    bounceUnpack(acrossU[quarter ^ 1u]),
    bounceUnpack(select(a.quarters, c.quarters, isPast.y)[quarter ^ 2u]),
    bounceUnpack(select(acrossU, select(c.quarters, d.quarters, isPast.x), isPast.y)[quarter ^ 3u]));
  let other = 2.0 * abs(far - 0.25);
  let row = select(counts.xz, counts.yw, isPast.x);
  let shares = vec4f(1.0 - other.x, other.x, 1.0 - other.x, other.x) * vec4f(1.0 - other.yy, other.yy)
    * vec4f(counts.x, row.x, select(vec2f(counts.x, row.x), vec2f(counts.z, row.y), isPast.y));
  let perShare = 1.0 / max(dot(shares, vec4f(1.0)), 1e-9);
  let known = dot(weights, vec4f(1.0)) / max(dot(bilinear, vec4f(joins)), 1e-9) * bounceWithinReach(index, vec3f(own) + offset);
  let nearRow = vec2u(a.number, select(a.number, b.number, isPast.x));
  let farRow = vec2u(c.number, select(c.number, d.number, isPast.x));
  return BounceBlend(
    BounceSample(colors[0], colors[1], colors[2] + direct * shares * perShare, known),
    vec4u(nearRow, select(nearRow, farRow, isPast.y)),
    shares * perShare);
}

// Smooth light on a block. `cell` is the block's own, `offset` the point within that cell from 0 to 1, and `side` the
// face: 0 to 5 for -x +x -y +y -z +z.
fn bounceOnFace(index: texture_2d<u32>, light: texture_2d<u32>, cell: vec3i, offset: vec3f, side: u32) -> BounceSample {
  return bounceBlend(index, light, cell, offset, side, BOUNCE_QUARTERS).sample;
}

// `served` is a cell among the 8³ that the probe with this first face serves.
fn bounceSees(light: texture_2d<u32>, firstFace: u32, served: vec3i) -> bool {
  let bit = bounceBitOf(served);
  let word = bit >> 5u;
  let sights = bounceTexel(light, BOUNCE_FACE_TEXELS * (firstFace + word / BOUNCE_SIGHT_WORDS) + BOUNCE_QUARTERS);
  return ((sights[1u + word % BOUNCE_SIGHT_WORDS] >> (bit & 31u)) & 1u) != 0u;
}

// Light for a mesh or a particle that faces along `normal`, within some cells of any block. The point is
// `origin + position`: keep `position` small.
fn bounceInAir(index: texture_2d<u32>, light: texture_2d<u32>, origin: vec3i, position: vec3f, normal: vec3f) -> BounceSample {
  // Where the probes that a point sees have less weight than this, its light fades out.
  const LEAST_WEIGHT = 0.02;
  let window = bounceWindow(index);
  let cell = origin + vec3i(floor(position)) - window.origin;
  let first = (cell - BOUNCE_PROBE_MARGIN) & vec3i(-4);
  let far = (vec3f(cell - BOUNCE_PROBE_MARGIN - first) + fract(position)) / 4.0;
  var colors = mat3x3f();
  var total = 0.0;
  for (var corner = 0u; corner < 8u; corner++) {
    let isFar = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u();
    let eighth = first + 4 * vec3i(isFar);
    let record = bounceRecordAt(index, window, eighth);
    let probe = select(bounceWord(index, record + BOUNCE_PROBES + bounceEighthOf(eighth)), 0u, record == 0u);
    let firstFace = bounceWord(index, record + BOUNCE_FIRST_FACE) + (probe >> 16u);
    if probe != 0u && bounceSees(light, firstFace, cell - eighth + BOUNCE_PROBE_MARGIN) {
      let shares = select(1.0 - far, far, isFar);
      for (var axis = 0u; axis < 3u; axis++) {
        let face = bounceFace(light, window, firstFace + 2u * axis + u32(normal[axis] > 0.0), BOUNCE_QUARTERS);
        let weight = (shares.x * shares.y * shares.z + 0.01) * normal[axis] * normal[axis] * face.known;
        colors += (bounceColors(face) + mat3x3f(vec3f(), vec3f(), bounceUnpack(face.quarters.x))) * weight;
        total += weight;
      }
    }
  }
  colors *= 1.0 / max(total, 1e-9);
  let known = saturate(total / LEAST_WEIGHT) * bounceWithinReach(index, vec3f(cell) + fract(position));
  return BounceSample(colors[0], colors[1], colors[2], known);
}

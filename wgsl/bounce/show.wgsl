// From what is solved to what shaders sample.

import package::bounce::field::{colorsOf, Face, faceAt, FaceLight, faces, field, IS_GATHERED, isProbe, jobAt, lightOut, step, work};
import package::bounce::index::{BOUNCE_FACE_TEXELS, BOUNCE_FADE, BOUNCE_NO_FACE, BOUNCE_QUARTERS, BOUNCE_SHARP_LAMPS, BOUNCE_SOFT_QUARTERS, BOUNCE_TEXTURE_WIDTH, bouncePack, bounceUnpack};
import package::bounce::rays::faceBeside;

// The blur reaches this many faces each way. Its weights fall by these powers of two with the square of the distance: the
// sky's shadows must stay sharper than what has bounced, where a bright spot makes noise.
const BLUR_REACH = 2;
const SKY_BLUR_FALLOFF = 1.6;
const SUN_BLUR_FALLOFF = 0.7;
const LAMP_BLUR_FALLOFF = 0.45;
// A step's `seed` for `blur`: first light is shown at once, and does not fade in.
const AT_ONCE = 1u;

fn storeTexel(at: u32, texel: u32, words: array<u32, 4>) {
  let place = BOUNCE_FACE_TEXELS * at + texel;
  textureStore(lightOut, vec2u(place % BOUNCE_TEXTURE_WIDTH, place / BOUNCE_TEXTURE_WIDTH), vec4u(words[0], words[1], words[2], words[3]));
}

fn show(at: u32) {
  var shown = faces[at].shown;
  shown[2] = bouncePack(bounceUnpack(shown[2]) + bounceUnpack(faces[at].movingShown));
  storeTexel(at, 0u, shown);
}

fn showLamps(at: u32) {
  storeTexel(at, BOUNCE_QUARTERS, faces[at].quarters);
  storeTexel(at, BOUNCE_SOFT_QUARTERS, faces[at].softQuarters);
  storeTexel(at, BOUNCE_SHARP_LAMPS, faces[at].sharpLamps);
}

// When a brick's faces change, each takes over the light that it had. `work` has pairs: where to, and where from.
@compute @workgroup_size(64)
fn moveFaces(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = jobAt(2u * thread.x).at;
    let before = work[step.first + 2u * thread.x + 1u];
    var light = FaceLight();
    if before != BOUNCE_NO_FACE {
      light = faces[before];
    }
    faces[at] = light;
    show(at);
    showLamps(at);
  }
}

fn neighbourOf(face: Face, u: i32, v: i32) -> u32 {
  let at = faceBeside(face, u, v);
  return select(BOUNCE_NO_FACE, at, at != BOUNCE_NO_FACE && (faces[at].marks & IS_GATHERED) != 0u);
}

// How many faces follow without a gap, up to BLUR_REACH. A blur stops at a wall, and so cannot leak.
fn runFrom(face: Face, start: vec2i, along: vec2i) -> i32 {
  var count = 0;
  while count < BLUR_REACH && neighbourOf(face, start.x + along.x * (count + 1), start.y + along.y * (count + 1)) != BOUNCE_NO_FACE {
    count++;
  }
  return count;
}

fn unblurredAt(at: u32, isMoving: bool) -> mat3x3f {
  if isMoving {
    return mat3x3f(vec3f(), vec3f(), bounceUnpack(faces[at].movingBounced));
  }
  return colorsOf(faces[at].bounced) + mat3x3f(bounceUnpack(faces[at].direct[0]), vec3f(), vec3f());
}

// The moving lights' light if `isMoving`, and else all the rest.
fn blurredAt(at: u32, isMoving: bool) -> mat3x3f {
  let face = faceAt(at);
  var light = unblurredAt(at, isMoving);
  var total = vec3f(1.0);
  // Beside a wall it reaches only one face farther on the open side, or the dark of the corner would be washed out.
  let across = vec2i(runFrom(face, vec2i(), vec2i(-1, 0)), runFrom(face, vec2i(), vec2i(1, 0)));
  for (var u = -min(across.x, across.y + 1); u <= min(across.y, across.x + 1) && !isProbe(face); u++) {
    let along = vec2i(runFrom(face, vec2i(u, 0), vec2i(0, -1)), runFrom(face, vec2i(u, 0), vec2i(0, 1)));
    for (var v = -min(along.x, along.y + 1); v <= min(along.y, along.x + 1); v++) {
      let weights = exp2(-vec3f(SKY_BLUR_FALLOFF, SUN_BLUR_FALLOFF, LAMP_BLUR_FALLOFF) * f32(u * u + v * v)) * f32(u != 0 || v != 0);
      let other = unblurredAt(select(at, neighbourOf(face, u, v), u != 0 || v != 0), isMoving);
      light += mat3x3f(other[0] * weights.x, other[1] * weights.y, other[2] * weights.z);
      total += weights;
    }
  }
  return mat3x3f(light[0] / total.x, light[1] / total.y, light[2] / total.z);
}

// A face's first light is stamped, and fades in as it is sampled. Later light is left to `ease`.
@compute @workgroup_size(64)
fn blur(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let at = jobAt(thread.x).at;
  let light = blurredAt(at, false);
  let blurred = array(bouncePack(light[0]), bouncePack(light[1]), bouncePack(light[2]));
  faces[at].blurred = blurred;
  if faces[at].shown[3] == 0u && (faces[at].marks & IS_GATHERED) != 0u {
    let tick = field.tick - select(0u, BOUNCE_FADE, step.seed == AT_ONCE);
    faces[at].shown = array(blurred[0], blurred[1], blurred[2], (tick << 8u) | (1u + faceAt(at).depth / 2u));
    show(at);
  }
}

// A workgroup for each brick. `work` has its first face, their number, and the encodes that are left with this one.
@compute @workgroup_size(64)
fn ease(@builtin(workgroup_id) brick: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = step.first + 3u * brick.x;
  // Fast at first, so that a change shows at once. The last step is whole.
  let kept = 1.0 - 2.0 / f32(work[place + 2u] + 1u);
  for (var at = work[place] + local; at < work[place] + work[place + 1u]; at += 64u) {
    for (var source = 0u; source < 3u; source++) {
      let wanted = bounceUnpack(faces[at].blurred[source]);
      faces[at].shown[source] = bouncePack(wanted + (bounceUnpack(faces[at].shown[source]) - wanted) * kept);
    }
    show(at);
  }
}

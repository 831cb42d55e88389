// The lamps that bounced light has set apart on the faces around a point, each with a ray of its own.

import package::bounce::box_light::viewOfBox;
import package::bounce::index::{BOUNCE_FACE_TEXELS, BOUNCE_SHARP_LAMPS, bounceUnpack};
import package::bounce::sample::{BounceBlend, bounceTexel};
import package::bounce::small_lamp::smallLampFrom;
import package::gpu::view::view;
import package::grid::trace::{TRACE_DAPPLED, TRACE_FREE_ENDS, TRACE_FREE_START, TRACE_SOFT, traceLight, TraceOptions, TraceRay, traceWith};
import package::renderer::environment::{blockIds, bounceLight, bricks, optics, traceWindow};
import package::renderer::shading::model_boxes::{boxesNearLamp, visibilityPastModels};

// A step off the surface, and the gap between a ray's end and its lamp.
const LAMP_RAY_LIFT = 0.01;
// A block's shadow is soft on its lit side only, so one from a larger lamp would be too wide.
const MOST_PENUMBRA_RADIUS = 0.19;

// `cell` is the block's, and `offset` the point within it.
fn smallLampLight(word: u32, cell: vec3i, offset: vec3f, normal: vec3f) -> vec3f {
  let lamp = smallLampFrom(cell, word);
  let start = offset + normal * LAMP_RAY_LIFT;
  let box = viewOfBox(lamp.low - start, lamp.high - start, lamp.sides, normal);
  let formFactor = dot(box.factors, vec3f(1.0));
  if formFactor <= 0.0 {
    return vec3f();
  }
  // Among the middles of the faces that show, by their light. The ray ends where it enters the lamp.
  let toLamp = mix(box.first + 0.5 * box.size, box.planes, box.factors / formFactor);
  let entries = select(vec3f(), box.planes / toLamp, box.factors > vec3f());
  let entry = max(entries.x, max(entries.y, entries.z));
  let radius = 0.5 * (lamp.high.x - lamp.low.x);
  let ray = TraceRay(cell, start, toLamp, entry * (1.0 - LAMP_RAY_LIFT / max(length(toLamp), 2.0 * LAMP_RAY_LIFT)));
  let flags = TRACE_FREE_ENDS | TRACE_FREE_START | TRACE_SOFT | TRACE_DAPPLED;
  var visibility = traceLight(traceWith(bricks, blockIds, optics, traceWindow, ray, TraceOptions(flags, 0u, min(radius, MOST_PENUMBRA_RADIUS))));
  if any(visibility > vec3f()) {
    let position = vec3f(cell - view.origin) + start;
    visibility *= visibilityPastModels(position, toLamp, radius, boxesNearLamp(position + toLamp), false);
  }
  return visibility * formFactor;
}

// Each of the four faces adds its own two lamps by its share, so the sum is whole where their choices differ.
fn sharpLampsAt(blend: BounceBlend, cell: vec3i, offset: vec3f, normal: vec3f) -> vec3f {
  let a = bounceTexel(bounceLight, BOUNCE_FACE_TEXELS * blend.faces.x + BOUNCE_SHARP_LAMPS);
  let b = bounceTexel(bounceLight, BOUNCE_FACE_TEXELS * blend.faces.y + BOUNCE_SHARP_LAMPS);
  let c = bounceTexel(bounceLight, BOUNCE_FACE_TEXELS * blend.faces.z + BOUNCE_SHARP_LAMPS);
  let d = bounceTexel(bounceLight, BOUNCE_FACE_TEXELS * blend.faces.w + BOUNCE_SHARP_LAMPS);
  let counts = blend.shares > vec4f();
  var firsts = select(vec4u(), vec4u(a.x, b.x, c.x, d.x), counts);
  var seconds = select(vec4u(), vec4u(a.z, b.z, c.z, d.z), counts);
  var sum = vec3f();
  for (var round = 0u; round < 8u && any((firsts | seconds) != vec4u()); round++) {
    let largest = max(firsts, seconds);
    let word = max(max(largest.x, largest.y), max(largest.z, largest.w));
    let isFirst = firsts == vec4u(word);
    let isSecond = seconds == vec4u(word);
    let words = select(select(vec4u(), vec4u(a.w, b.w, c.w, d.w), isSecond), vec4u(a.y, b.y, c.y, d.y), isFirst);
    let radiance = mat4x3f(bounceUnpack(words.x), bounceUnpack(words.y), bounceUnpack(words.z), bounceUnpack(words.w)) * blend.shares;
    firsts = select(firsts, vec4u(), isFirst);
    seconds = select(seconds, vec4u(), isSecond);
    sum += radiance * smallLampLight(word, cell, offset, normal);
  }
  return sum;
}

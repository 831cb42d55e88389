// Lights the feet of standing sprites, a thread for each. They may lie outside the picture, so no tile's list is used.

import package::lights2d::casters::noCasters;
import package::lights2d::cell::{peakOf, unpackGlow};
import package::lights2d::feet_light::{FeetLight, LOBES};
import package::lights2d::scene::{areas, cellAt, inTiles, lamps, scene};
import package::lights2d::shadows::Casters;
import package::lights2d::shine::{areaShare, shine, withinOutline};
import package::lights2d::surface::{bouncedAt, surface};

struct Feet {
  // The owners of the occluders that it stands in, or zeros.
  underFeet: vec4u,
  point: vec2f,
  mask: u32,
}

const FLAT = vec3f(0.0, 0.0, 1.0);
const TURN = 6.2831853;

@group(1) @binding(0) var<uniform> feetCount: u32;
@group(1) @binding(1) var<storage, read> feet: array<Feet>;
@group(1) @binding(2) var<storage, read_write> feetLights: array<FeetLight>;

fn addToLobe(index: u32, lamp: u32, point: vec2f, light: vec3f) {
  let way = (lamps[lamp].centre - point) / lamps[lamp].height;
  let slant = vec2f(dot(way, scene.step), way.y * scene.step.x - way.x * scene.step.y);
  let lobe = &feetLights[index].lobes[u32((atan2(slant.y, slant.x + 1e-9) / TURN + 1.0) * f32(LOBES) + 0.5) % LOBES];
  (*lobe).light += light;
  (*lobe).weight += peakOf(light);
  (*lobe).slant += peakOf(light) * slant;
}

@compute @workgroup_size(64)
fn lightFeet(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= feetCount {
    return;
  }
  let own = feet[thread.x];
  feetLights[thread.x] = FeetLight();
  let word = cellAt(vec2i(floor(inTiles(own.point)))).y;
  var glow = vec4f(unpackGlow(word), f32(word != 0u));
  for (var lamp = 0u; lamp < scene.lampCount; lamp++) {
    if distance(own.point, lamps[lamp].centre) >= lamps[lamp].radius {
      continue;
    }
    if lamps[lamp].outline.y != 0u {
      glow += vec4f(lamps[lamp].color, 1.0) * withinOutline(lamps[lamp].outline, own.point);
    } else if (lamps[lamp].mask & own.mask) != 0u {
      var casters = noCasters();
      if lamps[lamp].softness > 0.0 {
        casters = Casters(scene.cellBox, vec4i(0, 0, scene.edgeSquares - 1));
      }
      addToLobe(thread.x, lamp, own.point, shine(lamp, casters, own.point, FLAT, own.underFeet));
    }
  }
  var ambient = scene.ambient;
  for (var area = 0u; area < scene.areaCount; area++) {
    ambient += areas[area].ambient * areaShare(areas[area], own.point);
  }
  if surface.bounceSide > 0.0 {
    let last = surface.bounceCorner + surface.bounceSide * (surface.bounceCells - 1.0);
    ambient = bouncedAt(clamp(own.point, surface.bounceCorner + surface.bounceSide, last), FLAT, ambient, glow.a, 0.0);
  }
  feetLights[thread.x].even = max(ambient + glow.rgb, vec3f());
}

// What reaches a block in every mode but `rays`.

import package::bounce::index::{BOUNCE_QUARTERS, BOUNCE_SOFT_QUARTERS};
import package::bounce::sample::{bounceBlend, bounceInAir, BounceSample};
import package::flood::sample::{floodBetween, floodFaceCorners, FloodSample};
import package::gpu::view::view;
import package::renderer::block_point::{alongQuad, BlockPoint, cellInFrontOf, faceOf, inFrontOf, normalOf, positionOf};
import package::renderer::environment::{bounceIndex, bounceLight, has, light, lightWindow, metered, SHARP_LAMPS_TERM};
import package::renderer::mesh_light::{floodOnMesh, MESH_LIFT};
import package::renderer::quads::{CELLS, faceNormal, isFacet, ONLY_CELLS, QUAD_CROSSED, QUAD_CUT};
import package::renderer::shading::reach::{Reach, reachOfFace};
import package::renderer::shading::sharp_lamps::sharpLampsAt;
import package::renderer::shading::terms::LAMP_LIGHT;

// The place in LIGHTING_MODES: 0 for face, 1 for vertex, 2 for flood and 4 for bounced.
override MODE = 2u;

// Of the faces -x, -y and -z, then +x, +y and +z. No two faces that meet are alike, so edges show.
const FACE_BRIGHTNESS = mat2x3f(0.42, 0.25, 0.6, 0.5, 1.0, 0.7);
// What a white top face shows in the face mode, whatever the exposure.
const FACE_WHITE = 0.8;
// In blocks: from glass or water into the cell beside it, wherever in its own cell the surface lies.
const AIR_LIFT = 0.55;
// A cut through the ground is lit as if it stood in the open.
const CUT_SAMPLE = FloodSample(vec4f(14.0, 0.0, 0.0, 0.0), 1.0);

// No lamp and no shadow counts.
fn faceReach(point: BlockPoint) -> Reach {
  let normal = normalOf(point);
  let brightness = dot(normal * normal, select(FACE_BRIGHTNESS[0], FACE_BRIGHTNESS[1], normal > vec3f()));
  return Reach(0.0, 0.0, vec3f(brightness * FACE_WHITE / (LAMP_LIGHT * metered.exposure)), 0.0, 0.0, BounceSample());
}

fn floodCornersAt(point: BlockPoint) -> array<FloodSample, 4> {
  return floodFaceCorners(light, lightWindow, cellInFrontOf(point), faceOf(point) >> 1u);
}

fn floodOnFace(point: BlockPoint, corners: array<FloodSample, 4>, along: vec2f) -> FloodSample {
  let sample = floodBetween(corners, along);
  let isCut = (point.bits & QUAD_CUT) != 0u;
  return FloodSample(select(sample.levels, CUT_SAMPLE.levels, isCut), select(sample.openness, CUT_SAMPLE.openness, isCut));
}

fn floodAt(point: BlockPoint) -> FloodSample {
  return floodOnFace(point, floodCornersAt(point), alongQuad(point, fract(inFrontOf(point))));
}

// What a mesh with light in its vertices shows: the corners of one block's face, blended across two triangles.
fn vertexReach(point: BlockPoint) -> Reach {
  let cell = floor(inFrontOf(point));
  let low = saturate(alongQuad(point, point.low - cell));
  let high = saturate(alongQuad(point, point.high - cell));
  let along = (alongQuad(point, inFrontOf(point) - cell) - low) / max(high - low, vec2f(1e-6));
  let isSecond = along.x + along.y > 1.0;
  let shares = select(along, 1.0 - along.yx, isSecond);
  let weights = vec3f(shares, 1.0 - shares.x - shares.y);
  let corners = floodCornersAt(point);
  let a = reachOfFace(floodOnFace(point, corners, vec2f(high.x, low.y)));
  let b = reachOfFace(floodOnFace(point, corners, vec2f(low.x, high.y)));
  let c = reachOfFace(floodOnFace(point, corners, select(low, high, isSecond)));
  return Reach(
    dot(vec3f(a.isOpen, b.isOpen, c.isOpen), weights),
    dot(vec3f(a.sky, b.sky, c.sky), weights),
    mat3x3f(a.lamps, b.lamps, c.lamps) * weights,
    dot(vec3f(a.movingShare, b.movingShare, c.movingShare), weights),
    1.0,
    BounceSample());
}

// How a point takes bounced light. A caller gives a constant, so that the code of the others is left out.
const WITH_SHARP_LAMPS = 0u;
const ON_FACES = 1u;
// For glass and water, which have no faces in it.
const FROM_AIR = 2u;

fn bouncedReach(point: BlockPoint, way: u32) -> Reach {
  var reach = reachOfFace(floodAt(point));
  reach.fill = 0.0;
  let normal = faceNormal(faceOf(point));
  if way == FROM_AIR {
    reach.bounced = bounceInAir(bounceIndex, bounceLight, view.origin, positionOf(point) + normal * AIR_LIFT, normal);
    return reach;
  }
  // A plant takes the light of the ground under it.
  let depth = select(point.local - normal / 512.0, floor(point.low) + vec3f(0.5, -1.0 / 512.0, 0.5), (point.bits & QUAD_CROSSED) != 0u);
  let within = select(inFrontOf(point), depth, normal != vec3f());
  let cell = point.meshOrigin + vec3i(floor(within));
  let isSharp = way == WITH_SHARP_LAMPS && has(SHARP_LAMPS_TERM);
  let blend = bounceBlend(bounceIndex, bounceLight, cell, fract(within), faceOf(point), select(BOUNCE_QUARTERS, BOUNCE_SOFT_QUARTERS, isSharp));
  reach.bounced = blend.sample;
  if isSharp && blend.sample.known > 0.0 {
    reach.bounced.lamps += sharpLampsAt(blend, cell, fract(within), normal);
  }
  return reach;
}

// A model's facet lies anywhere, so it is lit as a game's meshes are.
fn meshReach(point: BlockPoint) -> Reach {
  let position = positionOf(point);
  let normal = normalOf(point);
  var reach = reachOfFace(floodOnMesh(position, normal));
  if MODE == 4u {
    reach.bounced = bounceInAir(bounceIndex, bounceLight, view.origin, position + normal * MESH_LIFT, normal);
    reach.fill = 0.0;
  }
  return reach;
}

fn reachOf(point: BlockPoint, way: u32) -> Reach {
  if MODE == 0u {
    return faceReach(point);
  }
  if CELLS == ONLY_CELLS || isFacet(point.bits) {
    return meshReach(point);
  }
  if MODE == 1u {
    return vertexReach(point);
  }
  if MODE == 4u {
    return bouncedReach(point, way);
  }
  return reachOfFace(floodAt(point));
}

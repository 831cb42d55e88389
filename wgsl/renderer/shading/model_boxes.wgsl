// Models as oriented boxes: their shadows from moving lights, and the dark just under them.

import package::grid::penumbra::{traceClearance, tracePenumbra};
import package::renderer::environment::{boxRuns, CONTACT_SIDE, CONTACT_SQUARE, LAMP_SIDE, LAMP_SQUARE, ModelBox, modelBoxes};

// What a moving light falls on.
const ON_BLOCK = 0u;
const ON_MODEL = 1u;
const IN_AIR = 2u;
// A held thing may poke into a wall, so it takes the shadows at the eye.
const ON_HELD = 3u;

// In blocks. A model's surface may lie just on its box.
const SELF_MARGIN = 0.03;
// The share of the ambient light that a box takes from what it touches, and the least that any number of them leave.
const CONTACT_DARKNESS = 0.7;
const LEAST_CONTACT_LIGHT = 0.25;

fn inBoxAxes(box: ModelBox, vector: vec3f) -> vec3f {
  return vec3f(dot(vector, box.x), dot(vector, box.y), dot(vector, cross(box.x, box.y)));
}

fn boxVisibility(box: ModelBox, start: vec3f, toLight: vec3f, radius: f32, isOnModel: bool) -> f32 {
  let direction = inBoxAxes(box, toLight);
  let local = inBoxAxes(box, start - box.centre);
  let speeds = max(abs(direction), vec3f(1e-6));
  let mirrored = select(-local, local, direction >= vec3f());
  let entries = (-box.half - mirrored) / speeds;
  let exits = (box.half - mirrored) / speeds;
  let entry = max(entries.x, max(entries.y, entries.z));
  let exit = min(exits.x, min(exits.y, exits.z));
  let isOwn = isOnModel && all(abs(local) < box.half + SELF_MARGIN);
  let clearance = traceClearance(entries, exits, speeds, tracePenumbra(radius, saturate(min(entry, exit))));
  let shadow = (1.0 - smoothstep(-0.5, 0.5, clearance)) * box.opacity;
  return select(1.0, 1.0 - shadow, exit > 0.0 && entry < 1.0 && !isOwn);
}

// `run` is the light's boxes, the nearest first.
fn visibilityPastModels(start: vec3f, toLight: vec3f, radius: f32, run: vec2u, isOnModel: bool) -> f32 {
  let away = length(toLight);
  let perSquare = 1.0 / (away * away);
  var visibility = 1.0;
  var next = run.x;
  var goesOn = next < run.y;
  loop {
    // On to the next box whose ball the ray meets.
    var isNear = false;
    loop {
      let toCentre = modelBoxes[next].centre - start;
      let offRay = toCentre - toLight * saturate(dot(toCentre, toLight) * perSquare);
      let reach = modelBoxes[next].reach + radius;
      isNear = goesOn & (dot(offRay, offRay) < reach * reach);
      goesOn &= (next + 1u < run.y) & (modelBoxes[next].nearest < away);
      next++;
      continuing {
        break if isNear | !goesOn;
      }
    }
    if isNear {
      visibility *= boxVisibility(modelBoxes[next - 1u], start, toLight, radius, isOnModel);
    }
    continuing {
      break if !goesOn;
    }
  }
  return visibility;
}

// The first of a square's boxes, and the one after its last. Positions here are from the view's origin.
fn boxesInSquare(position: vec3f, side: u32, width: f32, firstPlace: u32) -> vec2u {
  let square = vec2u(vec2i(floor(position.xz / width)) + i32(side / 2u));
  let place = firstPlace + square.x + side * square.y;
  // Bits 0-7: their number; 8-31: the first.
  let run = select(0u, boxRuns[place / 4u][place % 4u], all(square < vec2u(side)));
  return vec2u(run >> 8u, (run >> 8u) + (run & 255u));
}

fn boxesNearLamp(position: vec3f) -> vec2u {
  return boxesInSquare(position, LAMP_SIDE, LAMP_SQUARE, CONTACT_SIDE * CONTACT_SIDE);
}

// The share of the ambient light that models leave on a block.
fn contactOcclusion(position: vec3f, normal: vec3f) -> f32 {
  let run = select(vec2u(), boxesInSquare(position, CONTACT_SIDE, CONTACT_SQUARE, 0u), normal.y > 0.0);
  var light = 1.0;
  for (var at = run.x; at < run.y; at++) {
    let box = modelBoxes[at];
    let gap = length(max(abs(inBoxAxes(box, position - box.centre)) - box.half, vec3f()));
    let nearness = saturate(1.0 - gap / box.reach);
    // What lies under a floor does not darken it.
    let top = box.centre.y + dot(box.half, abs(inBoxAxes(box, normal)));
    light *= 1.0 - CONTACT_DARKNESS * box.opacity * nearness * nearness * saturate(2.0 * (top - position.y) / box.reach);
  }
  return max(light, LEAST_CONTACT_LIGHT);
}

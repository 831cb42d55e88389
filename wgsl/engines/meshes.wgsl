// What light on another engine's meshes has in common. Positions are in cells from the anchor of src/engines/placement.ts.

import package::grid::window::GridWindow;

// A step off a surface keeps one that lies on a cell's border on its own side.
const STEP_OFF = 0.02;
// The cosine of 45°: a normal has at most one part that is larger.
const ALONG_AXIS = 0.7;
// Flood light has no direction. Dimming what faces down keeps a mesh's form readable.
const FORM_CONTRAST = 0.3;
// Where no ray says better, the engine's sun fades out below this brightness of the sky's light.
const SUNLIT_SKY = 0.02;

fn axisOf(normal: vec3f) -> u32 {
  return select(select(2u, 1u, abs(normal.y) > ALONG_AXIS), 0u, abs(normal.x) > ALONG_AXIS);
}

fn floodWindowOf(flood: mat4x4f) -> GridWindow {
  return GridWindow(vec3i(flood[0].xyz), vec3i(flood[1].xyz), vec3i(flood[2].xyz));
}

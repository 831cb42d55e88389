// The camera. Positions in shaders are relative to `origin`.

struct View {
  toClip: mat4x4f,
  origin: vec3i,
  // The size in pixels of one world unit where clip w is 1.
  pixelsPerUnit: f32,
  eye: vec3f,
  // The depth of the near plane: 0, or 1 when depth is reversed.
  nearDepth: f32,
  size: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

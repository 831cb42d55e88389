// Makes everything as far as the sky, within a pass.

import package::gpu::fullscreen::coverScreen;

@fragment
fn keepColor() -> @location(0) vec4f {
  return vec4f();
}

struct Awkward {
  first: f32,
  triple: vec3i,
  tucked: u32,
  pair: vec2f,
  matrix: mat4x4f,
  row: array<u32, 3>,
}

@group(0) @binding(3) var<storage, read_write> outputs: array<Awkward>;
@group(0) @binding(7) var<storage, read> inputs: array<Awkward>;

@compute @workgroup_size(2)
fn negate(@builtin(local_invocation_index) lane: u32) {
  let it = inputs[lane];
  outputs[lane] = Awkward(-it.first, -it.triple, ~it.tucked, -it.pair, it.matrix * -1.0, array(it.row[2], it.row[1], it.row[0]));
}

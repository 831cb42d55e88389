// Evaluates the GLSL at random points after each change to a world, and reports how far it is from the twin.
import { CpuFloodLight, floodBrightness, floodOcclusion, floodSample, floodSampleFace, VoxelWorld } from 'fulgur/cpu';
import { floodSamplingGlsl, GlFloodLight } from 'fulgur/webgl';
import { randomStream } from '../../../src/core/hash.js';

const POINTS = 200;
const gl = document.querySelector('canvas')!.getContext('webgl2')!;
const program = gl.createProgram();
const VERTEX = `#version 300 es
precision highp float;
${floodSamplingGlsl}
uniform highp usampler2DArray light;
uniform FloodWindow window;
in vec4 point;
out vec4 inAir;
out vec4 onFace;
void main() {
  inAir = floodBrightness(floodSample(light, window, ivec3(0), point.xyz));
  FloodSample found = floodSampleFace(light, window, ivec3(floor(point.xyz)), fract(point.xyz), int(point.w));
  onFace = found.levels * floodOcclusion(found.openness);
}`;
for (const [stage, source] of [
  [gl.VERTEX_SHADER, VERTEX],
  [gl.FRAGMENT_SHADER, '#version 300 es\nvoid main() {}'],
] as const) {
  const shader = gl.createShader(stage)!;
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.transformFeedbackVaryings(program, ['inAir', 'onFace'], gl.INTERLEAVED_ATTRIBS);
gl.linkProgram(program);
gl.useProgram(program);
gl.enable(gl.RASTERIZER_DISCARD);
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 32 * POINTS, gl.DYNAMIC_COPY);

function evaluate(light: GlFloodLight, points: number[][]): Float32Array {
  for (const [name, value] of Object.entries(light.window))
    gl.uniform3iv(gl.getUniformLocation(program, `window.${name}`), value);
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, light.texture);
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(points.flat()), gl.STREAM_DRAW);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, POINTS);
  gl.endTransformFeedback();
  const values = new Float32Array(8 * POINTS);
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, values);
  return values;
}

const random = randomStream(16);
const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'stone' },
    { name: 'lamp', emission: [15, 12, 9] },
    { name: 'stairs', opacity: 0, closedFaces: ['-y', '+x'] },
  ],
});
world.setBlocks(
  { origin: [-60, -12, -60], size: [120, 20, 120] },
  new Uint16Array(120 * 20 * 120).map(() => (random() < 0.004 ? 2 : [0, 0, 0, 0, 1, 1, 3][Math.floor(7 * random())])),
);
const bounds = { origin: [-48, -10, -48], size: [96, 21, 96] };
const worker =
  location.search === '?worker'
    ? new Worker(new URL('../../../demos/engines/worker.ts', import.meta.url), { type: 'module' })
    : undefined;
const [light, twin] = [new GlFloodLight(gl, { world, bounds, worker }), new CpuFloodLight({ world, bounds })];
const moveTo = (origin: number[]): void => [light, twin].forEach((each) => each.moveTo(origin));

let uploaded = 0;
const upload = gl.texSubImage3D.bind(gl);
gl.texSubImage3D = (...values: unknown[]) => {
  uploaded += (values.at(-1) as Uint32Array).byteLength;
  Reflect.apply(upload, gl, values);
};

const changes = {
  first: () => {},
  none: () => {},
  edit: () => world.setBlock([1, 0, 1], world.addBlockType({ name: 'green lamp', emission: [0, 15, 0] })),
  roof: () => world.fill({ origin: [-20, 200, -20], size: [40, 1, 40] }, 1),
  step: () => moveTo([-45, -9, -53]),
  away: () => moveTo([500, -9, 0]),
  back: () => [world.fill({ origin: [-3, -2, -3], size: [6, 4, 6] }, 0), moveTo([-20, -10, -70])],
};
const UNPACK_SETTINGS = [gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT, gl.UNPACK_SKIP_ROWS];
const results: Record<string, { error: number; share: number; wrongCells: number; keepsState: boolean }> = {};
for (const [name, change] of Object.entries(changes)) {
  uploaded = 0;
  change();
  // As an engine might leave them, and different each time.
  const settings = UNPACK_SETTINGS.map(() => Math.floor(3 * random()));
  UNPACK_SETTINGS.forEach((setting, at) => gl.pixelStorei(setting, settings[at]));
  light.update();
  while (light.isPending) await new Promise((resolve) => setTimeout(resolve, 5));
  light.update();
  const points = Array.from({ length: POINTS }, (_, at) => [
    ...[0, 1, 2].map(() => Math.fround((random() - 0.5) * (at % 5 ? 18 : 120))),
    at % 3,
  ]);
  const expected = points.flatMap(([x, y, z, axis]) => {
    const cell = [x, y, z].map(Math.floor);
    const { levels, openness } = floodSampleFace(twin, cell, [x - cell[0], y - cell[1], z - cell[2]], axis);
    return [
      ...floodBrightness(floodSample(twin, [x, y, z])),
      ...levels.map((level) => level * floodOcclusion(openness)),
    ];
  });
  const error = Math.max(...evaluate(light, points).map((value, at) => Math.abs(value - expected[at])));
  const { origin, size } = light.bounds;
  const cells = points.map(() => origin.map((start, axis) => start + Math.floor(random() * size[axis])));
  results[name] = {
    error,
    share: uploaded / light.byteLength,
    wrongCells: cells.filter((cell) => light.lightAt(cell) !== twin.lightAt(cell)).length,
    keepsState: UNPACK_SETTINGS.every((setting, at) => gl.getParameter(setting) === settings[at]),
  };
}
const { texture } = light;
light.destroy();
document.body.dataset.results = JSON.stringify({ results, isFreed: !gl.isTexture(texture) });

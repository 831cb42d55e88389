// Casts rays with the GLSL, after edits, moves and a lost context, and reports where it differs from the twin.
import { GlTracer, tracingGlsl } from 'fulgur/webgl';
import { constants } from '../../../wgsl/grid/trace.wgsl';
import type { ListedRay } from '../../../bench/trace/caster.js';
import { add } from '../../../src/core/vector.js';
import { traceWith } from '../../../src/grid/cpu-trace.js';
import { boxesOf } from '../../grid/exact-solver.js';
import { box, clumps, palette, raysAt, STOPPING } from '../../grid/scenes.js';
import { maxDifference } from '../../support/pictures.js';

const { TRACE_ID, TRACE_SOFT, TRACE_DAPPLED, TRACE_FREE_ENDS, TRACE_FREE_START, TRACE_STOPS_AT_CUTOUTS } = constants;
const FLAGS = [0, TRACE_SOFT | TRACE_DAPPLED | TRACE_FREE_ENDS | TRACE_FREE_START, TRACE_STOPS_AT_CUTOUTS];
const RAYS = 1000;
const HIT_WORDS = 10;
const VERTEX = `#version 300 es
${tracingGlsl}
uniform highp usampler2DArray bricks, ids, optics;
uniform TraceWindow window;
uniform uint flags;
layout(location = 0) in ivec3 origin;
layout(location = 1) in vec4 start;
layout(location = 2) in vec4 direction;
flat out ivec3 cell;
flat out ivec3 names;
out vec4 numbers;
void main() {
  TraceHit hit = traceWith(bricks, ids, optics, window, TraceRay(origin, start.xyz, direction.xyz, direction.w), TraceOptions(flags, 0u, start.w));
  cell = hit.cell;
  names = ivec3(hit.isHit, hit.face, hit.id);
  numbers = vec4(hit.distance, hit.transmittance);
}`;

const gl = document.querySelector('canvas')!.getContext('webgl2')!;

function createProgram(): WebGLProgram {
  const program = gl.createProgram();
  const sources = { [gl.VERTEX_SHADER]: VERTEX, [gl.FRAGMENT_SHADER]: '#version 300 es\nvoid main() {}' };
  for (const [stage, source] of Object.entries(sources)) {
    const shader = gl.createShader(Number(stage))!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, ['cell', 'names', 'numbers'], gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enable(gl.RASTERIZER_DISCARD);
  return program;
}

function cast(program: WebGLProgram, tracer: GlTracer, rays: readonly ListedRay[], flags: number): ArrayBuffer {
  const at = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
  for (const [name, value] of Object.entries(tracer.window)) gl.uniform3iv(at(`window.${name}`), value);
  gl.uniform1ui(at('flags'), flags);
  const textures = { bricks: tracer.brickTexture, ids: tracer.idTexture, optics: tracer.opticsTexture };
  Object.entries(textures).forEach(([name, texture], unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
    gl.uniform1i(at(name), unit);
  });
  [
    Int32Array.from(rays.flatMap(({ origin }) => origin)),
    Float32Array.from(rays.flatMap(({ start, radius }) => [...start, radius!])),
    Float32Array.from(rays.flatMap(({ direction, farthest }) => [...direction, farthest])),
  ].forEach((values, location) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW);
    gl.enableVertexAttribArray(location);
    if (location === 0) gl.vertexAttribIPointer(location, 3, gl.INT, 0, 0);
    else gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 0, 0);
  });
  const words = new Int32Array(HIT_WORDS * RAYS);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, words, gl.DYNAMIC_COPY);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, RAYS);
  gl.endTransformFeedback();
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, words);
  return words.buffer;
}

async function loseContext(): Promise<void> {
  const losing = gl.getExtension('WEBGL_lose_context')!;
  gl.canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault();
    setTimeout(() => losing.restoreContext());
  });
  losing.loseContext();
  await new Promise((resolve) => gl.canvas.addEventListener('webglcontextrestored', resolve));
}

const report = { hits: 0, tinted: 0, faults: [] as unknown[] };
let program = createProgram();
const windows = [
  { origin: [-23, -9, 5], size: [70, 41, 33] },
  { origin: [999_000_003, -77, -999_000_001], size: [13, 19, 9] },
];
for (const [seed, bounds] of windows.entries()) {
  const { world } = clumps(bounds, seed, palette.length - 1);
  const tracer = new GlTracer(gl, { world, bounds });
  const rays = raysAt(boxesOf(world, bounds, STOPPING), bounds, seed, RAYS);
  for (const [step, extra] of FLAGS.entries()) {
    if (seed === 1 && step === 2) {
      await loseContext();
      program = createProgram();
    }
    tracer.update();
    const flags = TRACE_ID | extra;
    const buffer = cast(program, tracer, rays, flags);
    rays.forEach((ray, at) => {
      const wanted = traceWith({ world, window: tracer.bounds }, ray, { flags, radius: ray.radius });
      const names = [...new Int32Array(buffer, 4 * HIT_WORDS * at, 6)];
      const [distance, ...transmittance] = new Float32Array(buffer, 4 * (HIT_WORDS * at + 6), 4);
      const error = wanted.isHit
        ? Math.abs(distance - wanted.distance)
        : maxDifference(transmittance, wanted.transmittance);
      const isSame = names.join() === [...wanted.cell, Number(wanted.isHit), wanted.face, wanted.id].join();
      if (!isSame || !(error < 0.002)) report.faults.push({ ray, flags, wanted, names, distance, transmittance });
      report.hits += Number(wanted.isHit);
      report.tinted += Number(!wanted.isHit && wanted.transmittance[1] < 1);
    });
    world.fill({ origin: rays[step].origin, size: [3, 2, 3] }, 0);
    const knob = { name: `knob ${step}`, opacity: 0, shape: [box(0.2, 0.1, 0.3, 0.7, 0.9, 0.8)] };
    world.setBlock(rays[step + 5].origin, world.addBlockType(knob));
    tracer.moveTo(
      add(
        tracer.bounds.origin,
        bounds.size.map((side, axis) => (side >> 2) * (axis === 1 ? -1 : 1)),
      ),
    );
  }
  tracer.destroy();
}
Object.assign(document.body.dataset, { report: JSON.stringify(report), ready: 'true' });

export { GlFloodLight, type GlFloodLightOptions } from './gl-flood-light.js';
export { serveFlood, type FloodPort } from './remote-flood.js';
export { floodSamplingGlsl } from './sampling.js';
export { GlTracer, type GlTraceWindow } from './gl-tracer.js';
export { tracingGlsl } from './tracing/trace.js';

export type { FloodPort } from './flood-messages.js';
export { GlFloodLight, type GlFloodLightOptions } from './gl-flood-light.js';
export { GlTracer, type GlTraceWindow } from './gl-tracer.js';
export { floodSamplingGlsl } from './sampling.js';
export { serveFlood } from './serve-flood.js';
export { tracingGlsl } from './tracing/trace.js';

/** The ways to light blocks. Each is an entry point of wgsl/renderer/blocks.wgsl, with `Mode` after its name. */
export const LIGHTING_MODES = /* @__PURE__ */ Object.freeze(['face', 'vertex', 'flood', 'rays'] as const);
export type LightingMode = (typeof LIGHTING_MODES)[number];

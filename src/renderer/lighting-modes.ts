/** The ways to light blocks. Their order is that of `MODE` in wgsl/renderer/modes.wgsl. */
export const LIGHTING_MODES = /* @__PURE__ */ Object.freeze(['face', 'vertex', 'flood', 'rays', 'bounced'] as const);
export type LightingMode = (typeof LIGHTING_MODES)[number];

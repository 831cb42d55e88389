import type { Light } from '@babylonjs/core/Lights/light.js';

/** The lights that Fulgur colours. Their values are linear, where a standard material takes any other's as gamma-encoded. */
export const linearLights: WeakSet<Light> = /* @__PURE__ */ new WeakSet();

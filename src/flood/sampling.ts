import sampleWgsl from '../../wgsl/flood/sample.wgsl?raw';
import texelWgsl from '../../wgsl/flood/texel.wgsl?raw';
import windowWgsl from '../../wgsl/grid/window.wgsl?raw';

/**
 * WGSL to put before your own: `floodSample`, `floodSampleFace`, `floodBrightness`, `floodTexel` and the `GridWindow`
 * struct. It declares no bindings.
 */
export const floodSamplingWgsl: string = /* @__PURE__ */ [windowWgsl, texelWgsl, sampleWgsl].join('\n');

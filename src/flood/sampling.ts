import sampling from '../../wgsl/flood/sample.wgsl';

/**
 * WGSL to put before your own: `floodSample`, `floodSampleFace`, `floodBrightness`, `floodTexel` and the `GridWindow`
 * struct. It declares no bindings.
 */
export const floodSamplingWgsl: string = sampling.code;

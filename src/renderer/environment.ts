// The bind group of everything around a surface: wgsl/renderer/environment.wgsl.
import roofsWgsl from '../../wgsl/grid/roofs.wgsl?raw';
import ownWgsl from '../../wgsl/renderer/environment.wgsl?raw';
import meteredWgsl from '../../wgsl/renderer/metered.wgsl?raw';
import shadowMapWgsl from '../../wgsl/shadows/shadow-map.wgsl?raw';
import type { FloodLight } from '../flood/flood-light.js';
import { floodSamplingWgsl } from '../flood/sampling.js';
import { BINDING, bindGroup, bindingLayout } from '../gpu/pipelines.js';
import { defineStruct } from '../gpu/struct.js';
import type { RoofMap } from '../grid/roof-map.js';
import type { Sky } from '../sky/sky.js';
import { skyLightWgsl } from '../sky/tables.js';
import type { LightMeter } from './light-meter.js';
import type { ShadowPasses } from './shadow-passes.js';

export const ENVIRONMENT = /* @__PURE__ */ defineStruct('Environment', {
  flashTop: 'vec3f',
  wetness: 'f32',
  flashFoot: 'vec3f',
  snowCover: 'f32',
  flash: 'vec3f',
  hazePerBlock: 'f32',
  rippleTime: 'f32',
  perHorizon: 'f32',
  hasNoFloor: 'f32',
});

export const environmentWgsl = /* @__PURE__ */ [
  floodSamplingWgsl,
  roofsWgsl,
  skyLightWgsl,
  shadowMapWgsl,
  meteredWgsl,
  ownWgsl,
].join('\n');

export function environmentLayout(device: GPUDevice): GPUBindGroupLayout {
  const { uniform, uintVolume, sintTexture } = BINDING;
  const shadows = [uniform, { texture: { sampleType: 'depth' } }] as const;
  return bindingLayout(device, 'draw', [
    uniform,
    uniform,
    uniform,
    uniform,
    uintVolume,
    uniform,
    sintTexture,
    { sampler: { type: 'comparison' } },
    ...shadows,
    ...shadows,
  ]);
}

export interface EnvironmentSources {
  readonly sky: Sky;
  readonly meter: LightMeter;
  readonly light: FloodLight;
  readonly roofs: RoofMap;
  readonly shadows: ShadowPasses;
}

export function bindEnvironment(
  device: GPUDevice,
  uniforms: GPUBuffer,
  { sky, meter, light, roofs, shadows }: EnvironmentSources,
): GPUBindGroup {
  return bindGroup(device, environmentLayout(device), [
    uniforms,
    sky.lightBuffer,
    meter.buffer,
    light.windowBuffer,
    light.texture.createView(),
    roofs.windowBuffer,
    roofs.texture.createView(),
    device.createSampler({ compare: 'greater-equal', magFilter: 'linear', minFilter: 'linear' }),
    ...[shadows.key, shadows.flash].flatMap((map) => [map.frameBuffer, map.texture.createView()]),
  ]);
}

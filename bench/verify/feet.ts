import type { Lights2D, Lights2DState } from 'fulgur';
import feetLight from '../../wgsl/lights2d/feet_light.wgsl';
import { Resources } from '../../src/gpu/resources.js';
import { FeetKernel, feetBoundsOf, type Standing } from '../../src/lights2d/feet-kernel.js';
import { MapMoment } from '../../src/lights2d/moment.js';
import { LightTextures } from '../../src/lights2d/textures.js';
import { evaluateWgsl } from './evaluate.js';

const SUM = `${feetLight.code}
  @group(0) @binding(0) var<storage, read> feetLights: array<FeetLight>;
  fn flatLightOf(index: u32) -> vec4f {
    var sum = feetLights[index].even;
    for (var lobe = 0u; lobe < LOBES; lobe++) {
      sum += lobeLight(feetLights[index].lobes[lobe], vec3f(0.0, 0.0, 1.0));
    }
    return vec4f(sum, 0.0);
  }`;

/** The red, green and blue that the GPU gives to each of some flat sprites that stand. */
export async function lightOfStanding(
  device: GPUDevice,
  lights: Lights2D,
  state: Lights2DState,
  standing: readonly Standing[],
): Promise<Float32Array> {
  const resources = new Resources(device, 'The check of standing sprites');
  const [kernel, encoder] = [await FeetKernel.create(resources), device.createCommandEncoder()];
  lights.setMoment(new MapMoment(state, new LightTextures()), { view: state.view, feetBounds: feetBoundsOf(standing) });
  lights.encode(encoder);
  kernel.encode(encoder, lights, standing);
  device.queue.submit([encoder.finish()]);
  const sums = await evaluateWgsl(
    device,
    SUM,
    'flatLightOf(u32(input.x))',
    standing.map((_, index) => [index]),
    [kernel.lights.buffer],
  );
  resources.destroy();
  return sums.filter((_, at) => at % 4 < 3);
}

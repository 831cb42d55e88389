// Devices that are not a desktop's: in compatibility mode, lost, or with a phone's faults.
import * as fulgur from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { requestDevice } from 'fulgur/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { create } from 'webgpu';
import { asOtherKind } from '../../bench/verify/other-kind.js';
import { room } from '../bounce/solved.js';
import { createPictureTarget } from '../../src/node/picture.js';
import { cubeMesh } from '../renderer/cube.js';
import { pictureOf } from '../support/pictures.js';
import { expectRefusal } from '../support/errors.js';
import { device } from '../support/gpu.js';

// Dawn crashes if this is collected.
const gpu = create([]);
Object.assign(globalThis, { compatibilityInstance: gpu });

const scene = room([8, 6, 8], [{ name: 'lamp', emission: 15 }]);
scene.world.setBlock([3, 3, 3], 2);

test('in compatibility mode the flood is exact, and what cannot run there says what to do', async () => {
  const limited = await (await gpu.requestAdapter({ featureLevel: 'compatibility' }))!.requestDevice();
  onTestFinished(() => limited.destroy());
  const target = { colorFormat: 'rgba8unorm' } as const;
  for (const make of [
    () => fulgur.Renderer.create(limited, { ...scene, format: 'rgba8unorm' }),
    () => fulgur.Renderer2D.create(limited, { format: 'rgba8unorm' }),
    () => fulgur.Sky.create(limited, { target }),
    () => fulgur.Lines.create(limited, { target }),
    () => fulgur.BouncedLight.create(limited, scene),
  ])
    await expectRefusal(make, /compatibility mode.*without featureLevel/);

  const twin = new CpuFloodLight(scene);
  twin.update();
  for (const each of [limited, asOtherKind(limited)]) {
    const light = await fulgur.FloodLight.create(each, scene);
    const encoder = limited.createCommandEncoder();
    light.encode(encoder);
    limited.queue.submit([encoder.finish()]);
    expect(await light.read()).toEqual(twin.read());
  }
});

test('settle fails by name if the device is lost under it, and refuses a callback that is none', async () => {
  const doomed = await requestDevice();
  const options = { ...scene, format: 'rgba8unorm', quality: 'low', lighting: 'bounced' } as const;
  const renderer = await fulgur.Renderer.create(doomed, options);
  await expectRefusal(() => renderer.settle({}, 5 as never), /onProgress is 5/);
  await expectRefusal(() => renderer.bounce!.encode(null as never), /encoder is null/);
  await expectRefusal(
    () => renderer.createModel({ ...cubeMesh(), indices: BigUint64Array.of(0n, 1n, 2n) as never }),
    /indices\[0\]/,
  );
  await expectRefusal(() => renderer.settle({}, () => doomed.destroy()), /lost/, 'device-lost');
});

test('a cut-out discards its holes, and writes a sample mask only where there are several samples', async () => {
  const modules = vi.spyOn(device, 'createShaderModule');
  const spies = [vi.spyOn(device, 'createRenderPipelineAsync'), vi.spyOn(device, 'createRenderPipeline')];
  const texture = pictureOf([0, 255, 0], (x) => 255 * (x & 1));
  const leafy = room([4, 4, 4], [{ name: 'leaves', textures: { all: texture } }]);
  leafy.world.setBlock([1, 1, 1], leafy.world.idOf('leaves'));
  for (const quality of ['low', 'medium'] as const) {
    const renderer = await fulgur.Renderer.create(device, { ...leafy, format: 'rgba8unorm', quality });
    renderer.createModel({ ...cubeMesh(), texture });
    // Blocks are compiled for moving lights when a frame has one.
    const target = createPictureTarget(device, [4, 4]);
    const camera = { position: [2, 2, 2], target: [1, 1, 1] };
    renderer.encode(device.createCommandEncoder(), { target, camera, sky: false, lights: [{ position: [2, 2, 2] }] });
    renderer.destroy();
  }
  const codeOf = new Map(modules.mock.results.map(({ value }, call) => [value, modules.mock.calls[call][0].code]));
  const cutouts = spies
    .flatMap(({ mock }) => mock.calls.map(([descriptor]) => descriptor))
    .filter(({ fragment }) => fragment?.entryPoint?.startsWith('cutout'));
  // Blocks and models, at two qualities, with and without moving lights.
  expect(cutouts).toHaveLength(8);
  for (const { fragment, multisample } of cutouts) {
    const code = codeOf.get(fragment!.module)!;
    const header = new RegExp(`fn ${fragment!.entryPoint}\\([^{]*`).exec(code)![0];
    expect(header.includes('CutFragment')).toBe(multisample!.count! > 1);
    expect(code).toMatch(/samples==0u\{ ?discard/);
  }
});

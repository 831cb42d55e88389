// Safari 26 fails a stage that is given a constant which it does not use (WebKit bug 317110).
import * as fulgur from 'fulgur';
import { expect, test, vi } from 'vitest';
import { createPictureTarget } from '../../src/node/picture.js';
import { device } from '../support/gpu.js';

/** Every name that an entry point's text reaches, through functions and the values of constants. */
function namesReachedFrom(entryPoint: string, code: string): Set<string> {
  const declarations = code.replace(/\/\/.*/g, '').split(/^(?=(?:fn|const|override|var|struct|alias|@))/m);
  const reached = new Set([entryPoint]);
  for (const name of reached) {
    const text = declarations.find((each) => new RegExp(`^(?:(?:@.*? ?)?fn|const|override) ${name}\\b`).test(each));
    for (const word of text?.match(/[A-Za-z_]\w*/g) ?? []) reached.add(word);
  }
  return reached;
}

test('no stage of any pipeline is given a constant that it does not use', async () => {
  const modules = vi.spyOn(device, 'createShaderModule');
  const [draws, kernels] = [
    vi.spyOn(device, 'createRenderPipelineAsync'),
    vi.spyOn(device, 'createComputePipelineAsync'),
  ];
  const scene = {
    world: new fulgur.VoxelWorld({ palette: [{ name: 'air' }] }),
    bounds: { origin: [0, 0, 0], size: [1, 1, 1] },
  };
  // Between them, the two renderers hold every other part.
  const renderer = await fulgur.Renderer.create(device, { ...scene, format: 'rgba8unorm' });
  // After some frames it compiles the rest.
  const frame = { target: createPictureTarget(device, [1, 1]), camera: { position: [0, 0, 0], target: [0, 0, 1] } };
  for (let count = 0; count < 30; count++) renderer.encode(device.createCommandEncoder(), frame);
  for (const mode of fulgur.LIGHTING_MODES) await renderer.setLighting(mode);
  await fulgur.Renderer2D.create(device, { format: 'bgra8unorm' });
  await fulgur.Precipitation.create(device, { target: { colorFormat: 'bgra8unorm' } });

  const codeOf = new Map(modules.mock.results.map(({ value }, call) => [value, modules.mock.calls[call][0].code]));
  const stages = [
    ...draws.mock.calls.flatMap(([{ vertex, fragment }]) => (fragment ? [vertex, fragment] : vertex)),
    ...kernels.mock.calls.map(([{ compute }]) => compute),
  ];
  const given = stages.flatMap(({ module, entryPoint, constants = {} }) =>
    Object.keys(constants).map((name) => ({
      entryPoint,
      name,
      isUsed: namesReachedFrom(entryPoint!, codeOf.get(module)!).has(name),
    })),
  );
  expect(given.length).toBeGreaterThan(30);
  expect(given.filter(({ isUsed }) => !isUsed)).toEqual([]);
});

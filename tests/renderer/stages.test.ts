import { VoxelWorld, type OpaqueScene } from 'fulgur';
import { createPictureTarget } from 'fulgur/node';
import { expect, test, vi } from 'vitest';
import { fromHalf } from '../../src/core/half.js';
import { readTexture } from '../../src/gpu/read-back.js';
import { countCalls, creationsDuring, device } from '../support/gpu.js';
import { maxDifference, meanError, pixelAt } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import { createStudio, placedAt } from './studio.js';

const SIDE = 32;
const bounds = { origin: [-8, -8, -12], size: [16, 16, 16] };
const frame = { camera: { position: [0, 0, 0], target: [0, 0, -1], near: 0.5 }, bloom: 0, shafts: 0 };

/** A red wall 10 blocks ahead fills the left half, and blue glass, too rough to mirror, stands before all of the picture. */
const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'wall', color: '#f00' },
    { name: 'glass', color: '#00f', alpha: 0.7, opacity: 0, roughness: 1 },
  ],
});
world.fill({ origin: [-8, -8, -11], size: [8, 16, 1] }, 1);
world.fill({ origin: [-8, -8, -4], size: [16, 16, 1] }, 2);

/** Swaps the left and the right of the opaque picture. */
const SWAP = `
  @group(0) @binding(0) var opaque: texture_2d<f32>;
  @vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 1.0, 1.0);
  }
  @fragment fn swap(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(opaque, vec2u(${SIDE - 1}u - u32(pixel.x), u32(pixel.y)), 0);
  }`;

test.each(['low', 'medium'] as const)(
  'at %s quality, the opaque colour and depth can be read, and cost nothing otherwise',
  async (quality) => {
    const studio = await createStudio({ world, bounds, quality }, [SIDE, SIDE]);
    const plain = await studio.shoot(frame);
    const bytes = studio.renderer.byteLength;
    expect(
      countCalls(GPUCommandEncoder.prototype, ['beginRenderPass', 'copyTextureToTexture'], () => studio.draw(frame)),
    ).toHaveLength(2);

    let opaque!: OpaqueScene;
    const reading = {
      ...frame,
      drawTranslucent: (_pass: unknown, _view: unknown, kept: OpaqueScene) => void (opaque = kept),
    };
    expect(maxDifference((await studio.shoot(reading)).data, plain.data)).toBe(0);
    expect(studio.renderer.byteLength - bytes).toBe(12 * SIDE * SIDE);
    expect(creationsDuring(() => studio.draw(reading))).toEqual([]);

    const [onWall, onSky] = [8 + 12 * SIDE, 24 + 12 * SIDE];
    const depth = new Float32Array(await readTexture(device, opaque.depth, { bytesPerTexel: 4 }));
    expect(depth[onWall]).toBeCloseTo(0.5 / 10, 4);
    expect(depth[onSky]).toBe(0);
    const halves = new Uint16Array(await readTexture(device, opaque.color, { bytesPerTexel: 8 }));
    const [red, , blue] = Array.from(halves.subarray(4 * onWall), fromHalf);
    expect(red).toBeGreaterThan(20 * blue);
    expect(pixelAt(plain, 8, 12)[2]).toBeGreaterThan(100);

    const { colorFormat, depthFormat, sampleCount } = studio.renderer.drawTarget;
    const module = device.createShaderModule({ code: SWAP });
    const pipeline = await device.createRenderPipelineAsync({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format: colorFormat }] },
      depthStencil: { format: depthFormat, depthWriteEnabled: false, depthCompare: 'greater-equal' },
      multisample: { count: sampleCount },
    });
    const swapped = await studio.shoot({
      ...frame,
      drawTranslucent(pass, _view, { color }) {
        const entries = [{ binding: 0, resource: color.createView() }];
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.draw(3);
      },
    });
    const [swappedRed, , swappedBlue] = pixelAt(swapped, 24, 12);
    expect(swappedRed).toBeGreaterThan(swappedBlue + 100);
  },
);

test('shafts, glass and a held model take one pass of samples, and look as they do when the pass is split', async () => {
  const studio = await createStudio({ world, bounds }, [SIDE, SIDE]);
  const models = [{ model: studio.renderer.createModel(cubeMesh()), transform: placedAt([0.3, -1, -3]), held: true }];
  const hazy = { ...frame, models, shafts: 100 };
  const begin = vi.spyOn(GPUCommandEncoder.prototype, 'beginRenderPass');
  const whole = await studio.shoot(hazy);
  const resolving = begin.mock.calls
    .flatMap(([{ colorAttachments }]) => [...colorAttachments])
    .filter((each) => each?.resolveTarget);
  expect(resolving).toMatchObject([{ loadOp: 'clear', storeOp: 'discard' }]);
  expect(meanError(whole, await studio.shoot({ ...hazy, drawTranslucent: () => {} }))).toBeLessThan(0.5);
  expect(meanError(whole, await studio.shoot({ ...hazy, shafts: 0 }))).toBeGreaterThan(5);
});

test('a `drawTranslucent` that throws leaves the encoder fit to submit, and loses nothing', async () => {
  const studio = await createStudio({ world, bounds, quality: 'low' }, [SIDE, SIDE]);
  const [encoder, target] = [device.createCommandEncoder(), createPictureTarget(device, [SIDE, SIDE])];
  const drawTranslucent = (): never => {
    throw new Error('the game failed');
  };
  expect(() => studio.renderer.encode(encoder, { ...frame, target, drawTranslucent })).toThrow('the game failed');
  encoder.finish();
  const fresh = await createStudio({ world, bounds, quality: 'low' }, [SIDE, SIDE]);
  expect(maxDifference((await studio.shoot(frame)).data, (await fresh.shoot(frame)).data)).toBe(0);
});

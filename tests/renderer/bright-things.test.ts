import { VoxelWorld, type Camera, type Frame, type Pixels, type Renderer, type Vec3 } from 'fulgur';
import { readWorld } from 'fulgur/formats';
import { expect, test } from 'vitest';
import { room } from '../bounce/solved.js';
import { chunk, material, model, voxFile } from '../formats/vox-writer.js';
import { device } from '../support/gpu.js';
import { changedShare, hueOf, pixelAt, saturationOf } from '../support/pictures.js';
import { colorAt, createStudio, plain } from './studio.js';

const striped = (a: Vec3, b: Vec3): Pixels => ({ width: 2, height: 1, data: Uint8Array.of(...a, 255, ...b, 255) });

test('lava in a cavern is orange and keeps its picture, and every emitter and a strong light keep their hue', async () => {
  const lava = [
    [230, 80, 15],
    [230, 170, 15],
  ];
  const others = [
    [40, 110, 255],
    [60, 255, 120],
    [255, 60, 200],
  ];
  const scene = room(
    [40, 16, 40],
    [
      { name: 'lava', emission: [15, 12, 9], textures: { all: striped(lava[0], lava[1]) } },
      ...others.map((color) => ({ name: color.join(), emission: 15, textures: { all: striped(color, color) } })),
    ],
    0.3,
  );
  [2, 3, 4, 5].forEach((id) => scene.world.setBlock([16 + id, 0, 34], id));
  const studio = await createStudio({ ...scene, quality: 'low' }, [256, 128]);
  // Most of the picture is dark, so the exposure is high.
  const camera: Camera = { position: [20, 4, 38.5], target: [20, 2, 30], fieldOfView: 70 };
  const picture = await studio.shoot({ camera });
  expect(await studio.renderer.readExposure()).toBeGreaterThan(3);
  const xs = [18.25, 18.75, 19.5, 20.5, 21.5];
  [...lava, ...others].forEach((texel, at) => {
    const shown = colorAt(picture, camera, [xs[at], 1, 34.5]);
    expect(Math.abs(hueOf(shown) - hueOf(texel)), `hue of ${texel.join()}`).toBeLessThan(4);
    expect(saturationOf(shown)).toBeGreaterThan(0.7 * saturationOf(texel));
  });

  const lit = await studio.shoot({
    camera,
    lights: [{ position: [20, 2, 18], color: '#ff7828', intensity: 12, range: 5 }],
  });
  expect(Math.abs(hueOf(colorAt(lit, camera, [20, 1, 18])) - hueOf([255, 120, 40]))).toBeLessThan(4);
});

test('an orange .vox lamp gives orange light, and more of it with more flux', async () => {
  const colors = chunk('RGBA', new Uint8Array(1024).fill(255).with(1, 120).with(2, 40));
  const wallUnder = async (flux: string): Promise<{ hue: number; light: number }> => {
    const lamp = material(1, { _type: '_emit', _emit: '1', _flux: flux });
    const { palette } = await readWorld(voxFile(model([1, 1, 1], [[0, 0, 0, 1]]), colors, lamp));
    expect(hueOf(palette[1].radiance!.map((value) => value ** (1 / 2.2)))).toBeCloseTo(hueOf([255, 120, 40]), -1);
    const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'wall', color: '#999' }, palette[1]] });
    const bounds = { origin: [0, 0, 0], size: [12, 12, 12] };
    world.fill(bounds, 1);
    world.fill({ origin: [1, 1, 1], size: [10, 10, 10] }, 0);
    world.setBlock([6, 6, 5], 2);
    const studio = await createStudio({ world, bounds, quality: 'low' }, [32, 32]);
    const wall = pixelAt(await studio.shoot({ camera: { position: [6.5, 6.5, 4], target: [6.5, 6.5, 0] } }), 16, 16);
    return { hue: hueOf(wall), light: wall[0] ** 2.2 / (await studio.renderer.readExposure()) };
  };
  const [weak, strong] = [await wallUnder('1'), await wallUnder('4')];
  for (const { hue } of [weak, strong]) expect(Math.abs(hue - hueOf([255, 120, 40]))).toBeLessThan(5);
  expect(strong.light).toBeGreaterThan(2 * weak.light);
});

/** Writes the float with these bits into the pixel (32, 14). */
function badPixel({ drawTarget: { colorFormat, depthFormat, sampleCount } }: Renderer, bits: number): Frame['draw'] {
  const module = device.createShaderModule({
    code: `
      @vertex fn place() -> @builtin(position) vec4f { return vec4f(0.5 / 32.0, 1.0 - 14.5 / 32.0, 0.5, 1.0); }
      @fragment fn spoil(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
        return vec4f(vec3f(bitcast<f32>(${bits}u + u32(pixel.x < 0.0))), 1.0);
      }`,
  });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format: colorFormat }] },
    primitive: { topology: 'point-list' },
    depthStencil: { format: depthFormat, depthWriteEnabled: false, depthCompare: 'always' },
    multisample: { count: sampleCount },
  });
  return (pass) => {
    pass.setPipeline(pipeline);
    pass.draw(1);
  };
}

test("a game's NaN or infinite pixel spoils only itself, in bloom and over water", async () => {
  const scene = plain([{ name: 'water', material: 'water', opacity: 1 }]);
  scene.world.fill({ origin: [-14, -3, -14], size: [28, 3, 28] }, 2);
  const studio = await createStudio(scene, [64, 64]);
  const camera = { position: [0, 1, 12], target: [0, 1, 0] };
  const clean = await studio.shoot({ camera });
  for (const bits of [0x7fc00000, 0x7f800000, 0xff800000]) {
    const spoilt = await studio.shoot({ camera, draw: badPixel(studio.renderer, bits) });
    // Water mirrors it as a dark pixel or two.
    const changed = 64 * 64 * changedShare(clean, spoilt, 12);
    expect(changed).toBeGreaterThanOrEqual(1);
    expect(changed).toBeLessThanOrEqual(6);
  }
});

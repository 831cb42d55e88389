import { Renderer, VoxelWorld, Weather, type Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { srgbToLinear } from '../../src/core/color.js';
import { readFloatPicture } from '../support/float-target.js';
import { device, submit } from '../support/gpu.js';
import { maxDifference, pixelAt } from '../support/pictures.js';
import { createStudio } from './studio.js';

const scene = { world: new VoxelWorld({ palette: [{ name: 'air' }] }), bounds: { origin: [0, 0, 0], size: [1, 1, 1] } };
const camera = { position: [0, 2, 0], target: [-10, 7, 3] };

test('a float canvas gets the values of an 8-bit one, unless linear ones are asked for', async () => {
  const { data } = await (await createStudio({ ...scene, quality: 'low' }, [32, 32])).shoot({ camera });
  const bytes = [...data].map((byte) => byte / 255);
  for (const [encoding, expected] of [
    [undefined, bytes],
    ['linear', bytes.map(srgbToLinear)],
  ] as const) {
    const renderer = await Renderer.create(device, { ...scene, quality: 'low', format: 'rgba16float', encoding });
    const target = device.createTexture({
      size: [32, 32],
      format: 'rgba16float',
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
    });
    submit((encoder) => renderer.encode(encoder, { target, camera }));
    expect(maxDifference((await readFloatPicture(target)).data, expected)).toBeLessThan(encoding ? 0.01 : 1 / 255);
    renderer.destroy();
  }
});

/** The share of pixels in a run that goes up, down, up, down, which a cloud's edge never does and a pattern always. */
function zigzagShare(picture: Pixels): number {
  let count = 0;
  for (let y = 0; y < picture.height - 4; y++) {
    for (let x = 0; x < picture.width - 4; x++) {
      const zigzags = ([across, down]: number[]): boolean => {
        const run = [0, 1, 2, 3, 4].map((step) => pixelAt(picture, x + step * across, y + step * down)[0]);
        const rises = run.slice(1).map((value, step) => (value - run[step]) * (-1) ** step);
        return rises.every((rise) => rise > 3) || rises.every((rise) => rise < -3);
      };
      count += Number(zigzags([1, 0]) || zigzags([0, 1]));
    }
  }
  return count / (picture.width * picture.height);
}

test.each(['low', 'medium'] as const)('clouds at %s quality show no pattern', async (quality) => {
  const studio = await createStudio({ ...scene, quality }, [480, 270]);
  for (const cloudCover of [0.3, 0.55]) {
    const weather = new Weather({ kind: 'own', kinds: { own: { cloudCover } } });
    expect(zigzagShare(await studio.shoot({ camera, weather }))).toBeLessThan(0.003);
  }
});

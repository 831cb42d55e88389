import { gunzipSync } from 'node:zlib';
import { VoxelWorld } from 'fulgur';
import { describe, expect, test } from 'vitest';
import { hasData, readData } from '../support/data.js';
import { differences } from './oracle.js';
import { SOLVERS } from './solvers.js';

const WORLDS = ['gallery-1.20.5', 'lush-caves-1.20.5', 'ocean-1.14.4', 'village-1.20.5'];

describe.skipIf(!hasData).each(SOLVERS)('$name', ({ create }) => {
  test.each(WORLDS)('gives the light that Minecraft stored in %s', async (name) => {
    const { origin, size, margin, palette } = JSON.parse(readData(`lit-worlds/${name}.json`).toString());
    const world = new VoxelWorld({ palette });
    world.setBlocks(
      { origin, size },
      new Uint16Array(Uint8Array.from(gunzipSync(readData(`lit-worlds/${name}.blocks.gz`))).buffer),
    );
    const stored = gunzipSync(readData(`lit-worlds/${name}.light.gz`));
    const bounds = {
      origin: [origin[0] + margin.x, origin[1] + margin.y, origin[2] + margin.z],
      size: [size[0] - 2 * margin.x, size[1] - 2 * margin.y, size[2] - 2 * margin.z],
    };
    const expected: number[] = [];
    for (let y = margin.y; y < size[1] - margin.y; y++) {
      for (let z = margin.z; z < size[2] - margin.z; z++) {
        for (let x = margin.x; x < size[0] - margin.x; x++) {
          const byte = stored[x + size[0] * (z + size[2] * y)];
          expected.push(((byte >> 4) << 12) | ((byte & 15) * 0x111));
        }
      }
    }
    const solver = await create({ world, bounds });
    expect(differences(await solver.read(), Uint16Array.from(expected), bounds)).toEqual([]);
  });
});

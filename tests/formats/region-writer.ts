import { Int32, Int8, write } from 'nbtify';

/** A region file of chunks, each a compression type, its data, and its slot if that is not the next. */
export function regionFile(chunks: readonly (readonly [number, Uint8Array, number?])[]): Buffer {
  const header = Buffer.alloc(8192);
  let sector = 2;
  const bodies = chunks.map(([compression, data, chosen], next) => {
    const slot = chosen ?? next;
    const body = Buffer.alloc(4096 * Math.ceil((data.length + 5) / 4096));
    body.writeUInt32BE(data.length + 1);
    body[4] = compression;
    body.set(data, 5);
    header.writeUInt32BE((sector << 8) | Math.min(body.length / 4096, 255), 4 * slot);
    sector += body.length / 4096;
    return body;
  });
  return Buffer.concat([header, ...bodies]);
}

export const nbt = (root: object, endian: 'big' | 'little' = 'big'): Promise<Uint8Array> =>
  write(root as never, { endian, rootName: '', compression: null });

/** A finished chunk of 1.21 at `x`, 0, filled with stone from y = 0 to 15, unless `fields` say otherwise. */
export function stoneChunk(x: number, fields: object = {}): Promise<Uint8Array> {
  const tags = {
    DataVersion: new Int32(3955),
    xPos: new Int32(x),
    zPos: new Int32(0),
    Status: 'minecraft:full',
    sections: [{ Y: new Int8(0), block_states: { palette: [{ Name: 'minecraft:stone' }] } }],
    ...fields,
  };
  return nbt(Object.fromEntries(Object.entries(tags).filter(([, tag]) => tag !== undefined)));
}

/** 4,096 indices into a palette of `count` states, which straddle words as they did before 1.16, or do not. */
export function packIndices(indices: ArrayLike<number>, count: number, straddle = false): BigInt64Array {
  const bits = Math.max(4, Math.ceil(Math.log2(count)));
  const perWord = Math.floor(64 / bits);
  const words = new BigInt64Array(straddle ? 64 * bits : Math.ceil(4096 / perWord));
  for (let cell = 0; cell < indices.length; cell++) {
    const bit = straddle ? cell * bits : 64 * Math.floor(cell / perWord) + (cell % perWord) * bits;
    const shifted = BigInt(indices[cell]) << BigInt(bit % 64);
    words[bit >> 6] |= shifted;
    if (shifted >> 64n) words[(bit >> 6) + 1] |= shifted >> 64n;
  }
  return words;
}

/** A section that is all one block, in one biome. */
export const sectionOf = (y: number, block: string, biome?: string): object => ({
  Y: new Int8(y),
  block_states: { palette: [{ Name: block }] },
  ...(biome && { biomes: { palette: [`minecraft:${biome}`] } }),
});

/** A region of the chunks at some `[x, z]`, each in its slot. */
export async function regionAt(places: number[][], sectionsAt: (x: number, z: number) => object[]): Promise<Buffer> {
  const chunks = places.map(async ([x, z]) => {
    const chunk = await stoneChunk(x, { zPos: new Int32(z), sections: sectionsAt(x, z) });
    return [3, chunk, (x & 31) + 32 * (z & 31)] as const;
  });
  return regionFile(await Promise.all(chunks));
}

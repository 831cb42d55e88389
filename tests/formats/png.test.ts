import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FulgurError } from 'fulgur';
import { decodePng } from '../../src/formats/pack/png.js';
import { expectRefusal } from '../support/errors.js';
import { QUARTERS } from './pack-writer.js';

/** The pass of each pixel of an 8×8 tile, as the PNG specification draws it. */
const ADAM7 = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const KINDS = [
  [0, 1],
  [0, 2],
  [0, 4],
  [0, 8],
  [0, 16],
  [2, 8],
  [2, 16],
  [3, 1],
  [3, 2],
  [3, 4],
  [3, 8],
  [4, 8],
  [4, 16],
  [6, 8],
  [6, 16],
];

function pngFile(size: number[], form: number[], chunks: Record<string, Uint8Array>): Buffer {
  const header = Buffer.concat([Buffer.alloc(8), Uint8Array.from(form)]);
  size.forEach((side, axis) => header.writeUInt32BE(side, 4 * axis));
  const framed = Object.entries({ IHDR: header, ...chunks, IEND: new Uint8Array() }).map(([type, data]) => {
    const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    chunk.writeUInt32BE(data.length);
    return chunk;
  });
  return Buffer.concat([QUARTERS.subarray(0, 8), ...framed]);
}

/** With the filter that subtracts the row above. */
function scanlines(rows: number[][], depth: number): number[] {
  const packed = rows.map((samples) => {
    const bits = samples.map((sample) => sample.toString(2).padStart(depth, '0')).join('');
    return bits.match(/.{1,8}/g)!.map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
  });
  return packed.flatMap((row, y) => [2, ...row.map((byte, at) => byte - (packed[y - 1]?.[at] ?? 0))]);
}

test.each(KINDS)('any picture of colour type %i and %i bits is read, interlaced or not', (type, depth) => {
  const side = fc.integer({ min: 1, max: 11 });
  const property = fc.property(side, side, fc.boolean(), fc.nat(9999), (width, height, isInterlaced, salt) => {
    const samplesAt = (x: number, y: number): number[] =>
      Array.from({ length: CHANNELS[type] }, (_, channel) => (salt * (1 + x) + 4099 * y + 77 * channel) % 2 ** depth);
    const [columns, rows] = [width, height].map((length) => Array.from({ length }, (_, at) => at));
    const passes = (isInterlaced ? '1234567' : '0')
      .split('')
      .map((pass) =>
        rows
          .map((y) => columns.flatMap((x) => (!isInterlaced || ADAM7[y % 8][x % 8] === pass ? samplesAt(x, y) : [])))
          .filter((row) => row.length > 0),
      );
    const palette = Array.from({ length: 256 }, (_, index) => [index, 255 - index, 7]);
    const key = samplesAt(0, 0);
    const file = pngFile([width, height], [depth, type, 0, 0, Number(isInterlaced)], {
      ...(type === 3 && { PLTE: Uint8Array.from(palette.flat()), tRNS: Uint8Array.of(40) }),
      ...(type < 3 && { tRNS: Uint8Array.from(key.flatMap((sample) => [sample >> 8, sample & 255])) }),
      IDAT: deflateSync(Uint8Array.from(passes.flatMap((pass) => scanlines(pass, depth)))),
    });
    const rgbaOf = (samples: number[]): number[] => {
      if (type === 3) return [...palette[samples[0]], samples[0] === 0 ? 40 : 255];
      const bytes = samples.map((sample) => Math.round((255 * sample) / (2 ** depth - 1)));
      const alpha = type > 3 ? bytes.at(-1)! : 255 * Number(samples.join() !== key.join());
      return [...(bytes.length < 3 ? [bytes[0], bytes[0], bytes[0]] : bytes.slice(0, 3)), alpha];
    };
    expect([...decodePng('a.png', file).data]).toEqual(
      rows.flatMap((y) => columns.flatMap((x) => rgbaOf(samplesAt(x, y)))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});

test('a picture that claims a huge size, or expands past its size, is refused', async () => {
  const [form, IDAT] = [[8, 6, 0, 0, 0], deflateSync(new Uint8Array(2 ** 20))];
  await expectRefusal(
    () => decodePng('a.png', pngFile([60000, 60000], form, { IDAT })),
    /a.png has 3600000000 pixels/,
    'limit-exceeded',
  );
  await expectRefusal(() => decodePng('a.png', pngFile([1, 1], form, { IDAT })), /expands past/, 'corrupt-file');
});

test('a damaged picture is read or refused, and nothing else', () => {
  const property = fc.property(fc.nat(QUARTERS.length - 1), fc.nat(255), fc.boolean(), (at, byte, isCut) => {
    try {
      const { width, height, data } = decodePng('a.png', isCut ? QUARTERS.subarray(0, at) : QUARTERS.with(at, byte));
      return data.length === 4 * width * height;
    } catch (error) {
      return error instanceof FulgurError;
    }
  });
  expect(fc.check(property, { seed: 1, numRuns: 200 }).counterexample).toBeNull();
});

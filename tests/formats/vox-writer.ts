// Writes small .vox files for tests.
type Attributes = Record<string, string>;

const ints = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
const text = (value: string): Buffer => Buffer.concat([ints(value.length), Buffer.from(value)]);
const attributes = (pairs: Attributes): Buffer =>
  Buffer.concat([ints(Object.keys(pairs).length), ...Object.entries(pairs).flat().map(text)]);

export function chunk(kind: string, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(kind), ints(body.length, 0), body]);
}

/** Each voxel is x, y, z and a colour index. */
export const model = (size: number[], voxels: number[][]): Buffer =>
  Buffer.concat([chunk('SIZE', ints(...size)), chunk('XYZI', ints(voxels.length), Buffer.from(voxels.flat()))]);

export const transform = (
  id: number,
  child: number,
  frames: Attributes[] = [{}],
  own: Attributes = {},
  layer = -1,
): Buffer => chunk('nTRN', ints(id), attributes(own), ints(child, -1, layer, frames.length), ...frames.map(attributes));

export const group = (id: number, children: number[]): Buffer =>
  chunk('nGRP', ints(id), attributes({}), ints(children.length, ...children));

/** Each entry is a model and the frame at which it shows. */
export const shape = (id: number, ...models: [model: number, frame: number][]): Buffer =>
  chunk(
    'nSHP',
    ints(id),
    attributes({}),
    ints(models.length),
    ...models.flatMap(([index, frame]) => [ints(index), attributes({ _f: String(frame) })]),
  );

export const layer = (id: number, own: Attributes): Buffer => chunk('LAYR', ints(id), attributes(own), ints(-1));
export const material = (index: number, own: Attributes): Buffer => chunk('MATL', ints(index), attributes(own));

/** `values` are the weight, and then one for each bit of `mask`. */
export function oldMaterial(index: number, type: number, mask: number, ...values: number[]): Buffer {
  const floats = Buffer.from(Float32Array.from(values).buffer);
  return chunk('MATT', ints(index, type), floats.subarray(0, 4), ints(mask), floats.subarray(4));
}

export function voxFile(...chunks: Buffer[]): Buffer {
  const body = Buffer.concat(chunks);
  return Buffer.concat([Buffer.from('VOX '), ints(150), Buffer.from('MAIN'), ints(0, body.length), body]);
}

/** A solid cube of one colour of the default palette. Index 216 is red. */
export function cubeFile(side: number, color: number): Buffer {
  const voxels = Array.from({ length: side ** 3 }, (_, at) => [
    at % side,
    Math.floor(at / side) % side,
    Math.floor(at / side ** 2),
    color,
  ]);
  return voxFile(model([side, side, side], voxels));
}

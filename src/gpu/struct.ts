// WGSL struct layouts for the CPU side. A test holds every layout to the shader that declares it.

const TYPES = {
  f32: [4, 4],
  i32: [4, 4],
  u32: [4, 4],
  vec2f: [8, 8],
  vec2i: [8, 8],
  vec2u: [8, 8],
  vec3f: [12, 16],
  vec3i: [12, 16],
  vec4f: [16, 16],
  vec4u: [16, 16],
  mat4x4f: [64, 16],
} as const satisfies Record<string, readonly [size: number, alignment: number]>;

type Fields = Readonly<Record<string, keyof typeof TYPES>>;

export type StructValues<Shape extends Fields> = {
  readonly [Name in keyof Shape]: Shape[Name] extends 'f32' | 'i32' | 'u32' ? number : ArrayLike<number>;
};

export interface Struct<Shape extends Fields = Fields> {
  readonly name: string;
  readonly size: number;
  readonly members: readonly { name: string; type: string; offset: number }[];
  /** Writes one struct at a byte offset. */
  write(target: DataView, start: number, values: StructValues<Shape>): void;
  read(source: DataView, start: number): StructValues<Shape>;
  /** The bytes of one struct. */
  pack(values: StructValues<Shape>): ArrayBuffer;
  /** The bytes of an array of them. */
  packAll(items: readonly StructValues<Shape>[]): ArrayBuffer;
}

export const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

export function defineStruct<const Shape extends Fields>(name: string, fields: Shape): Struct<Shape> {
  let [end, structAlignment] = [0, 4];
  const members = Object.entries(fields).map(([field, type]) => {
    const [size, alignment] = TYPES[type];
    const offset = roundUp(end, alignment);
    [end, structAlignment] = [offset + size, Math.max(structAlignment, alignment)];
    return { name: field, type, offset, words: size / 4, kind: type.replace('32', '').at(-1) };
  });
  const size = roundUp(end, structAlignment);

  const write = (target: DataView, start: number, values: StructValues<Shape>): void => {
    for (const { name: field, offset, words, kind } of members) {
      const value: number | ArrayLike<number> = values[field];
      for (let word = 0; word < words; word++) {
        const item = typeof value === 'number' ? value : value[word];
        if (kind === 'f') target.setFloat32(start + offset + 4 * word, item, true);
        else target.setInt32(start + offset + 4 * word, item, true);
      }
    }
  };
  const read = (source: DataView, start: number): StructValues<Shape> => {
    const values: Record<string, number | number[]> = {};
    for (const { name: field, offset, words, kind } of members) {
      const items: number[] = [];
      for (let at = start + offset; items.length < words; at += 4) {
        items.push(
          kind === 'f'
            ? source.getFloat32(at, true)
            : kind === 'i'
              ? source.getInt32(at, true)
              : source.getUint32(at, true),
        );
      }
      values[field] = words === 1 ? items[0] : items;
    }
    return values as StructValues<Shape>;
  };
  const packAll = (items: readonly StructValues<Shape>[]): ArrayBuffer => {
    const bytes = new DataView(new ArrayBuffer(size * items.length));
    items.forEach((values, index) => write(bytes, index * size, values));
    return bytes.buffer;
  };
  return { name, size, members, write, read, pack: (values) => packAll([values]), packAll };
}

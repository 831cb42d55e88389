// Reads and writes the structs that shaders declare. The build calls `defineStruct` for each one.

/** A name, an offset in bytes, the number of 32-bit words, and whether they are floats, signed or unsigned. */
export type Member = readonly [name: string, offset: number, words: number, kind: 'f' | 'i' | 'u'];

type Fields = Record<string, number | ArrayLike<number>>;

export interface Struct<Values extends Fields> {
  readonly size: number;
  readonly members: readonly Member[];
  /** Writes one struct at a byte offset. */
  write(target: DataView, start: number, values: Values): void;
  /** The bytes of one struct. */
  pack(values: Values): ArrayBuffer;
  /** The bytes of an array of them, `stride` bytes apart. */
  packAll(items: readonly Values[], stride?: number): ArrayBuffer;
}

export function defineStruct(size: number, members: readonly Member[]): Struct<Fields> {
  const write = (target: DataView, start: number, values: Fields): void => {
    for (const [name, offset, words, kind] of members) {
      const value = values[name];
      for (let word = 0; word < words; word++) {
        const item = typeof value === 'number' ? value : value[word];
        if (kind === 'f') target.setFloat32(start + offset + 4 * word, item, true);
        else target.setInt32(start + offset + 4 * word, item, true);
      }
    }
  };
  const packAll = (items: readonly Fields[], stride = size): ArrayBuffer => {
    const bytes = new DataView(new ArrayBuffer(stride * items.length));
    items.forEach((values, index) => write(bytes, index * stride, values));
    return bytes.buffer;
  };
  return { size, members, write, pack: (values) => packAll([values]), packAll };
}

const GETTERS = { f: 'getFloat32', i: 'getInt32', u: 'getUint32' } as const;

/** Reads one struct from a byte offset. */
export function readStruct<Values extends Fields>(
  { members }: Struct<Values>,
  source: DataView,
  start: number,
): Values {
  const values: Fields = {};
  for (const [name, offset, words, kind] of members) {
    const items: number[] = [];
    while (items.length < words) items.push(source[GETTERS[kind]](start + offset + 4 * items.length, true));
    values[name] = words === 1 ? items[0] : items;
  }
  return values as Values;
}

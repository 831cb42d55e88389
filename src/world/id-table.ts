import type { Block } from './block.js';

/** A table by block id, or a longer one if the palette has grown. Only the new entries are worked out. */
export function extendTable<Table extends Int8Array | Uint8Array | Uint16Array | Int32Array>(
  table: Table,
  palette: readonly Block[],
  valueOf: (block: Block, id: number) => number,
): Table {
  if (table.length === palette.length) return table;
  const longer = new (table.constructor as new (length: number) => Table)(palette.length);
  longer.set(table);
  for (let id = table.length; id < palette.length; id++) longer[id] = valueOf(palette[id], id);
  return longer;
}

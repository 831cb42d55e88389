// The table at the start of a Minecraft region, which says where its chunks lie.
const SECTOR = 4096;
const REGION_HEADER = 2 * SECTOR;
/** 1,024 chunks of the most sectors that one can have. */
const MAX_REGION_BYTES = 1024 * 256 * SECTOR;

export interface RegionEntry {
  /** `x + 32 * z` within the region. */
  readonly slot: number;
  /** In bytes: where the chunk starts, and the space that it is given. */
  readonly start: number;
  readonly room: number;
}

export function regionEntries(bytes: Uint8Array): RegionEntry[] {
  const table = new DataView(bytes.buffer, bytes.byteOffset);
  return Array.from({ length: 1024 }, (_, slot) => {
    const entry = table.getUint32(4 * slot);
    return { slot, start: (entry >>> 8) * SECTOR, room: (entry & 255) * SECTOR };
  }).filter(({ start, room }) => start + room > 0);
}

export const isPlausible = ({ start, room }: RegionEntry): boolean =>
  start >= REGION_HEADER && start < MAX_REGION_BYTES && room > 0;

/** The bytes that a chunk claims after its length: one for its compression, then its data. 0 outside the file. */
export function storedLength(bytes: Uint8Array, { start }: RegionEntry): number {
  if (start < REGION_HEADER || start + 5 > bytes.length) return 0;
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(start);
}

/** A region has no signature. Its table has only small offsets or, where it is damaged, still leads to chunks. */
export function isRegion(bytes: Uint8Array): boolean {
  if (bytes.length < REGION_HEADER) return false;
  const entries = regionEntries(bytes);
  if (entries.length === 0) return bytes.length === REGION_HEADER;
  const sound = entries.filter((entry) => {
    const length = storedLength(bytes, entry);
    return length > 0 && length < entry.room && bytes[entry.start + 4] > 0;
  });
  return entries.every(isPlausible) || 2 * sound.length >= entries.length;
}

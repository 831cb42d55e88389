/** A region file of chunks, each a compression type and its data. */
export function regionFile(chunks: readonly (readonly [number, Uint8Array])[]): Buffer {
  const header = Buffer.alloc(8192);
  let sector = 2;
  const bodies = chunks.map(([compression, data], slot) => {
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

import type { Resources } from './resources.js';

/** The two triangles of a quad whose four vertices are in zigzag order. */
export const QUAD_CORNERS = [0, 1, 2, 2, 1, 3] as const;

/** A `uint16` index buffer for up to 16,384 quads, with which a vertex shader runs four times per quad, not six. */
export function quadIndexBuffer(resources: Resources, quads: number): GPUBuffer {
  const indices = new Uint16Array(6 * quads).map((_, index) => 4 * Math.floor(index / 6) + QUAD_CORNERS[index % 6]);
  const buffer = resources.indices('quad indices', indices.byteLength);
  resources.device.queue.writeBuffer(buffer, 0, indices);
  return buffer;
}

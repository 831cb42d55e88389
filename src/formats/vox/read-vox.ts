import { boxBetween, forEachCell, tilesOf, type Box } from '../../core/box.js';
import { CHUNK_CELLS, CHUNK_SIZE, chunkKey, chunkOriginOf, indexInChunk } from '../../world/chunk.js';
import { VoxelWorld } from '../../world/voxel-world.js';
import { checkLimit, MAX_FILE_CHUNKS } from '../limits.js';
import { readVoxChunks, type VoxModel } from './chunks.js';
import { voxPalette } from './palette.js';
import { flattenScene, transformPoint, type Instance } from './scene.js';

const MAX_VOX_VOXELS = 2 ** 27;

/** The lowest and highest voxel coordinates that a model uses, whatever its stated size. */
function usedCorners({ voxels }: VoxModel): number[][] {
  const [low, high] = [
    [255, 255, 255],
    [0, 0, 0],
  ];
  for (let at = 0; at < voxels.length; at += 4) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], voxels[at + axis]);
      high[axis] = Math.max(high[axis], voxels[at + axis]);
    }
  }
  return [low, high];
}

/** The chunks that each instance touches, in chunk coordinates. Refuses a scene that is too large. */
function measure(instances: readonly Instance[]): Box[] {
  checkLimit(
    'voxels once instanced',
    instances.reduce((sum, { model }) => sum + model.voxels.length / 4, 0),
    MAX_VOX_VOXELS,
  );
  const corners = new Map(
    [...new Set(instances.map(({ model }) => model))].map((model) => [model, usedCorners(model)]),
  );
  const touched = new Set<string>();
  let visits = 0;
  return instances.map((instance) => {
    const [a, b] = corners.get(instance.model)!.map((corner) => transformPoint(instance, corner));
    const box = boxBetween(
      a.map((value, axis) => Math.min(value, b[axis])),
      a.map((value, axis) => Math.max(value, b[axis]) + 1),
    );
    const chunks = tilesOf(box, CHUNK_SIZE);
    forEachCell(chunks, (x, y, z) => {
      touched.add(`${x},${y},${z}`);
      visits++;
    });
    checkLimit('or more chunks of 32³ cells', touched.size, MAX_FILE_CHUNKS);
    checkLimit('or more overlaps of a model with a chunk', visits, 256 * MAX_FILE_CHUNKS);
    return chunks;
  });
}

export function readVox(bytes: Uint8Array, warn: (message: string) => void): VoxelWorld {
  const file = readVoxChunks(bytes);
  const instances = flattenScene(file).filter(({ model }) => model.voxels.length > 0);
  const ranges = measure(instances);
  if (file.nodes.size === 0 && file.models.length > 1)
    warn(`The file has ${file.models.length} models and no scene to place them in. Only the first was read.`);
  else if (instances.length === 0 && file.models.some(({ voxels }) => voxels.length > 0))
    warn("All of the file's models were left out, because they are hidden or not in its scene.");
  const chunks = new Map<string, { box: Box; ids: Uint16Array }>();
  const chunkAt = (cell: number[]): Uint16Array => {
    const key = chunkKey(cell);
    if (!chunks.has(key)) {
      chunks.set(key, {
        box: { origin: chunkOriginOf(cell), size: CHUNK_SIZE },
        ids: new Uint16Array(CHUNK_CELLS),
      });
    }
    return chunks.get(key)!.ids;
  };

  instances.forEach(({ model: { voxels }, rows: [toX, toY, toZ], shift }, index) => {
    const { origin, size } = ranges[index];
    const near: Uint16Array[] = [];
    for (let at = 0; at < voxels.length; at += 4) {
      if (voxels[at + 3] === 0) continue;
      const x = toX[0] * voxels[at] + toX[1] * voxels[at + 1] + toX[2] * voxels[at + 2] + shift[0];
      const y = toY[0] * voxels[at] + toY[1] * voxels[at + 1] + toY[2] * voxels[at + 2] + shift[1];
      const z = toZ[0] * voxels[at] + toZ[1] * voxels[at + 1] + toZ[2] * voxels[at + 2] + shift[2];
      const nearIndex = (x >> 5) - origin[0] + size[0] * ((z >> 5) - origin[2] + size[2] * ((y >> 5) - origin[1]));
      (near[nearIndex] ??= chunkAt([x, y, z]))[indexInChunk(x, y, z)] = voxels[at + 3];
    }
  });

  const world = new VoxelWorld({ palette: voxPalette(file) });
  for (const [key, { box, ids }] of chunks) {
    world.setBlocks(box, ids);
    chunks.delete(key);
  }
  return world;
}

import type { ModelOptions } from 'fulgur';

/** From 0 to 1 on each axis, with the whole of a texture on each face. */
export function cubeMesh(): Required<Pick<ModelOptions, 'positions' | 'normals' | 'uvs' | 'indices'>> {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (let face = 0; face < 6; face++) {
    const [axis, isHigh] = [face >> 1, face & 1];
    for (const [u, v] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ]) {
      positions.push(...[0, 1, 2].map((each) => [isHigh, u, v][(each - axis + 3) % 3]));
      normals.push(...[0, 0, 0].with(axis, 2 * isHigh - 1));
      uvs.push(u, v);
    }
    indices.push(...(isHigh ? [0, 1, 2, 2, 1, 3] : [0, 2, 1, 1, 2, 3]).map((corner) => 4 * face + corner));
  }
  return { positions, normals, uvs, indices };
}

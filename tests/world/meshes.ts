// Small meshes for blocks' models.
import type { BlockModel, Vec3 } from 'fulgur';

/** A box whose pictures lie as those of a plain block do: upright on the sides, with -z up on top. */
export function boxModel(min: Vec3, max: Vec3, faces = [0, 1, 2, 3, 4, 5]): BlockModel {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (const face of faces) {
    const [axis, side] = [face >> 1, face & 1];
    indices.push(...(side ? [0, 1, 3, 0, 3, 2] : [0, 3, 1, 0, 2, 3]).map((corner) => corner + positions.length / 3));
    for (let corner = 0; corner < 4; corner++) {
      const isHigh = [side, corner & 1, corner >> 1];
      const [x, y, z] = min.map((low, along) => (isHigh[(along - axis + 3) % 3] ? max[along] : low));
      positions.push(x, y, z);
      normals.push(...[0, 0, 0].with(axis, 2 * side - 1));
      uvs.push([z, 1 - z, x, x, 1 - x, x][face], [1 - y, 1 - y, 1 - z, z, 1 - y, 1 - y][face]);
    }
  }
  return { positions, normals, uvs, indices };
}

export const CUBE_MODEL: BlockModel = boxModel([0, 0, 0], [1, 1, 1]);

/** A plane that rises from the cell's floor at +z to its top at -z. */
export const RAMP_MODEL: BlockModel = {
  positions: [0, 0, 1, 1, 0, 1, 0, 1, 0, 1, 1, 0],
  normals: Array.from({ length: 12 }, (_, at) => (at % 3 ? Math.SQRT1_2 : 0)),
  uvs: [0, 1, 1, 1, 0, 0, 1, 0],
  indices: [0, 1, 2, 2, 1, 3],
};

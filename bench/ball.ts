import type { ModelOptions } from 'fulgur';

/** A ball one block across, with about as many triangles as a blocky character has. */
export function ballMesh(rings = 8, columns = 12): ModelOptions {
  const [normals, indices]: number[][] = [[], []];
  for (let ring = 0; ring <= rings; ring++) {
    for (let column = 0; column < columns; column++) {
      const [down, around] = [(Math.PI * ring) / rings, (2 * Math.PI * column) / columns];
      normals.push(Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around));
      const [own, next] = [column, (column + 1) % columns].map((each) => ring * columns + each);
      if (ring < rings) indices.push(own, next, own + columns, next, next + columns, own + columns);
    }
  }
  return { positions: normals.map((value) => value / 2), normals, indices, color: '#d8c8b0' };
}

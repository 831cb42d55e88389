/** A cell's faces in the order used everywhere: face `f` lies on axis `f >> 1`, and `f ^ 1` is its opposite. */
export const FACES = ['-x', '+x', '-y', '+y', '-z', '+z'] as const;
export type Face = (typeof FACES)[number];

/** The step to the neighbour behind each face. */
export const FACE_NORMALS = [
  [-1, 0, 0],
  [1, 0, 0],
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
] as const;

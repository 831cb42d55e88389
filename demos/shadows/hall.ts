import { VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { terrainPalette, type Scene } from 'fulgur/terrain';

/** A pillared hall with tall windows, a red wall and a screen of stained glass, made to throw shadows and to bounce light. */
export function hallScene(): Scene & { room: Box } {
  const room = { origin: [-16, 0, -14], size: [33, 9, 32] };
  const world = new VoxelWorld({ palette: [...terrainPalette(), { name: 'red plaster', color: '#b8402c' }] });
  const fill = (origin: Vec3, size: Vec3, name: string): void => world.fill({ origin, size }, world.idOf(name));
  fill([-17, -1, -15], [35, 11, 34], 'cobbles');
  fill([-16, -1, -14], [33, 1, 32], 'plaster');
  fill(room.origin, room.size, 'air');
  fill([-16, 9, -14], [33, 1, 32], 'plaster');
  fill([17, 0, -14], [1, 9, 32], 'red plaster');
  for (const x of [-13, -6, 6, 13]) {
    fill([x - 1, 2, -15], [3, 6, 1], 'air');
    fill([x, 2, -15], [1, 6, 1], 'post');
  }
  for (const z of [-10, 0, 10]) fill([-17, 2, z - 1], [1, 6, 3], 'air');
  for (const x of [-8, -3, 5, 10])
    for (const z of [-7, -2, 5]) fill([x, 0, z], [1, z === 5 ? 3 : 9, 1], z === 5 ? 'log' : 'cobbles');
  ['red glass', 'cobbles', 'blue glass', 'cobbles', 'red glass', 'cobbles', 'glass'].forEach((name, step) =>
    fill([step - 2, 0, -5], [1, 4, 1], name),
  );
  fill([-2, 4, -5], [7, 1, 1], 'slab');
  fill([-2, 0, 3], [1, 1, 1], 'planks');
  fill([3, 0, 3], [2, 1, 1], 'planks');
  fill([1, 2, -8], [1, 1, 1], 'white lamp');
  fill([-12, 0, -4], [1, 2, 1], 'post');
  fill([-12, 2, -4], [1, 1, 1], 'cyan crystal');
  fill([13, 0, -9], [1, 1, 1], 'violet crystal');
  fill([1, 2, 1], [1, 1, 1], 'lantern');
  return {
    world,
    room,
    bounds: { origin: [-17, -1, -15], size: [35, 11, 34] },
    camera: { position: [1.5, 8, 15], target: [1.5, 0.5, 0.5], fieldOfView: 58 },
  };
}

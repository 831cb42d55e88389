// A hill with a cave in it, and its faces as an ordinary three.js geometry.
import { VoxelWorld } from 'fulgur';
import { BufferGeometry, Float32BufferAttribute } from 'three/webgpu';
import { addBoxFace, type Triangles } from '../shell/triangles.js';

export const bounds = { origin: [-32, 0, -28], size: [64, 24, 60] };
const [AIR, ROCK, GRASS, GRAVEL, LANTERN, CYAN, ROSE] = [0, 1, 2, 3, 4, 5, 6];

function* cells(): Generator<number[]> {
  const { origin, size } = bounds;
  for (let y = 0; y < size[1]; y++)
    for (let z = 0; z < size[2]; z++) for (let x = 0; x < size[0]; x++) yield [origin[0] + x, y, origin[2] + z];
}

function blockAt([x, y, z]: number[]): number {
  const bumps = Math.sin(0.5 * x + 1) * Math.cos(0.4 * z) + 0.6 * Math.sin(0.9 * z + 0.3 * x);
  const hill = 15 * Math.exp(-((((x + 3) / 17) ** 2 + ((z + 10) / 14) ** 2) ** 2));
  const top = Math.floor(1.5 + hill * (1 + 0.07 * bumps));
  const isHollow = y > 1 && z > -17 && Math.hypot(x / 6.5, (y - 2) / 7) < 1 + 0.07 * bumps;
  if (y > top || isHollow) return AIR;
  if (y === 1 && Math.abs(x + 0.5 - Math.sin(z / 5)) < (z < 3 ? 8 : 2.6)) return GRAVEL;
  return y === top ? GRASS : ROCK;
}

export function caveWorld(): VoxelWorld {
  const world = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'rock', color: '#8d8a86' },
      { name: 'grass', color: '#5f8f3a' },
      { name: 'gravel', color: '#a39378' },
      { name: 'lantern', color: '#ffc470', emission: [15, 13, 10] },
      { name: 'cyan crystal', color: '#5fe4f0', emission: [8, 14, 15] },
      { name: 'rose crystal', color: '#ff6f96', emission: [15, 9, 12] },
    ],
  });
  world.setBlocks(bounds, Uint16Array.from(cells(), blockAt));
  const lamps = [
    [-6, 4, 5, LANTERN],
    [5, 4, 5, LANTERN],
    [-5, 2, -4, ROSE],
    [3, 2, -12, CYAN],
    [-3, 2, -14, CYAN],
  ];
  for (const [x, y, z, id] of lamps) {
    if (y > 2) world.fill({ origin: [x, 2, z], size: [1, y - 2, 1] }, ROCK);
    world.setBlock([x, y, z], id);
  }
  return world;
}

/** The visible faces of the blocks that glow, or of those that do not. */
export function blockGeometry(world: VoxelWorld, glowing: boolean): BufferGeometry {
  const triangles: Triangles = { positions: [], normals: [], colors: [] };
  for (const cell of cells()) {
    const id = world.getBlock(cell);
    if (id === AIR || id >= LANTERN !== glowing) continue;
    const grain = 0.85 + 0.2 * (Math.abs(Math.sin(cell[0] * 12.9 + cell[1] * 78.2 + cell[2] * 37.7) * 437.5) % 1);
    const color = world.palette[id].color.map((channel) => channel * grain);
    for (let face = 0; face < 6; face++) {
      const [axis, side] = [face >> 1, face & 1];
      const next = cell.with(axis, cell[axis] + 2 * side - 1);
      if (next[1] >= 0 && world.getBlock(next) === AIR) addBoxFace(triangles, cell, [1, 1, 1], face, color);
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(triangles.positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(triangles.normals, 3))
    .setAttribute('color', new Float32BufferAttribute(triangles.colors, 4));
}

// The planner's first frames take several times as long as later ones, until the JavaScript engine has compiled it. So it plans
// a small scene once, while the shaders compile.
import { VoxelWorld } from '../world/voxel-world.js';
import { checkState, type BounceSettings } from './options.js';
import { BouncePlanner } from './planner.js';

const BOUNDS = { origin: [0, 0, 0], size: [48, 16, 48] };
const ROOF = { origin: [4, 6, 4], size: [20, 1, 20] };
const FRAMES = 24;
let isRehearsed = false;

export function rehearse(settings: BounceSettings): void {
  if (isRehearsed) return;
  isRehearsed = true;
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }, { name: 'lamp', emission: 15 }] });
  world.fill({ ...BOUNDS, size: BOUNDS.size.with(1, 2) }, 1);
  world.fill(ROOF, 1);
  const planner = new BouncePlanner({ ...settings, world, bounds: BOUNDS }, Infinity);
  planner.state = checkState({ sun: { direction: [1, 2, 1], color: [1, 1, 1] }, focus: [8, 4, 8] });
  for (let frame = 0; frame < FRAMES; frame++) {
    world.setBlock([frame, 2, 8], 1 + (frame % 2));
    if (frame === FRAMES / 2) planner.moveTo([16, 0, 0]);
    planner.plan(2 ** 21);
  }
}

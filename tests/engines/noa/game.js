// An ordinary noa game. The test copies it beside the manual's `light-noa.js`, and calls what it puts on `window`.
import './forks.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Clock } from 'fulgur/cpu';
import { Engine } from 'noa-engine';
import { lightNoa } from './light-noa.js';

const [GRASS, ROCK, LAMP] = [1, 2, 3];
/** Sealed huts stand this far apart along x. */
const HUT_SPACING = 160;

const noa = new Engine({ silent: true, chunkSize: 16, chunkAddDistance: [1.8, 1.2], chunkRemoveDistance: [3, 2] });
const clock = new Clock({ time: 'day' });
const palette = [{ name: 'air' }, { name: 'grass' }, { name: 'rock' }, { name: 'lamp', emission: [0, 0, 15] }];
const { flood, light } = await lightNoa(noa, { palette, clock });

const atlas = Object.assign(document.createElement('canvas'), { width: 4, height: 8 });
const pen = atlas.getContext('2d');
['#20c020', '#c0c0c0'].forEach((color, at) => Object.assign(pen, { fillStyle: color }).fillRect(0, 4 * at, 4, 4));
noa.registry.registerMaterial('grass', { textureURL: atlas.toDataURL(), atlasIndex: 0 });
noa.registry.registerMaterial('rock', { textureURL: atlas.toDataURL(), atlasIndex: 1 });
noa.registry.registerMaterial('lamp', { color: [1, 1, 1] });
noa.registry.registerBlock(GRASS, { material: 'grass' });
noa.registry.registerBlock(ROCK, { material: 'rock' });
noa.registry.registerBlock(LAMP, { material: 'lamp' });

let hasRoofs = true;
function blockAt(x, y, z) {
  const along = ((x % HUT_SPACING) + HUT_SPACING) % HUT_SPACING;
  const fromMiddle = Math.max(Math.abs(along - 5), Math.abs(z - 5));
  if (y < 0) return fromMiddle <= 3 ? ROCK : GRASS;
  return (fromMiddle === 3 && y <= 4) || (fromMiddle < 3 && y === 4 && hasRoofs) ? ROCK : 0;
}
noa.world.on('worldDataNeeded', (id, voxels, x, y, z) => {
  for (let at = 0; at < 16 ** 3; at++) {
    const [i, j, k] = [at >> 8, (at >> 4) & 15, at & 15];
    voxels.set(i, j, k, blockAt(x + i, y + j, z + k));
  }
  noa.world.setChunkData(id, voxels);
});

const { scene } = noa.rendering;
const torch = Object.assign(new PointLight('torch', Vector3.Zero(), scene), { intensity: 0 });
const crate = Object.assign(CreateBox('crate', { size: 0.5 }, scene), {
  material: noa.rendering.makeStandardMaterial('crate'),
});
const entity = noa.entities.add([0, -9, 0], 0.5, 0.5, light(crate), [0, 0.25, 0], false, false);
noa.entities.removeComponent(noa.playerEntity, noa.entities.names.shadow);
noa.entities.getPhysicsBody(noa.playerEntity).gravityMultiplier = 0;
noa.camera.pitch = 1.5;

const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
Object.assign(window, {
  noa,
  flood,
  light,
  standAt: (position) => noa.entities.setPosition(noa.playerEntity, position),
  putCrateAt: (position) => noa.entities.setPosition(entity, position),
  putTorchAt(position) {
    torch.intensity = position ? 1 : 0;
    if (position) torch.position.fromArray(noa.globalToLocal(position, null, []));
  },
  generateWithoutRoofs() {
    hasRoofs = false;
    noa.world.invalidateVoxelsInAABB({ base: [160, 0, 0], max: [176, 16, 16] });
  },
  /** What is under the player's feet. */
  look() {
    const { canvas } = noa.container;
    copy.drawImage(canvas, canvas.width / 2, canvas.height / 2, 1, 1, 0, 0, 1, 1);
    return [...copy.getImageData(0, 0, 1, 1).data].slice(0, 3);
  },
});
noa.off('targetBlockChanged', noa.defaultBlockHighlightFunction);
document.body.dataset.ready = 'true';

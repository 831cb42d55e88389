// How many rays a still's bounced light can afford.
import { maxFacesOn } from '../bounce/storage.js';
import { forEachCell, growBox, splitBox, type Box } from '../core/box.js';
import { clamp } from '../core/scalar.js';
import { isSoftwareAdapter } from '../gpu/adapter.js';
import { CHUNK_SIZE } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { BounceTuning } from '../bounce/options.js';

/** On a software adapter, faces times rays for each: this many settle in about half a minute. */
const SOFTWARE_RAYS = { inAll: 3e7, least: 64, most: 768 };
/** On a software adapter, a scene with more faces takes about a minute however few rays it gets. */
const SOFTWARE_FACES = 150_000;
const HARDWARE_RAYS_PER_FACE = 1024;
/** Probes take room too, and the count is rough. */
const FACE_ROOM_SHARE = 0.7;
const RAYS_PER_SUBMIT = 2 ** 22;
/** More than the device's own limit comes to. */
const MOST_BYTES = 2 ** 30;

/** About: it counts where a block meets air along x, y and z. */
function countFaces(world: VoxelWorld, bounds: Box): number {
  let faces = 1;
  for (const box of splitBox(bounds, CHUNK_SIZE)) {
    const grown = growBox(box, 1);
    const [ids, [width, , depth]] = [world.idsIn(grown), grown.size];
    forEachCell({ origin: [1, 1, 1], size: box.size }, (x, y, z) => {
      const at = x + width * (z + depth * y);
      faces +=
        Number(!ids[at] !== !ids[at - 1]) +
        Number(!ids[at] !== !ids[at - width]) +
        Number(!ids[at] !== !ids[at - width * depth]);
    });
  }
  return faces;
}

/** `isAffordable` is false for a scene that would take minutes, or that the device has no room for. */
export function budgetFor(
  device: GPUDevice,
  world: VoxelWorld,
  bounds: Box,
  hasSky: boolean,
): { bounce: BounceTuning; isAffordable: boolean } {
  const [{ inAll, least, most }, faces] = [SOFTWARE_RAYS, countFaces(world, bounds)];
  const isSoftware = isSoftwareAdapter(device.adapterInfo);
  const raysPerFace = isSoftware ? 16 * Math.round(clamp(inAll / faces, least, most) / 16) : HARDWARE_RAYS_PER_FACE;
  // With lamps as the only light, fewer rays show as blotches.
  const softwareFaces = hasSky ? SOFTWARE_FACES : inAll / most;
  const isAffordable = faces <= (isSoftware ? softwareFaces : FACE_ROOM_SHARE * maxFacesOn(device));
  return { bounce: { raysPerFace, raysPerFrame: RAYS_PER_SUBMIT, maxByteLength: MOST_BYTES }, isAffordable };
}

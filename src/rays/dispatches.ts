// Cuts a bake into dispatches that each end well before a driver would give up on the GPU and reset it.
import { texelCount, type BakeJob } from './planner.js';

export const MAX_RAYS_PER_DISPATCH = 2 ** 21;

export interface TexelRange {
  readonly firstTexel: number;
  readonly endTexel: number;
}

/** Texels are numbered through all the jobs. Each is counted as if it cast to every lamp of its patch, and at least once. */
export function splitIntoDispatches(
  jobs: readonly BakeJob[],
  texelsPerBlock: number,
  softSamples: number,
): TexelRange[] {
  const ends: number[] = [];
  let [texel, room] = [0, MAX_RAYS_PER_DISPATCH];
  for (const { patch, lamps } of jobs) {
    const rays = lamps.reduce((sum, { radius }) => sum + (radius > 0 ? softSamples : 1), 0) || 1;
    for (let left = texelCount(patch, texelsPerBlock); left > 0;) {
      if (room < rays && room < MAX_RAYS_PER_DISPATCH) {
        ends.push(texel);
        room = MAX_RAYS_PER_DISPATCH;
      }
      const taken = Math.min(left, Math.max(1, Math.floor(room / rays)));
      texel += taken;
      left -= taken;
      room -= taken * rays;
    }
  }
  return [...ends, texel].map((endTexel, index) => ({ firstTexel: ends[index - 1] ?? 0, endTexel }));
}

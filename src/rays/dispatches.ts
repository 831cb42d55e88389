// Cuts a bake into dispatches that each end well before a driver would give up on the GPU and reset it.
import { BAKE_JOB_WORDS as AT } from '../../wgsl/rays/bake.wgsl';
import { JOB_WORDS, type BakeJobs } from './jobs.js';

export const MAX_RAYS_PER_DISPATCH = 2 ** 21;

export interface TexelRange {
  readonly firstTexel: number;
  readonly endTexel: number;
}

/** Texels are numbered through all the jobs. Each is counted as if it cast to every lamp of its patch, and at least once. */
export function splitIntoDispatches({ records, raysPerTexel }: BakeJobs): TexelRange[] {
  const ends: number[] = [];
  let texel = 0;
  let room = MAX_RAYS_PER_DISPATCH;
  for (let job = 0, at = 0; job < raysPerTexel.length; job++, at += JOB_WORDS) {
    const rays = raysPerTexel[job] || 1;
    for (let left = (records[at + AT.texels] + 2) * (records[at + AT.texels + 1] + 2); left > 0;) {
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

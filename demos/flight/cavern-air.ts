import type { Frame, Vec3 } from 'fulgur';
import { clamp } from '../shell/space.js';
import { CAVERN } from './cavern.js';

const AMBIENT = [0.11, 0.075, 0.07];
const FOG = { color: '#4a1c12', distance: 105 };
/** The air is wholly the cavern's up to its top and this far from its middle, which takes in the stairs. */
const REACH = 44;
/** Along z there are no stairs to take in. */
const NARROWING = 1.6;
/** It thins out over this many blocks beyond. */
const FADE = { upward: 5, outward: 12 };

/**
 * What a frame has in the cavern. Light and fog come in by degrees on the way down, and the glow around lamps goes, as
 * it needs a sky. The sky itself goes last, where none of its light is left to see. `shafts` is the quality's own.
 */
export function airAt([x, y, z]: Vec3, shafts: number): Pick<Frame, 'sky' | 'ambient' | 'fog' | 'shafts'> {
  const away = Math.hypot(x - CAVERN.x, NARROWING * (z - CAVERN.z));
  const share = 1 - clamp(Math.max((y - CAVERN.top) / FADE.upward, (away - REACH) / FADE.outward), 0, 1);
  if (share === 0) return {};
  return {
    sky: share < 1,
    ambient: AMBIENT.map((value) => share * value),
    fog: { color: FOG.color, distance: FOG.distance / share },
    shafts: (1 - share) * shafts,
  };
}

import type { Demos } from '../support/pages.js';
import { usePrograms } from '../support/site.js';

const PROGRAMS = 'tests/engines/programs';
const OLDEST = { three: 'three-0.160', '@babylonjs/core': 'babylon-6.0' };

/** Serves the programs of this folder on the oldest engines that Fulgur supports, or on the newest. */
export const useEngines = (age: 'oldest' | 'newest'): Demos =>
  age === 'oldest' ? usePrograms(PROGRAMS, OLDEST, (page) => !page.includes('webgpu')) : usePrograms(PROGRAMS);

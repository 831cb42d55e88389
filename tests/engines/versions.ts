import { useDemos, type Demos } from '../support/pages.js';

const PACKAGES = {
  oldest: { three: 'three-0.160', '@babylonjs/core': 'babylon-6.0' },
  newest: {},
};

/** Serves the programs of this folder on the oldest engines that Fulgur supports, or on the newest. */
export const useEngines = (age: keyof typeof PACKAGES): Demos => useDemos('tests/engines/programs', PACKAGES[age]);

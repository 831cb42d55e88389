import { checkNumber } from '../core/checks.js';
import { checkBoltFields, naturalDisplacement, type Bolt } from './bolt.js';

export const NATURAL_BRANCHING = 0.62;

/** A forked bolt whose segments turn by about 16°, like real lightning. Any field of `bolt` overrides the preset. */
export function naturalBolt(bolt: Bolt): Bolt {
  const displacement = checkBoltFields('bolt', bolt).displacement ?? naturalDisplacement(bolt);
  return { branching: NATURAL_BRANCHING, displacement, detail: displacement / 128 || 1, ...bolt };
}

/** A continuous arc that writhes as `time`, in seconds, advances. Its ends may move. */
export function electricArc(bolt: Bolt, time: number): Bolt {
  return {
    displacement: 1.4 * naturalDisplacement(checkBoltFields('bolt', bolt)),
    color: [0.45, 0.62, 1],
    phase: 1.6 * checkNumber('time', time),
    ...bolt,
  };
}

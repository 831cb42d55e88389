import { checkNumber, checkPoint } from '../core/checks.js';
import { distance } from '../core/vector.js';
import type { Bolt } from './bolt.js';

const lengthOf = ({ from, to }: Bolt): number => distance(checkPoint('from', from), checkPoint('to', to));

/** A forked bolt whose segments turn by about 16°, like real lightning. Any field of `bolt` overrides the preset. */
export function naturalBolt(bolt: Bolt): Bolt {
  return { branching: 0.62, ...bolt };
}

/** A continuous arc that writhes as `time`, in seconds, advances. Its ends may move. */
export function electricArc(bolt: Bolt, time: number): Bolt {
  return {
    displacement: 0.3 * lengthOf(bolt),
    color: [0.45, 0.62, 1],
    phase: 1.6 * checkNumber('time', time),
    ...bolt,
  };
}

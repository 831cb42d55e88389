// Where a crate is: it rolls corner over corner down the chute, flies off its end, and sinks in the lava.
import { CHUTE } from './level.js';
import { CRATE_SIDE } from './props.js';
import { LAVA } from './scenery.js';

export const CRATE_SECONDS = 7.2;
const SPEED = 48;
const GRAVITY = 260;
const SINKING_SPEED = 16;

const LENGTH = Math.hypot(CHUTE.to[0] - CHUTE.from[0], CHUTE.to[1] - CHUTE.from[1]);
const DOWNHILL = [0, 1].map((axis) => (CHUTE.to[axis] - CHUTE.from[axis]) / LENGTH);

export interface CratePose {
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  /** Since it hit the lava: negative before. */
  readonly sinceSplash: number;
}

export function cratePose(seconds: number): CratePose {
  const rolled = Math.min(SPEED * seconds, LENGTH);
  const tipped = Math.PI / 4 + (Math.PI / 2) * ((rolled / CRATE_SIDE) % 1);
  const along = CRATE_SIDE * (Math.floor(rolled / CRATE_SIDE) + 0.5 - Math.SQRT1_2 * Math.cos(tipped));
  const above = CRATE_SIDE * Math.SQRT1_2 * Math.sin(tipped);
  const x = CHUTE.from[0] + along * DOWNHILL[0] - above * DOWNHILL[1];
  const y = CHUTE.from[1] + along * DOWNHILL[1] + above * DOWNHILL[0];

  const [aloft, falling] = [seconds - rolled / SPEED, SPEED * DOWNHILL[1]];
  const flight = (Math.sqrt(falling ** 2 + 2 * GRAVITY * (LAVA.top - 4 - y)) - falling) / GRAVITY;
  const flown = Math.min(aloft, flight);
  return {
    x: x + SPEED * DOWNHILL[0] * flown,
    y: y + falling * flown + (GRAVITY * flown ** 2) / 2 + SINKING_SPEED * (aloft - flown),
    rotation: Math.atan2(-DOWNHILL[1], -DOWNHILL[0]) - ((Math.PI / 2) * (rolled + SPEED * flown)) / CRATE_SIDE,
    sinceSplash: aloft - flight,
  };
}

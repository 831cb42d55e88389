// From the panel's settings and a time to the bolts on screen.
import { electricArc, Lightning, naturalBolt, type Bolt, type Flash, type Vec3 } from 'fulgur';
import { PEAK_SECONDS } from '../shell/called-strikes.js';

export const settings = {
  show: 'still' as 'still' | 'strike' | 'arc',
  dimensions: '3D' as '2D' | '3D',
  count: 1,
  detail: 0.1,
  displacement: 36,
  thickness: 2.2,
  branching: 0.7,
  color: '#d4c8ff',
  seed: 3,
  speed: 1,
  stress: false,
};

export const FIRST_ENDS: readonly Vec3[] = [
  [8, 100, 0],
  [-6, 0, 0],
];
/** In 2D, z is dropped. */
export const ends = [...FIRST_ENDS];

const STRESS_BOLTS = 2000;
const STRIKE_PERIOD = 1.2;
/** A shorter bolt strays less in proportion, or it would be a scribble around its ends. */
const FULL_LENGTH = 100;
const lightning = new Lightning();

/** Extra bolts fan out from the same cloud. */
function placed(index: number): Pick<Bolt, 'from' | 'to' | 'seed'> {
  const reach = 60 * Math.sqrt(index / (index + 12));
  const to = [ends[1][0] + reach * Math.cos(2.4 * index), ends[1][1], ends[1][2] + reach * Math.sin(2.4 * index)];
  // A 2D view has y down.
  const [from, end] = [ends[0], to].map(([x, y, z]) => (settings.dimensions === '2D' ? [x, -y] : [x, y, z]));
  return { from, to: end, seed: settings.seed + index };
}

function displacementOf({ from, to }: Pick<Bolt, 'from' | 'to'>): number {
  const length = Math.hypot(...from.map((value, axis) => value - to[axis]));
  return settings.displacement * Math.min(1, length / FULL_LENGTH);
}

/** The first time from `time` on at which a strike is at its peak. */
export const nextPeak = (time: number): number =>
  Math.ceil((time - PEAK_SECONDS) / STRIKE_PERIOD) * STRIKE_PERIOD + PEAK_SECONDS;

export interface Moment {
  readonly time: number;
  readonly elapsed: number;
  readonly flashes: boolean;
  /** The picture's height in pixels. */
  readonly height: number;
}

export function boltsAt({ time, elapsed, flashes, height }: Moment): {
  bolts: Bolt[];
  flash?: Pick<Flash, 'from' | 'level'>;
} {
  const { detail, color, stress, show } = settings;
  const count = stress ? STRESS_BOLTS : settings.count;
  const shape = {
    detail,
    color,
    branching: stress ? 0 : settings.branching,
    width: (settings.thickness * height) / 720,
  };
  const shaped = (bolt: Bolt): Bolt => ({ ...bolt, ...shape, displacement: displacementOf(bolt) });
  const each = Array.from({ length: count }, (_, index) => shaped(placed(index)));
  if (show === 'arc') {
    // Its writhing is a flicker wherever it passes.
    return { bolts: each.map((bolt) => electricArc({ ...bolt, intensity: 30 / count }, flashes ? time : 0)) };
  }
  if (show === 'still') {
    return {
      bolts: each.map((bolt) => naturalBolt({ ...bolt, intensity: 70 / count, fadeIn: 0.15 })),
      flash: { from: ends[0], level: 1 },
    };
  }
  const strikes = each.map(({ from, to, seed }, index) => {
    const round = Math.floor(time / STRIKE_PERIOD - index / count);
    return { from, to, color, seed: seed! + count * round, time: (round + index / count) * STRIKE_PERIOD };
  });
  const { bolts, flash } = lightning.update({ strikes, time, elapsed, flashes });
  return { bolts: bolts.map(shaped), flash };
}

// The way from the street down to the cavern: a gate, and two flights at a right angle, so that no daylight gets down.
import type { Plot } from './plot.js';

/** The height of the street, of the landing between the flights, and of the balcony in the cavern. */
const [STREET, LANDING, BALCONY] = [20, 8, -4];
const HEADROOM = 4;
/** Each flight is two cells wide. The first lies at these x and runs towards -z, the second at these z towards -x. */
const [WEST, EAST, NORTH, SOUTH] = [-5, -4, 0, 1];
const GATE_Z = SOUTH + STREET - LANDING + 1;
const FOOT_X = WEST - (LANDING - BALCONY);

/** On the balcony. */
export const STAIRS_FOOT = [FOOT_X - 3.5, BALCONY, SOUTH];

/** A slice of the way, by its corners on the floor. */
interface Tread {
  readonly first: readonly number[];
  readonly last: readonly number[];
  readonly block: string;
}

function treads(): Tread[] {
  const upper = Array.from({ length: STREET - LANDING }, (_, step) => {
    const [y, z] = [LANDING + step, SOUTH + 1 + step];
    return { first: [WEST, y, z], last: [EAST, y, z], block: 'steps +z' };
  });
  const lower = Array.from({ length: LANDING - BALCONY }, (_, step) => {
    const [x, y] = [FOOT_X + step, BALCONY + step];
    return { first: [x, y, NORTH], last: [x, y, SOUTH], block: 'steps +x' };
  });
  return [
    ...upper,
    { first: [WEST, LANDING - 1, NORTH], last: [EAST, LANDING - 1, SOUTH], block: 'cobbles' },
    ...lower,
  ];
}

function buildGate(plot: Plot): void {
  const back = GATE_Z - HEADROOM - 1;
  plot.fill([WEST - 1, STREET, back], [EAST + 1, STREET, GATE_Z], 'bricks');
  plot.fill([WEST - 1, STREET + 1, GATE_Z], [EAST + 1, STREET + 1, GATE_Z], 'bricks');
  plot.fill([WEST, STREET, back + 1], [EAST, STREET + 2, GATE_Z + 1], 'air');
  for (const x of [WEST - 1, EAST + 1]) plot.set([x, STREET + 1, GATE_Z + 1], 'wall torch +z');
}

function buildBalcony(plot: Plot): void {
  const [front, back] = [FOOT_X - 5, FOOT_X - 1];
  // It steps down to the shore on both sides.
  for (let drop = 0; drop < 5; drop++)
    plot.fill([front, BALCONY - 8, NORTH - 2 - drop], [back, BALCONY - 1 - drop, SOUTH + 2 + drop], 'cobbles');
  plot.fill([front, BALCONY, NORTH - 2], [back, BALCONY + HEADROOM, SOUTH + 2], 'air');
  for (const z of [NORTH - 1, SOUTH + 1]) plot.set([back, BALCONY + 2, z], 'wall torch -x');
}

export function buildStairway(plot: Plot): void {
  // All the walls come first, since each slice's would block its neighbours.
  for (const { first, last } of treads()) {
    const roof = Math.min(last[1] + HEADROOM + 1, STREET - 1);
    plot.fill([first[0] - 1, first[1] - 1, first[2] - 1], [last[0] + 1, roof, last[2] + 1], 'bricks');
  }
  for (const { first, last, block } of treads()) {
    plot.fill(first, last.with(1, last[1] + HEADROOM), 'air');
    plot.fill(first, last, block);
  }
  buildGate(plot);
  buildBalcony(plot);
  plot.set([EAST, LANDING + 7, SOUTH + 5], 'wall torch -x');
  plot.set([WEST, LANDING + 2, NORTH], 'wall torch +z');
  plot.set([FOOT_X + 5, BALCONY + 8, SOUTH], 'wall torch -z');
}

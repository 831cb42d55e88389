// The kinds of animal. Each faces +z and is measured in texels. A head and a leg have their joint at the origin.
import type { Vec3 } from 'fulgur';
import { meshBoxes, type Paint } from '../shell/walking/boxes.js';
import type { Look } from '../shell/walking/figure.js';

export interface Species {
  /** Of the box that collides, in blocks. */
  readonly width: number;
  readonly height: number;
  /** Blocks a second. */
  readonly speed: number;
  readonly trunk: Look;
  readonly head: Look;
  readonly leg: Look;
  readonly neck: Vec3;
  /** In such an order that neighbours in the list swing against each other. */
  readonly hips: readonly Vec3[];
}

const [BLACK, WHITE, PINK] = [0x1c1a1c, 0xf2efe6, 0xe89c96];

/** Draws rows of marks on the front. A mark that `inks` lacks shows the coat. */
const faced =
  (coat: number, rows: readonly string[], inks: Record<string, number> = {}): Paint =>
  ({ face, column, row }) => {
    const palette: Record<string, number> = { '#': BLACK, o: WHITE, ...inks };
    return (face === '+z' ? palette[rows[row]?.[column]] : undefined) ?? coat;
  };

const leg = (side: number, length: number, coat: number, hoof: number): Look =>
  meshBoxes([
    [[-side / 2, -length, -side / 2], [side, length + 1, side], ({ point }) => (point[1] < 1 - length ? hoof : coat)],
  ]);

const fourHips = (x: number, y: number, z: number): Vec3[] => [
  [-x, y, z],
  [x, y, z],
  [x, y, -z],
  [-x, y, -z],
];

const wool: Paint = ({ point: [x, y, z] }) => (Math.sin(2.1 * x + y) * Math.sin(1.7 * z - y) > 0.45 ? 0xd9d3c4 : WHITE);
const piebald: Paint = ({ point: [x, y, z] }) =>
  Math.sin(0.5 * z + 1) + Math.sin(0.45 * y + 0.3 * x) + 0.5 * Math.sin(0.9 * x + 0.8 * z) > 0.35 ? WHITE : 0x5a3a26;

const sheep: Species = {
  width: 0.9,
  height: 1.2,
  speed: 1.1,
  trunk: meshBoxes([
    [[-5, 7, -7], [10, 9, 14], wool],
    [[-1, 11, -9], [2, 4, 2], wool],
  ]),
  head: meshBoxes([
    [[-3, -2, 0], [6, 6, 6], faced(0x574a44, ['', 'o#..#o', '', '', '..pp..'], { p: PINK })],
    [[-3.5, 3.5, -1], [7, 2, 6], wool],
    [[-5, 1.5, 1], [10, 1, 2], 0x463b36],
  ]),
  leg: leg(3, 7, 0x574a44, BLACK),
  neck: [0, 14, 6],
  hips: fourHips(3, 7, 4.5),
};

const pig: Species = {
  width: 0.9,
  height: 0.9,
  speed: 1.3,
  trunk: meshBoxes([
    [[-5, 4, -7], [10, 8, 14], ({ point: [x, y, z] }) => (y < 6 + Math.sin(z + x) ? 0xbd8672 : PINK)],
    [[-0.5, 9, -9], [1, 2, 2], 0xd67f7f],
  ]),
  head: meshBoxes([
    [[-4, -3, 0], [8, 7, 6], faced(PINK, ['', '', 'o#....#o'])],
    [[-2, -2.5, 6], [4, 3, 1], faced(0xf4b6b0, ['', 'n..n'], { n: 0x8c4448 })],
    [[-4.5, 3, 2], [2, 2, 1], 0xd67f7f],
    [[2.5, 3, 2], [2, 2, 1], 0xd67f7f],
  ]),
  leg: leg(3, 4, PINK, 0x6b4a40),
  neck: [0, 9, 6],
  hips: fourHips(3, 4, 4.5),
};

const cow: Species = {
  width: 0.98,
  height: 1.4,
  speed: 0.9,
  trunk: meshBoxes([
    [[-6, 10, -9], [12, 10, 18], piebald],
    [[-2, 8, -6], [4, 2, 4], PINK],
    [[-0.5, 11, -10], [1, 8, 1], 0x3c281c],
  ]),
  head: meshBoxes([
    [[-4, -4, 0], [8, 8, 6], faced(0x5a3a26, ['..oooo..', '...oo...', 'o#.oo.#o', '...oo...'])],
    [[-3, -4.5, 5], [6, 4, 3], faced(0xdcae9e, ['', '.#..#.'])],
    [[-5, 3, 2], [1, 3, 1], 0xe0d4b4],
    [[4, 3, 2], [1, 3, 1], 0xe0d4b4],
  ]),
  leg: leg(4, 10, 0xe4ddd0, 0x2c2420),
  neck: [0, 17, 8],
  hips: fourHips(3.5, 10, 6.5),
};

const hen: Species = {
  width: 0.45,
  height: 0.8,
  speed: 1.2,
  trunk: meshBoxes([
    [[-2.5, 4, -3.5], [5, 5, 7], 0xb8622c],
    [[-3.5, 5, -2.5], [7, 3, 5], ({ column }) => (column % 2 ? 0x8e4620 : 0xa35426)],
    [[-1, 7, -5.5], [2, 4, 3], 0x27352e],
  ]),
  head: meshBoxes([
    [[-2, 0, -1], [4, 5, 3], faced(0xd98c3c, ['', '#..#'])],
    [[-1, 2, 2], [2, 1, 2], 0xf0c040],
    [[-0.5, 0, 2], [1, 2, 1], 0xd02c24],
    [[-0.5, 5, -0.5], [1, 1, 2], 0xd02c24],
  ]),
  leg: meshBoxes([
    [[-0.5, -3, -0.5], [1, 4, 1], 0xe0ac38],
    [[-1, -4, -0.5], [2, 1, 2], 0xe0ac38],
  ]),
  neck: [0, 7.5, 3],
  hips: [
    [-1.3, 4, 0],
    [1.3, 4, 0],
  ],
};

export const SPECIES = { sheep, pig, cow, hen };

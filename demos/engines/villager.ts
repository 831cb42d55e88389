// Someone who walks round the pond. He is no block, so his shadow comes from the engine's own shadow map.
import { mat4d } from 'wgpu-matrix';
import { approach, Body } from '../shell/walking/body.js';
import { meshBoxes, TEXELS_PER_BLOCK, type Texel } from '../shell/walking/boxes.js';
import type { Figure, Look } from '../shell/walking/figure.js';
import type { Land } from '../shell/walking/obstacles.js';

const ROUND = [
  [-4.2, 7],
  [-3, 13.5],
  [10, 13.5],
  [12.5, 8],
  [11, 1.5],
  [-4.5, 1.6],
];
const SPEED = 1.3;
const [SKIN, HAIR, SHIRT, TROUSERS, STRAW] = [0xd9a27c, 0x5a3a22, 0xb8452f, 0x3c4a6e, 0xd8b860];

function headColor({ face, column, row }: Texel): number {
  if (face !== '+z') return row < 4 ? HAIR : SKIN;
  if (row === 2 && (column === 1 || column === 5)) return 0x23201e;
  return row > 3 && column > 0 && column < 6 ? HAIR : SKIN;
}

const TRUNK = meshBoxes([
  [[-4, 0, -2], [8, 10, 4], ({ row }) => (row === 9 ? HAIR : SHIRT)],
  [[-3.5, 10, -3.5], [7, 6, 7], headColor],
  [[-5.5, 16, -5.5], [11, 1, 11], STRAW],
  [[-3, 17, -3], [6, 2, 6], STRAW],
]);
const ARM = meshBoxes([[[-1.5, -9, -1.5], [3, 10, 3], ({ point }) => (point[1] < -6 ? SKIN : SHIRT)]]);
const LEG = meshBoxes([[[-1.5, -11, -1.5], [3, 11, 3], ({ point }) => (point[1] < -9 ? HAIR : TROUSERS)]]);
/** Each part's joint in texels, and how far it swings. */
const PARTS: readonly (readonly [Look, x: number, y: number, swing: number])[] = [
  [TRUNK, 0, 11, 0],
  [ARM, -5.5, 20, 0.5],
  [ARM, 5.5, 20, -0.5],
  [LEG, -2, 11, -0.5],
  [LEG, 2, 11, 0.5],
];

export class Villager {
  readonly body = new Body([ROUND[0][0], 0, ROUND[0][1]], 0.6, 1.8);
  #goal = 1;
  /** Radians from +z. */
  #heading = 0;
  #stride = 0.2;

  advance(land: Land, seconds: number): void {
    const { body } = this;
    const [east, south] = [ROUND[this.#goal][0] - body.position[0], ROUND[this.#goal][1] - body.position[2]];
    if (Math.hypot(east, south) < 0.7) this.#goal = (this.#goal + 1) % ROUND.length;
    const turn = Math.atan2(east, south) - this.#heading;
    this.#heading += approach(0, Math.atan2(Math.sin(turn), Math.cos(turn)), 5, seconds);
    body.advance(land, { x: SPEED * Math.sin(this.#heading), z: SPEED * Math.cos(this.#heading), rise: 0 }, seconds);
    this.#stride += body.groundSpeed * seconds;
  }

  figures(): Figure[] {
    const whole = mat4d.rotateY(mat4d.translation([...this.body.shownPosition]), this.#heading);
    return PARTS.map(([look, x, y, swing]) => {
      const joint = mat4d.translate(whole, [x / TEXELS_PER_BLOCK, y / TEXELS_PER_BLOCK, 0]);
      return { look, transform: mat4d.rotateX(joint, swing * Math.sin(4.5 * this.#stride)) };
    });
  }
}

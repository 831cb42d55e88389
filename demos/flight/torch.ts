// The torch in the player's hand, and its light.
import type { PointLight, Vec3 } from 'fulgur';
import { mat4d, vec3d } from 'wgpu-matrix';
import { meshBoxes } from './boxes.js';
import type { Figure, Look } from './figure.js';
import { FIELD_OF_VIEW, type Player } from './player.js';

const HANDLE: Look = meshBoxes([
  [[-1, -14, -1], [2, 12, 2], ({ column }) => (column % 2 ? 0x6b4a2b : 0x553a22)],
  [[-1.5, -2, -1.5], [3, 2, 3], ({ row }) => (row % 2 ? 0x4a4038 : 0x2b2622)],
]);
const FLAME: Look = {
  ...meshBoxes([
    [[-1, 0, -1], [2, 3, 2], ({ point: [, y] }) => (y < 1 ? 0xffe9a0 : y < 2 ? 0xffbe48 : 0xff8a24)],
    [[-0.7, 3, -0.3], [1, 1, 1], 0xf0601a],
  ]),
  glow: 1,
};
/** Small and near, so that it stays inside the player's box and never pokes into a wall. */
const HELD = { distance: 0.17, scale: 0.13 };
const LIGHT = { color: [1, 0.62, 0.3], intensity: 1.2, radius: 0.1, range: 14 };
const WALL_MARGIN = 0.05;
const SWING_SECONDS = 0.25;

/** Its extremes differ by less than the 10% that make a flash. */
export const flicker = (time: number): number => 1 + 0.025 * Math.sin(7.3 * time) + 0.02 * Math.sin(12.1 * time + 1);

export class Torch {
  isHeld = true;
  #time = 0;
  #swingLeft = 0;

  get isSwinging(): boolean {
    return this.#swingLeft > 0;
  }

  swing(): void {
    this.#swingLeft = SWING_SECONDS;
  }

  /** A flame that is not to flicker stays as it is. */
  advance(elapsed: number, flickers: boolean): void {
    if (flickers) this.#time += elapsed;
    this.#swingLeft = Math.max(0, this.#swingLeft - elapsed);
  }

  show(player: Player, aspect: number): { figures: Figure[]; lights: PointLight[] } {
    if (!this.isHeld) return { figures: [], lights: [] };
    const { eye, yaw, pitch, stride, body } = player;
    const halfHeight = HELD.distance * Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    const swing = Math.sin((Math.PI * this.#swingLeft) / SWING_SECONDS);
    const inView = [
      halfHeight * (0.62 * Math.min(aspect, 1.8) + 0.03 * Math.sin(1.6 * stride)),
      halfHeight * (-0.4 + 0.02 * Math.cos(3.2 * stride) - 0.15 * swing),
      -HELD.distance,
    ];
    const hand = mat4d.translate(mat4d.rotateX(mat4d.rotateY(mat4d.translation([...eye]), -yaw), pitch), inView);
    const tilted = mat4d.rotateY(mat4d.rotateZ(mat4d.rotateX(hand, -0.2 - 0.6 * swing), 0.1), 0.25);
    const transform = mat4d.uniformScale(tilted, HELD.scale * Math.min(1, Math.sqrt(aspect)));
    const strength = flicker(this.#time);
    // The player's box is the one place that is sure to be free of blocks.
    const { min, max } = body.box;
    const position: Vec3 = [...vec3d.transformMat4([0, 0.5, 0], transform)].map((value, axis) =>
      Math.min(Math.max(value, min[axis] + WALL_MARGIN), max[axis] - WALL_MARGIN),
    );
    return {
      figures: [
        { look: HANDLE, transform, castsShadow: false },
        { look: FLAME, transform: mat4d.scale(transform, [1, strength ** 3, 1]), castsShadow: false },
      ],
      lights: [{ ...LIGHT, position, intensity: LIGHT.intensity * strength }],
    };
  }
}

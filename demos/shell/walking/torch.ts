// The torch in the player's hand, and its light.
import type { FrameLight } from 'fulgur';
import { mat4d, vec3d, type Mat4d } from 'wgpu-matrix';
import { meshBoxes, TEXELS_PER_BLOCK } from './boxes.js';
import type { Figure, Look } from './figure.js';
import { FIELD_OF_VIEW, type Player } from './player.js';

const HANDLE: Look = meshBoxes([
  [[-1, -14, -1], [2, 12, 2], ({ column }) => (column % 2 ? 0x6b4a2b : 0x553a22)],
  [[-1.5, -3, -1.5], [3, 3, 3], ({ row }) => (row % 2 ? 0x4a4038 : 0x2b2622)],
]);
/** As metal it takes little light from itself, which would bleach it. */
const FIRE: Look = { ...meshBoxes([[[-0.5, -0.5, -0.5], [1, 1, 1], 0xffffff]]), glow: 1, metal: 1 };
/** The flame is cubes that rise, shrink and redden. Lengths are in texels, and `rate` is lives a second. */
const TONGUES = { count: 7, side: 2.3, rise: 5, sway: 0.55, rate: 1.1 };
const HELD = { distance: 0.34, scale: 0.22 };
const LIGHT = { color: [1, 0.62, 0.3], intensity: 1.2, radius: 0.1, range: 14, held: true };
/** A little towards the eye, since from right above the light would only graze the handle. */
const LIGHT_OFFSET = [-0.35, 0.4, 0.5];
const SWING_SECONDS = 0.25;

/** Its extremes differ by less than the 10% that make a flash. */
const flicker = (time: number): number => 1 + 0.025 * Math.sin(7.3 * time) + 0.02 * Math.sin(12.1 * time + 1);

function flame(torch: Mat4d, time: number): Figure[] {
  return Array.from({ length: TONGUES.count }, (_, index) => {
    const age = (TONGUES.rate * time + index / TONGUES.count) % 1;
    const [aside, angle] = [TONGUES.sway * Math.sqrt(age), 2.4 * index + time];
    // Each begins hidden in the torch's head.
    const centre = [aside * Math.cos(angle), (TONGUES.rise + 1.2) * age - 1.2, aside * Math.sin(angle)];
    const placed = mat4d.translate(
      torch,
      centre.map((value) => value / TEXELS_PER_BLOCK),
    );
    return {
      look: FIRE,
      transform: mat4d.uniformScale(placed, TONGUES.side * (1.01 - age ** 2)),
      color: [0.75 - 0.35 * age, 0.06 + 0.4 * (1 - age) ** 1.5, 0.06 * (1 - age) ** 4],
      held: true,
    };
  });
}

export class Torch {
  isHeld = true;
  #time = 0;
  #swingLeft = 0;

  get isSwinging(): boolean {
    return this.#swingLeft > 0;
  }

  /** About 1 while it is held, and else 0. */
  get strength(): number {
    return this.isHeld ? flicker(this.#time) : 0;
  }

  swing(): void {
    this.#swingLeft = SWING_SECONDS;
  }

  /** A flame that is not to flicker stays as it is. */
  advance(elapsed: number, flickers: boolean): void {
    if (flickers) this.#time += elapsed;
    this.#swingLeft = Math.max(0, this.#swingLeft - elapsed);
  }

  show(player: Player, aspect: number): { figures: Figure[]; lights: FrameLight[] } {
    if (!this.isHeld) return { figures: [], lights: [] };
    const { eye, yaw, pitch, stride } = player;
    const halfHeight = HELD.distance * Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    const swing = Math.sin((Math.PI * this.#swingLeft) / SWING_SECONDS);
    const inView = [
      halfHeight * (0.68 * Math.min(aspect, 1.8) + 0.03 * Math.sin(1.6 * stride)),
      halfHeight * (-0.48 + 0.02 * Math.cos(3.2 * stride) - 0.15 * swing),
      -HELD.distance,
    ];
    const hand = mat4d.translate(mat4d.rotateX(mat4d.rotateY(mat4d.translation([...eye]), -yaw), pitch), inView);
    const tilted = mat4d.rotateY(mat4d.rotateZ(mat4d.rotateX(hand, -0.2 - 0.6 * swing), 0.1), 0.25);
    const transform = mat4d.uniformScale(tilted, HELD.scale * Math.min(1, Math.sqrt(aspect)));
    const position = [...vec3d.transformMat4(LIGHT_OFFSET, transform)];
    return {
      figures: [{ look: HANDLE, transform, held: true }, ...flame(transform, this.#time)],
      lights: [{ ...LIGHT, position, intensity: LIGHT.intensity * this.strength }],
    };
  }
}

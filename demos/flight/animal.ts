// One animal: it strolls, grazes, and watches a player who comes near.
import type { Vec3 } from 'fulgur';
import { mat4d, type Mat4d } from 'wgpu-matrix';
import { approach, Body } from '../shell/walking/body.js';
import { TEXELS_PER_BLOCK } from '../shell/walking/boxes.js';
import type { Figure } from '../shell/walking/figure.js';
import { blockAt, isWater, solidBoxesOf, type Land } from '../shell/walking/obstacles.js';
import type { Random } from '../shell/walking/random.js';
import type { Species } from './species.js';

const THOUGHT_SECONDS = 0.1;
const CURIOUS_WITHIN = 4;
const SHY_WITHIN = 1.5;
const GRAZING_NOD = 0.8;
/** In texels: how far the neck reaches out to graze. It also sinks by a share of its height. */
const GRAZING_REACH = { forward: 1, sink: 0.35 };
const GROW_SECONDS = 0.6;

/** The same angle, from -π to π. */
const wrapped = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

export class Animal {
  readonly body: Body;
  readonly #species: Species;
  readonly #random: Random;
  /** Radians from +z towards +x. */
  #heading: number;
  #course: number;
  #doing: 'strolling' | 'grazing' | 'standing' = 'standing';
  #secondsLeft = 0;
  #gait = 0;
  #nod = 0;
  #glance = 0;
  #size: number;

  /** One that arrives in plain sight grows from nothing. */
  constructor(species: Species, position: Vec3, random: Random, isGrown: boolean) {
    this.body = new Body(position, species.width, species.height);
    this.#species = species;
    this.#random = random;
    this.#heading = this.#course = 2 * Math.PI * random();
    this.#size = Number(isGrown);
  }

  /** It thinks several times in a long frame, or it would walk off a cliff between two looks. */
  advance(land: Land, player: Vec3, others: readonly Animal[], elapsed: number): void {
    const thoughts = Math.ceil(elapsed / THOUGHT_SECONDS);
    for (let thought = 0; thought < thoughts; thought++) this.#live(land, player, others, elapsed / thoughts);
  }

  figures(): Figure[] {
    const { trunk, head, leg, neck, hips } = this.#species;
    const turned = mat4d.rotateY(mat4d.translation([...this.body.shownPosition]), this.#heading);
    const whole = mat4d.uniformScale(turned, Math.max(this.#size, 0.01));
    const jointAt = (joint: Vec3): Mat4d =>
      mat4d.translate(
        whole,
        joint.map((value) => value / TEXELS_PER_BLOCK),
      );
    const swing = 0.65 * Math.sin(this.#gait) * Math.min(1, this.body.groundSpeed / this.#species.speed);
    const stoop = Math.max(0, this.#nod / GRAZING_NOD);
    const nape = [0, neck[1] * (1 - GRAZING_REACH.sink * stoop), neck[2] + GRAZING_REACH.forward * stoop];
    return [
      { look: trunk, transform: whole },
      { look: head, transform: mat4d.rotateX(mat4d.rotateY(jointAt(nape), this.#glance), this.#nod) },
      ...hips.map((hip, index) => ({ look: leg, transform: mat4d.rotateX(jointAt(hip), index % 2 ? swing : -swing) })),
    ];
  }

  #live(land: Land, player: Vec3, others: readonly Animal[], seconds: number): void {
    const { body } = this;
    const toPlayer = player.map((value, axis) => value - body.position[axis]);
    const [distance, bearing] = [Math.hypot(...toPlayer), Math.atan2(toPlayer[0], toPlayer[2])];
    this.#secondsLeft -= seconds;
    if (this.#secondsLeft <= 0) this.#decide(distance < SHY_WITHIN ? bearing + Math.PI : undefined);
    if (distance < SHY_WITHIN) this.#secondsLeft = Math.min(this.#secondsLeft, 0.6);

    const isStrolling = this.#doing === 'strolling' || body.isSwimming;
    const isSafe =
      isStrolling &&
      (body.isSwimming || (this.#isSafeAhead(land) && !others.some((other) => this.#isBlockedBy(other))));
    if (isStrolling && !isSafe) this.#course = this.#heading + 1;
    this.#heading += wrapped(this.#course - this.#heading) * Math.min(1, 3 * seconds);
    const speed = isSafe ? this.#species.speed : 0;
    body.advance(land, { x: speed * Math.sin(this.#heading), z: speed * Math.cos(this.#heading), rise: 0 }, seconds);

    const aside = wrapped(bearing - this.#heading);
    const isWatching = distance < CURIOUS_WITHIN && Math.abs(aside) < 1.7;
    const nod = isWatching ? -0.2 : this.#doing === 'grazing' ? GRAZING_NOD + 0.1 * Math.sin(7 * this.#secondsLeft) : 0;
    this.#glance = approach(this.#glance, isWatching ? 0.55 * aside : 0, 5, seconds);
    this.#nod = approach(this.#nod, nod, 5, seconds);
    // Short legs take more steps.
    this.#gait += (body.groundSpeed * seconds * 2.6 * TEXELS_PER_BLOCK) / this.#species.hips[0][1];
    this.#size = Math.min(1, this.#size + seconds / GROW_SECONDS);
  }

  #decide(escape: number | undefined): void {
    const whim = escape === undefined ? this.#random() : 0;
    this.#doing = whim < 0.5 ? 'strolling' : whim < 0.8 ? 'grazing' : 'standing';
    this.#secondsLeft = 2 + 3 * this.#random();
    this.#course = escape ?? this.#heading + (this.#doing === 'strolling' ? 4 * (this.#random() - 0.5) : 0);
  }

  #isBlockedBy(other: Animal): boolean {
    const [x, y, z] = other.body.position.map((value, axis) => value - this.body.position[axis]);
    const isAhead = x * Math.sin(this.#heading) + z * Math.cos(this.#heading) > 0;
    return isAhead && Math.hypot(x, y, z) < 0.85 * (this.#species.width + other.#species.width);
  }

  /** Whether the next step is on dry ground, at most a block up or down. */
  #isSafeAhead(land: Land): boolean {
    const [x, y, z] = this.body.position;
    const reach = this.#species.width / 2 + 0.35;
    for (const rise of [1.5, 0.5, -0.5, -1.5]) {
      const block = blockAt(land, [x + reach * Math.sin(this.#heading), y + rise, z + reach * Math.cos(this.#heading)]);
      if (isWater(block) || block.standsIn !== undefined) return false;
      if (solidBoxesOf(block).length > 0) return rise < 1;
    }
    return false;
  }
}

// Keeps animals around the player: those left far behind go, and others come.
import type { Vec3 } from 'fulgur';
import { Animal } from './animal.js';
import { obstaclesIn, surfaceAt, type Land } from '../shell/walking/obstacles.js';
import { randomFrom } from '../shell/walking/random.js';
import { SPECIES, type Species } from './species.js';

const MAX_ANIMALS = 18;
const HERD = { size: 3, spread: 6 };
const PASTURES = ['grass', 'gravel'];
const ELBOW_ROOM = 1.5;
const DISTANCE = { nearest: 24, farthest: 48, forgotten: 60 };

export class Herds {
  animals: Animal[] = [];
  readonly #random = randomFrom(7);

  /** Settles a few animals around a spot, as far as there is open ground. */
  settle(land: Land, species: Species, [x, z]: readonly number[], isGrown = true): void {
    for (let count = 0; count < HERD.size && this.animals.length < MAX_ANIMALS; count++) {
      const [column, row] = [x, z].map((middle) => Math.floor(middle + HERD.spread * (this.#random() - 0.5)) + 0.5);
      const { height, block } = surfaceAt(land, column, row);
      if (!PASTURES.includes(block.name)) continue;
      const animal = new Animal(species, [column, height, row], this.#random, isGrown);
      const isTaken = this.animals.some(
        ({ body: { position } }) => Math.hypot(position[0] - column, position[2] - row) < ELBOW_ROOM,
      );
      if (!isTaken && obstaclesIn(land, animal.body.box).length === 0) this.animals.push(animal);
    }
  }

  /** Replaces all the animals by those of another place. */
  populate(land: Land, player: Vec3): void {
    this.animals = [];
    for (let tries = 0; tries < 8; tries++) this.#settleAround(land, player, 6, true);
  }

  advance(land: Land, player: Vec3, elapsed: number): void {
    if (elapsed === 0) return;
    this.animals = this.animals.filter(
      ({ body: { position } }) => Math.hypot(position[0] - player[0], position[2] - player[2]) < DISTANCE.forgotten,
    );
    if (this.animals.length + HERD.size <= MAX_ANIMALS) this.#settleAround(land, player, DISTANCE.nearest, false);
    for (const animal of this.animals) animal.advance(land, player, this.animals, elapsed);
  }

  #settleAround(land: Land, [x, , z]: Vec3, nearest: number, isGrown: boolean): void {
    const kinds = Object.values(SPECIES);
    const [angle, distance] = [2 * Math.PI * this.#random(), nearest + (DISTANCE.farthest - nearest) * this.#random()];
    const spot = [x + distance * Math.cos(angle), z + distance * Math.sin(angle)];
    this.settle(land, kinds[Math.floor(kinds.length * this.#random())], spot, isGrown);
  }
}

// Everything that is played. It knows no engine.
import {
  Clock,
  daylightOf,
  Lightning,
  raycast,
  stormStrikes,
  Weather,
  type Bolt,
  type Camera,
  type Flash,
  type Vec3,
} from 'fulgur';
import { floodBrightness, floodLevels } from 'fulgur/cpu';
import { mat4d, vec3d } from 'wgpu-matrix';
import { clamp, directionOf } from '../shell/space.js';
import { approach } from '../shell/walking/body.js';
import { aim, planBreaking, planPlacing, type Outcome, type Site } from '../shell/walking/building.js';
import type { Figure } from '../shell/walking/figure.js';
import { Player } from '../shell/walking/player.js';
import type { Spell } from '../shell/walking/steering.js';
import { Torch } from '../shell/walking/torch.js';
import { bounds, createValley, heightAt } from './valley.js';
import { Villager } from './villager.js';

export const HOTBAR = ['lantern', 'torch', 'cyan crystal', 'planks', 'cobbles', 'slab', 'red glass', 'blue glass'];
/** The intensity is in candela. */
export const TORCH = { color: [1, 0.56, 0.24], intensity: 5, range: 16 };
/** The torch's light is held this far from the eye, so that its shadows show, but never within `margin` of a block. */
const ARM = { length: 0.55, yaw: 1, margin: 0.45 };
const STORM_AREA = { centre: [0, -25], radius: 36, heightAt };
/** A day takes twelve minutes. */
const CLOCK_SPEED = 120;
const FOG_DENSITY = { clear: 0.008, rain: 0.024 };

/** What an engine is to show. */
export interface Frame {
  readonly camera: Camera;
  readonly exposure: number;
  /** Of a fog that grows with the square of the distance. */
  readonly fogDensity: number;
  readonly villager: { readonly position: Vec3; readonly figures: Figure[] };
  /** Put away, it has no figures and no intensity. */
  readonly torch: { readonly position: Vec3; readonly intensity: number; readonly figures: Figure[] };
  readonly bolts: readonly Bolt[];
  readonly flash: Flash | undefined;
}

export interface Pace {
  readonly elapsed: number;
  /** Stops all but the player. */
  readonly frozen: boolean;
  readonly flashes: boolean;
}

/** Half as far and half as large, a held thing looks the same, and stays inside the player's box and so out of walls. */
function drawnToEye(figure: Figure, eye: Vec3): Figure {
  const halving = mat4d.uniformScale(mat4d.translation(eye.map((value) => value / 2)), 0.5);
  return { ...figure, transform: mat4d.multiply(halving, figure.transform) };
}

export class Game {
  readonly world = createValley();
  readonly clock = new Clock({ speed: CLOCK_SPEED });
  readonly weather = new Weather();
  readonly player = new Player();
  readonly torch = new Torch();
  readonly site: Site = { world: this.world, bounds, isPoured: () => false };
  readonly villager = new Villager();
  readonly #lightning = new Lightning();
  readonly #say: (text: string) => void;
  #exposure = 1;

  constructor(say: (text: string) => void) {
    this.#say = say;
  }

  /** The cell of the player's eye, or the nearest that is lit. */
  get cell(): Vec3 {
    const { origin, size } = bounds;
    return this.player.eye.map((value, axis) => clamp(Math.floor(value), origin[axis], origin[axis] + size[axis] - 1));
  }

  breakBlock(): void {
    this.#edit(planBreaking(this.site, aim(this.site, this.player.gaze)));
  }

  placeBlock(name: string): void {
    const bodies = [this.player.body.box, this.villager.body.box];
    this.#edit(planPlacing(this.site, aim(this.site, this.player.gaze), this.world.idOf(name), bodies));
  }

  /** `light` is what `lightAt` gives for `cell`. */
  advance(spells: readonly Spell[], light: number, { elapsed, frozen, flashes }: Pace): void {
    for (const spell of spells) this.player.advance(this.site, spell);
    this.torch.advance(elapsed, flashes && !frozen);
    const wanted = this.#exposureFor(light);
    this.#exposure = frozen ? wanted : approach(this.#exposure, wanted, 1.5, elapsed);
    if (frozen) return;
    this.clock.advance(elapsed);
    this.weather.advance(elapsed);
    this.villager.advance(this.site, elapsed);
  }

  show(aspect: number, flashes: boolean): Frame {
    const { player, weather } = this;
    const strikes = stormStrikes(weather, STORM_AREA);
    const { bolts, flash } = this.#lightning.update({ strikes, time: weather.time, flashes });
    const figures = this.torch.show(player, aspect).figures.map((figure) => drawnToEye(figure, player.eye));
    return {
      camera: player.camera,
      exposure: this.#exposure,
      fogDensity: FOG_DENSITY.clear + (FOG_DENSITY.rain - FOG_DENSITY.clear) * weather.state.rain,
      villager: { position: this.villager.body.position, figures: this.villager.figures() },
      torch: { position: this.#torchPosition(), intensity: TORCH.intensity * this.torch.strength, figures },
      bolts,
      flash,
    };
  }

  /** The eye opens where little light reaches it, and closes before a wall that the torch is near. */
  #exposureFor(light: number): number {
    const [sky, ...lamps] = floodBrightness(floodLevels(light));
    const { above, sun } = daylightOf({ clock: this.clock, weather: this.weather });
    const daylight = sky * (above[1] + sun.color[1] * Math.max(sun.direction[1], 0.3));
    const { gaze } = this.player;
    const seen = raycast(this.world, gaze, { maxDistance: TORCH.range, filter: (block) => !block.crossed });
    const distance = seen ? Math.max(vec3d.distance([...seen.point], [...gaze.origin]), 0.3) : Infinity;
    const torchlight = this.torch.isHeld ? TORCH.intensity / (Math.PI * distance ** 2) : 0;
    return 2.1 / Math.sqrt(0.2 + daylight + torchlight + 2 * Math.max(...lamps));
  }

  #torchPosition(): Vec3 {
    const { eye, yaw } = this.player;
    const direction = directionOf(yaw + ARM.yaw, 0);
    const hit = raycast(this.world, { origin: eye, direction }, ARM.length + ARM.margin);
    const reach = hit ? Math.hypot(hit.point[0] - eye[0], hit.point[2] - eye[2]) - ARM.margin : ARM.length;
    return eye.map((value, axis) => value + Math.max(reach, 0) * direction[axis]);
  }

  #edit(outcome: Outcome): void {
    this.torch.swing();
    if (typeof outcome !== 'string') this.world.setBlock(outcome.cell, outcome.id);
    this.#say(typeof outcome === 'string' ? outcome : '');
  }
}

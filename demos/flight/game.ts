// Everything that is played. It knows neither the device nor the page, so it outlives one and runs without the other.
import type { FrameLight, Vec3 } from 'fulgur';
import { aim, planBreaking, planPlacing, type Outcome, type Site } from '../shell/walking/building.js';
import type { Figure } from '../shell/walking/figure.js';
import { Herds } from './herds.js';
import type { Landscape } from './landscape.js';
import { Crumbs, outline } from './marks.js';
import { blockAt, isWater, surfaceAt } from '../shell/walking/obstacles.js';
import { Player } from '../shell/walking/player.js';
import { SPECIES } from './species.js';
import { STAIRS_FOOT } from './stairway.js';
import type { Spell } from '../shell/walking/steering.js';
import { Torch } from '../shell/walking/torch.js';
import { planTorch, torchesOn } from './wall-torch.js';

export const HOTBAR = ['planks', 'mirror', 'slab', 'glass', 'red glass', 'torch', 'water', 'crystal', 'lantern'];
const HOME = { position: [0.5, 20, 19.5], yaw: 0, pitch: 0.03 };
const BALCONY = { position: STAIRS_FOOT, yaw: -Math.PI / 2, pitch: -0.12 };
const HOME_HERDS = [
  [SPECIES.sheep, [-1, 12]],
  [SPECIES.hen, [1, 15]],
  [SPECIES.pig, [4, 10]],
  [SPECIES.cow, [-4, 7]],
] as const;
/** Short of where the world's coordinates end. */
const FARTHEST = 900_000_000;

export interface Pace {
  readonly elapsed: number;
  /** Stops all but the player. */
  readonly frozen: boolean;
  readonly flashes: boolean;
}

export class Game {
  readonly player = new Player();
  readonly torch = new Torch();
  readonly herds = new Herds();
  readonly #crumbs = new Crumbs();
  /** The cells of the water that the player has placed. */
  readonly #poured = new Set<string>();
  readonly #say: (text: string) => void;
  #land: Landscape | undefined;
  /** Where the player is to appear once the land there has arrived. */
  #destination: Vec3 | undefined = HOME.position;

  constructor(say: (text: string) => void) {
    this.#say = say;
  }

  /** Whether the picture would change even if frozen. */
  get isMoving(): boolean {
    const isLoading = this.#destination !== undefined || Boolean(this.#land?.isBusy);
    return isLoading || this.player.body.isMoving || this.torch.isSwinging || this.#crumbs.areFalling;
  }

  /** The land comes later than the game, since its size depends on the adapter. Resolves once it is there. */
  async enter(land: Landscape): Promise<void> {
    this.#land = land;
    await land.follow(this.#destination ?? this.player.body.position);
  }

  jump(distance: number): void {
    const [x, y, z] = this.#destination ?? this.player.body.position;
    this.#travelTo([(x + distance) % FARTHEST, y, z]);
  }

  goHome(): void {
    this.#travelTo(HOME.position);
  }

  goToCavern(): void {
    this.#travelTo(BALCONY.position);
  }

  breakBlock(): void {
    this.#build('break', (site) => planBreaking(site, aim(site, this.player.gaze)));
  }

  placeBlock(name: string): void {
    const bodies = [this.player, ...this.herds.animals].map(({ body }) => body.box);
    this.#build('place', (site) => {
      const hit = aim(site, this.player.gaze);
      return name === 'torch' ? planTorch(site, hit, bodies) : planPlacing(site, hit, site.world.idOf(name), bodies);
    });
  }

  advance(spells: readonly Spell[], { elapsed, frozen, flashes }: Pace): void {
    const [land, { player }] = [this.#land, this];
    if (!land) return;
    this.#report(land.follow(this.#destination ?? player.body.position));
    if (this.#destination && land.covers(this.#destination)) this.#arrive(land, this.#destination);
    if (this.#destination) return;
    for (const spell of spells) player.advance(land, spell);
    if (blockAt(land, player.body.position).fluid === 'lava') {
      this.#standAt(land, BALCONY);
      this.#say('The lava is too hot. You are back at the stairs.');
    }
    this.herds.advance(land, player.body.position, frozen ? 0 : elapsed);
    this.torch.advance(elapsed, flashes && !frozen);
    this.#crumbs.advance(elapsed);
  }

  /** What moves in a picture of this many pixels. */
  show(width: number, height: number): { figures: Figure[]; lights: FrameLight[] } {
    const { figures, lights } = this.torch.show(this.player, width / height);
    figures.push(...this.herds.animals.flatMap((animal) => animal.figures()), ...this.#crumbs.figures());
    const [land, { gaze }] = [this.#land, this.player];
    const hit = land && aim(this.#siteOn(land), gaze);
    if (hit) {
      const distance = Math.hypot(...hit.point.map((value, axis) => value - gaze.origin[axis]));
      // Never thinner than a pixel, or it would break up.
      figures.push(...outline(land.world.palette[hit.id], hit.cell, distance * Math.max(0.004, 1.6 / height)));
    }
    return { figures, lights };
  }

  #travelTo(destination: Vec3): void {
    this.#destination = destination;
    this.#say('Generating terrain…');
  }

  #arrive(land: Landscape, destination: Vec3): void {
    const [{ player, herds }, [x, y, z]] = [this, destination];
    this.#destination = undefined;
    if (destination === HOME.position) {
      this.#standAt(land, HOME);
      herds.animals = [];
      for (const [species, spot] of HOME_HERDS) herds.settle(land, species, spot);
      this.#say('Welcome to the village. The stairs on your left lead down to a cavern.');
    } else if (destination === BALCONY.position) {
      this.#standAt(land, BALCONY);
      this.#say('In the cavern. The stairs behind you lead up to the village.');
    } else {
      player.standAt(land, [x, Math.max(surfaceAt(land, x, z).height, player.body.isFlying ? y : 0), z]);
      herds.populate(land, player.body.position);
      this.#say('Far from the village. What you have built is kept until this page is reloaded or closed.');
    }
  }

  #standAt(land: Landscape, { position, yaw, pitch }: typeof HOME): void {
    Object.assign(this.player, { yaw, pitch }).standAt(land, position);
  }

  #siteOn({ world, bounds }: Landscape): Site {
    return { world, bounds, isPoured: (cell) => this.#poured.has(cell.join()) };
  }

  #build(deed: 'break' | 'place', plan: (site: Site) => Outcome): void {
    const land = this.#land;
    if (!land || this.#destination) return;
    this.torch.swing();
    const outcome = plan(this.#siteOn(land));
    if (typeof outcome === 'string') return this.#say(outcome);
    const { cell, id } = outcome;
    const [before, after] = [land.world.getBlock(cell), id].map((which) => land.world.palette[which]);
    const isRemoval = deed === 'break';
    if (!isRemoval && isWater(after)) this.#poured.add(cell.join());
    else this.#poured.delete(cell.join());
    if (isRemoval) this.#crumbs.scatter(before, cell);
    for (const torch of isRemoval ? torchesOn(land, cell) : []) this.#report(land.setBlock(torch, 0));
    this.#report(land.setBlock(cell, id));
    this.#say(`${isRemoval ? `Removed ${before.name}` : `Placed ${after.name}`} at ${cell.join(', ')}.`);
  }

  #report(work: Promise<void>): void {
    work.catch((error: Error) => this.#say(error.message));
  }
}

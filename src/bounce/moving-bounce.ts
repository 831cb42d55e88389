// Plans what bounces of the few moving lights that matter most: see wgsl/bounce/moving.wgsl.
import { constants as field } from '../../wgsl/bounce/field.wgsl';
import { constants } from '../../wgsl/bounce/moving.wgsl';
import { forEachCell, intersectBoxes, tilesOf, type Box } from '../core/box.js';
import { luminance } from '../core/color.js';
import { clamp, saturate } from '../core/scalar.js';
import { distance, scale, type Vec3 } from '../core/vector.js';
import { LAMPS, type Brick } from './brick.js';
import type { HeldBricks } from './held-bricks.js';
import { BRICK_SIDE, BRICK_SIZE, type ShiningPoint } from './options.js';
import type { Plan } from './plan.js';
import { PROBE_GROUP } from './scan.js';
import { BLUR_COST } from './stages.js';

/** The most of a frame's rays that they take. */
const FRAME_SHARE = 0.5;
/** For a face: a share of `raysPerFace`, and the least that it gets while the budget is short. */
const RAYS_SHARE = 1 / 12;
const LEAST_RAYS = 8;
/** Rounds after the last change. Each adds nearly two bounces. */
const ROUNDS = 8;
/** In cells. A light of a greater range bounces as if it had this one. */
const MOST_RANGE = 24;
/** In cells: from the first of these distances from the viewer to the second, a light's bounce fades out. */
const FADE = [32, 56];
/** A light bounces whole where it counts this many times as much as the first that is left out. */
const LEAD = 1.5;

/** The strongest near the viewer, dimmed as they come close to being left out. */
function chooseLights(lights: readonly ShiningPoint[], focus: Vec3 | undefined): ShiningPoint[] {
  const ranked = lights
    .map((light) => {
      const away = focus ? distance(light.position, focus) : 0;
      const nearness = saturate((FADE[1] - away) / (FADE[1] - FADE[0]));
      return { light, nearness, weight: (luminance(light.color) * nearness) / (1 + (away / BRICK_SIDE) ** 2) };
    })
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  const rival = ranked.at(field.MOST_MOVING_LIGHTS)?.weight ?? 0;
  return ranked.slice(0, field.MOST_MOVING_LIGHTS).map(({ light, nearness, weight }) => ({
    position: light.position,
    color: scale(light.color, nearness * saturate((weight / rival - 1) / (LEAD - 1))),
    range: Math.min(light.range, MOST_RANGE),
  }));
}

export class MovingBounce {
  readonly #held: HeldBricks;
  readonly #mostRays: number;
  #lights: readonly ShiningPoint[] = [];
  #key = '[]';
  /** Those that have any of this light, each with the last round that it was in. */
  readonly #lit = new Map<Brick, number>();
  #round = 0;
  #lastRound = 0;

  constructor(held: HeldBricks, raysPerFace: number) {
    this.#held = held;
    this.#mostRays = Math.max(Math.round(RAYS_SHARE * raysPerFace), LEAST_RAYS);
  }

  get isSettled(): boolean {
    return this.#round >= this.#lastRound;
  }

  set(lights: readonly ShiningPoint[], focus: Vec3 | undefined): void {
    this.#lights = chooseLights(lights, focus);
    const key = JSON.stringify(this.#lights);
    if (key !== this.#key) this.#lastRound = this.#round + (this.#lights.length > 0 ? ROUNDS : 1);
    this.#key = key;
  }

  /** A brick has other faces, or has its first light. */
  notice(brick: Brick): void {
    if (this.#lights.some((light) => reaches(light, brick))) this.#lastRound = this.#round + ROUNDS;
  }

  /** A round takes one frame if its bricks fit. Otherwise those that have waited longest go first, the nearest of them ahead. */
  advance(plan: Plan, window: Box): void {
    if (this.isSettled) return;
    plan.lights = this.#lights;
    const around = this.#bricksAround(window);
    plan.begin({ kernel: 'castAtLights', solve: 0, rays: 0, seed: 0 });
    for (const brick of this.#lit.keys()) {
      if (around.has(brick)) continue;
      if (brick.isHeld) plan.addFaces(brick, 0, brick.faceCount, 0, 0);
      this.#lit.delete(brick);
    }

    const waiting = [...around.keys()].filter((brick) => (this.#lit.get(brick) ?? -1) < this.#round);
    waiting.sort((a, b) => around.get(a)! - around.get(b)!);
    const { taken, rays } = this.#fit(waiting, Math.min(FRAME_SHARE * plan.budget, plan.budget - plan.rays));
    for (const brick of taken) this.#lit.set(brick, this.#round);
    if (taken.length === waiting.length) this.#round++;

    for (const brick of taken) plan.addFaces(brick, 0, brick.faceCount, LAMPS, brick.faceCount * this.#lights.length);
    for (let group = 0; group <= PROBE_GROUP; group++) {
      plan.begin({ kernel: 'bounceLights', solve: 0, rays, seed: 0 });
      for (const brick of taken) {
        const { groupStarts } = brick.contents!;
        const count = groupStarts[group + 1] - groupStarts[group];
        plan.addFaces(brick, groupStarts[group], count, LAMPS, count * rays);
      }
    }
    plan.begin({ kernel: 'blurLights', solve: 0, rays: 0, seed: 0 });
    for (const brick of taken) plan.addFaces(brick, 0, brick.faceCount, LAMPS, brick.faceCount * BLUR_COST);
  }

  /** The first of some bricks that fit so many rays, and the rays for each face. They get half as many where not all fit. */
  #fit(bricks: readonly Brick[], allowed: number): { taken: Brick[]; rays: number } {
    const overhead = this.#lights.length + BLUR_COST;
    const faces = bricks.reduce((sum, { faceCount }) => sum + faceCount, 0);
    if (faces * (this.#mostRays + overhead) <= allowed) return { taken: [...bricks], rays: this.#mostRays };
    const forFirst = Math.floor(allowed / bricks[0].faceCount) - overhead;
    const rays = clamp(forFirst, 1, Math.max(this.#mostRays >> 1, LEAST_RAYS));
    const taken: Brick[] = [];
    let left = allowed;
    for (const brick of bricks) {
      left -= brick.faceCount * (rays + overhead);
      if (left < 0 && taken.length > 0) break;
      taken.push(brick);
    }
    return { taken, rays };
  }

  /** Each with its distance from the nearest light. */
  #bricksAround(window: Box): Map<Brick, number> {
    const around = new Map<Brick, number>();
    for (const light of this.#lights) {
      const reach = Math.ceil(constants.BOUNCE_GONE * light.range);
      const origin = light.position.map((value) => Math.floor(value) - reach);
      const box = intersectBoxes({ origin, size: origin.map(() => 2 * reach + 1) }, window);
      if (!box) continue;
      forEachCell(tilesOf(box, BRICK_SIZE), (x, y, z) => {
        const brick = this.#held.at(BRICK_SIDE * x, BRICK_SIDE * y, BRICK_SIDE * z);
        if (brick && brick.faceCount > 0 && reaches(light, brick))
          around.set(brick, Math.min(around.get(brick) ?? Infinity, brick.awayFrom(light.position)));
      });
    }
    return around;
  }
}

const reaches = ({ position, range }: ShiningPoint, brick: Brick): boolean =>
  brick.awayFrom(position) < constants.BOUNCE_GONE * range;

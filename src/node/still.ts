// Chooses the moment that a still picture shows.
import { boxCentre } from '../core/box.js';
import { add, distance, lerp, subtract } from '../core/vector.js';
import type { Surroundings } from '../formats/index.js';
import {
  Clock,
  flatteringHeading,
  LEADER_SECONDS,
  raycast,
  stormStrikes,
  Weather,
  type Camera,
  type Frame,
  type Strike,
  type TimeOfDay,
} from '../index.js';
import type { Scene } from '../terrain/index.js';

/** Of a storm's first strikes around the middle of the picture, the one that hits highest. */
function bestStrike({ world, bounds, camera }: Scene, weather: Weather): Strike {
  const away = distance(camera.position, camera.target);
  const centre = lerp(camera.target, boxCentre(bounds), 0.5);
  const top = bounds.origin[1] + bounds.size[1];
  const heightAt = (x: number, z: number): number =>
    raycast(world, { origin: [x + 0.5, top + 0.5, z + 0.5], direction: [0, -1, 0] }, bounds.size[1] + 1)?.point[1] ??
    bounds.origin[1];
  const area = { centre: [centre[0], centre[2]], radius: 0.25 * away, cloudHeight: 0.95 * away, heightAt };
  const strike = stormStrikes(weather, area, 0, 600).reduce((best, next) => (next.to[1] > best.to[1] ? next : best));
  // Leaning away from the camera keeps the whole bolt in front of it.
  return {
    ...strike,
    from: add(
      strike.from,
      subtract(camera.target, camera.position).map((value, axis) => (axis === 1 ? 0 : 0.55 * value)),
    ),
  };
}

/** The frame for a time and a kind of weather. A storm is caught at a return stroke. */
export function stageStill(
  scene: Scene,
  { time, weather: kind, seed, isHazy }: { time: TimeOfDay; weather: string; seed: number; isHazy: boolean },
): Omit<Frame, 'target'> {
  const { camera } = scene;
  const clock = new Clock({ time, heading: flatteringHeading(camera) });
  const weather = new Weather({ kind, seed });
  const strikes = weather.state.strikesPerMinute > 0 ? [bestStrike(scene, weather)] : [];
  // The chosen strike is the only one.
  weather.define(kind, { ...weather.state, strikesPerMinute: 0, haze: weather.state.haze * Number(isHazy) });
  weather.set(kind, 0);
  weather.advance(10 + 97 * Math.abs((seed - 1) % 1000));
  return {
    camera,
    clock,
    weather,
    strikes: strikes.map((strike) => ({ ...strike, time: weather.time - LEADER_SECONDS - 0.004 })),
  };
}

/** In distances to the target. A player stands within the fog, but this camera may look on from far outside. */
const LEAST_FOG_DISTANCE = 4;

/** The frame for the Nether or the End, which have no time and no weather. */
export function stageSkyless(camera: Camera, { fog, ...rest }: Surroundings): Omit<Frame, 'target'> {
  const least = LEAST_FOG_DISTANCE * distance(camera.position, camera.target);
  return { camera, ...rest, fog: fog && { ...fog, distance: Math.max(fog.distance, least) } };
}

// What happens in the frames that are timed, all over the built-in world.
import {
  Clock,
  flatteringHeading,
  LEADER_SECONDS,
  Weather,
  type Camera,
  type Frame,
  type PointLight,
  type Renderer,
  type TimeOfDay,
} from 'fulgur';
import { Terrain, type Scene } from 'fulgur/terrain';
import { ballMesh } from '../ball.js';

/** Given the renderer once, it makes each frame. */
export type Script = (
  renderer: Renderer,
  scene: Scene,
) => (seed: number) => Omit<Frame, 'target' | 'camera'> & Partial<Frame>;

export const MODELS = 200;
export const LIGHTS = 64;

/** The worst frame of a storm: the sun has moved, and a new strike is at its return stroke. */
export const storm: Script = (_, { camera }) => {
  const clock = new Clock({ time: '19:20', heading: flatteringHeading(camera) });
  const weather = new Weather({ kind: 'storm' });
  return (seed) => {
    for (const controller of [clock, weather]) controller.advance(0.5);
    const strikes = [{ from: [20, 120, -50], to: [0, 40, -22], seed, time: weather.time - LEADER_SECONDS }];
    return { clock, weather, strikes, elapsed: 0.5 };
  };
};

/** Things that circle the village green, a block or two above the ground. */
export function circling(terrain: Terrain, count: number, time: number): number[][] {
  return Array.from({ length: count }, (_, index) => {
    const [angle, away] = [2.4 * index + 0.2 * time, 36 * Math.sqrt((index + 0.5) / count)];
    const [x, z] = [away * Math.cos(angle), away * Math.sin(angle)];
    return [x, Math.max(terrain.heightAt(x, z), 18) + 0.5 + (index % 2), z];
  });
}

/** A moment of a game, in terms that any engine can draw. */
export interface Moment {
  readonly camera: Camera;
  readonly clock: Clock;
  readonly weather: Weather;
  /** Of the models. */
  readonly places: readonly number[][];
  readonly lights: readonly Required<Pick<PointLight, 'position' | 'color' | 'range'>>[];
  readonly shafts?: number;
}

/** Each call of the result is a sixtieth of a second later, in a day of twenty minutes. */
function game(start: Pick<Moment, 'camera' | 'weather' | 'shafts'>, time: TimeOfDay, lightCount: number): () => Moment {
  const terrain = new Terrain();
  const { camera, weather } = start;
  const clock = new Clock({ time, heading: flatteringHeading(camera) });
  return () => {
    for (const controller of [clock, weather]) controller.advance(1 / 60);
    const torches = circling(terrain, lightCount, -weather.time);
    const lights = torches.map((position) => ({ position, color: '#fb6', range: 10 }));
    return { ...start, clock, places: circling(terrain, MODELS, weather.time), lights };
  };
}

/** From the street, among the lights and the models. */
export function night(): () => Moment {
  const camera = { position: [-6, 23, 30], target: [4, 21, 0], fieldOfView: 70 };
  return game({ camera, weather: new Weather() }, '23:00', LIGHTS);
}

/** From the shore, with water in the lower half of the picture, and no clouds or shafts. */
export function afternoonByTheLake(): () => Moment {
  const camera = { position: [-14, 21, 62], target: [0, 18, 20], fieldOfView: 56 };
  const weather = new Weather({ kind: 'cloudless', kinds: { cloudless: { cloudCover: 0 } } });
  return game({ camera, weather, shafts: 0 }, '16:00', 0);
}

export function scriptOf(play: () => () => Moment): Script {
  return (renderer) => {
    const [model, next] = [renderer.createModel(ballMesh()), play()];
    return () => {
      const { places, ...moment } = next();
      const models = places.map((place) => ({ model, transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...place, 1] }));
      return { ...moment, models, elapsed: 1 / 60 };
    };
  };
}

/** A low sun that stands still, so that bounced light stays settled. Shafts are on, and the lake is in view. */
export const village: Script = (_, { camera }) => {
  const clock = new Clock({ time: '17:00', heading: flatteringHeading(camera) });
  return (seed) => ({ clock, time: seed / 60, elapsed: 1 / 60 });
};

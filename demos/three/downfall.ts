import type { Particle, PrecipitationKind, Vec3, VoxelWorld, Weather } from 'fulgur';
import { fallingParticles } from 'fulgur/cpu';
import * as THREE from 'three/webgpu';
import { bounds } from './cave.js';

const COUNTS = { rain: 3072, snow: 6144 };
/** A streak is as long as a drop falls in this many seconds. */
const SHUTTER = 0.05;
const FLAKE = new THREE.OctahedronGeometry(0.055).getAttribute('position').array;
/** A flake that is nearer than this would be a blot on the picture. */
const NEAREST_FLAKE = 3;

/** Rain as three's own lines and snow as one mesh, placed by the CPU twin, which stops them at roofs. */
export class Downfall {
  readonly #world: VoxelWorld;
  readonly #streakEnds = new THREE.BufferAttribute(new Float32Array(6 * COUNTS.rain), 3);
  readonly #streaks = new THREE.LineSegments(
    new THREE.BufferGeometry().setAttribute('position', this.#streakEnds),
    new THREE.LineBasicNodeMaterial({ color: '#8f9bb3', transparent: true, opacity: 0.1, depthWrite: false }),
  );
  readonly #flakeCorners = new THREE.BufferAttribute(new Float32Array(FLAKE.length * COUNTS.snow), 3);
  readonly #flakes = new THREE.Mesh(
    new THREE.BufferGeometry().setAttribute('position', this.#flakeCorners),
    new THREE.MeshBasicNodeMaterial({ color: '#dfe6f5' }),
  );
  readonly group = new THREE.Group().add(this.#streaks, this.#flakes);

  constructor(world: VoxelWorld) {
    this.#world = world;
    this.#streaks.frustumCulled = this.#flakes.frustumCulled = false;
  }

  update(weather: Weather, eye: Vec3): void {
    const { rain, snow, windX, windZ } = weather.state;
    const state = { eye, rain, snow, time: weather.time, wind: [windX, windZ], drift: weather.drift };
    const falling = (kind: PrecipitationKind): Particle[] =>
      fallingParticles(kind, { world: this.#world, bounds, count: COUNTS[kind] }, state).filter(
        ({ isSplash }) => !isSplash,
      );
    const isFar = ({ position }: Particle): boolean =>
      Math.hypot(...position.map((value, axis) => value - eye[axis])) > NEAREST_FLAKE;
    this.#placeStreaks(falling('rain'));
    this.#placeFlakes(falling('snow').filter(isFar));
  }

  #placeStreaks(drops: readonly Particle[]): void {
    drops.forEach(({ position, velocity }, index) => {
      const tail = position.map((value, axis) => value - SHUTTER * velocity[axis]);
      this.#streakEnds.set([...position, ...tail], 6 * index);
    });
    this.#streakEnds.needsUpdate = true;
    this.#streaks.visible = drops.length > 0;
    this.#streaks.geometry.setDrawRange(0, 2 * drops.length);
  }

  #placeFlakes(flakes: readonly Particle[]): void {
    const { array } = this.#flakeCorners;
    flakes.forEach(({ position }, index) => {
      for (let at = 0; at < FLAKE.length; at++) array[index * FLAKE.length + at] = position[at % 3] + FLAKE[at];
    });
    this.#flakeCorners.needsUpdate = true;
    this.#flakes.visible = flakes.length > 0;
    this.#flakes.geometry.setDrawRange(0, (flakes.length * FLAKE.length) / 3);
  }
}

import type { Vec3, VoxelWorld, Weather } from 'fulgur';
import { fallingParticles } from 'fulgur/cpu';
import { BufferAttribute, BufferGeometry, LineBasicNodeMaterial, LineSegments } from 'three/webgpu';
import { bounds } from './cave.js';

const DROPS = 3072;
/** A streak is as long as a drop falls in this many seconds. */
const SHUTTER = 0.05;

/** Rain as three's own lines, placed by the CPU twin, which stops it at roofs. */
export class Rain {
  readonly #points = new BufferAttribute(new Float32Array(6 * DROPS), 3);
  readonly lines = new LineSegments(
    new BufferGeometry().setAttribute('position', this.#points),
    new LineBasicNodeMaterial({ color: '#8f9bb3', transparent: true, opacity: 0.1, depthWrite: false }),
  );

  update(world: VoxelWorld, weather: Weather, eye: Vec3): void {
    const { rain, windX, windZ } = weather.state;
    const state = { eye, rain, time: weather.time, wind: [windX, windZ], drift: weather.drift };
    const drops = fallingParticles('rain', { world, bounds, count: DROPS }, state).filter((drop) => !drop.isSplash);
    drops.forEach(({ position, velocity }, index) =>
      this.#points.set([...position, ...position.map((value, axis) => value - SHUTTER * velocity[axis])], 6 * index),
    );
    this.#points.needsUpdate = true;
    Object.assign(this.lines, { frustumCulled: false, visible: drops.length > 0 });
    this.lines.geometry.setDrawRange(0, 2 * drops.length);
  }
}

import { cameraRay, type Camera, type Ray, type Vec3 } from 'fulgur';
import { vec3d } from 'wgpu-matrix';
import { watchKeys, watchPointer, type PointerHandlers } from './pointer.js';
import type { Shell } from './shell.js';

const step = (from: Vec3, direction: Vec3, length: number): Vec3 =>
  from.map((value, axis) => value + direction[axis] * length);

/** Drag to turn, right-drag to pan, wheel to zoom, and W A S D Q E to fly. */
export class CameraRig {
  /** `orbit` turns about the target, `fly` about the eye. */
  mode: 'orbit' | 'fly' = 'orbit';
  readonly #shell: Shell;
  readonly #keys: ReadonlySet<string>;
  #target: Vec3 = [0, 0, 0];
  #distance = 1;
  #yaw = 0;
  #pitch = 0;
  #fieldOfView: number | undefined;

  constructor(shell: Shell, camera: Camera, handlers: Pick<PointerHandlers, 'click' | 'grab'> = {}) {
    this.#shell = shell;
    this.#keys = watchKeys(() => shell.redraw());
    this.camera = camera;
    watchPointer(shell.canvas, {
      ...handlers,
      drag: (moved, event) => (event.buttons === 1 && !event.shiftKey ? this.#turn(moved) : this.#pan(moved)),
      zoom: (factor) => (this.#distance = Math.min(Math.max(this.#distance * factor, 0.5), 5000)),
      changed: () => shell.redraw(),
    });
  }

  get camera(): Camera {
    return {
      position: step(this.#target, this.#forward, -this.#distance),
      target: this.#target,
      fieldOfView: this.#fieldOfView,
    };
  }

  set camera({ position, target, fieldOfView }: Camera) {
    const [x, y, z] = step(target, position, -1);
    this.#target = target;
    this.#fieldOfView = fieldOfView;
    this.#distance = Math.hypot(x, y, z);
    this.#yaw = Math.atan2(x, -z);
    this.#pitch = Math.asin(y / this.#distance);
  }

  /** The ray under a point of the canvas. */
  rayAt(point: readonly number[]): Ray {
    return cameraRay(this.camera, point, this.#shell.size);
  }

  /** Flies by the keys that are held. Returns true if any is. */
  update(elapsed: number): boolean {
    const axis = (plus: string, minus: string): number => Number(this.#keys.has(plus)) - Number(this.#keys.has(minus));
    const [ahead, sideways, upward] = [axis('KeyW', 'KeyS'), axis('KeyD', 'KeyA'), axis('KeyE', 'KeyQ')];
    const reach = elapsed * (this.#keys.has('ShiftLeft') ? 60 : 16);
    this.#target = step(
      step(step(this.#target, this.#forward, ahead * reach), this.#right, sideways * reach),
      [0, 1, 0],
      upward * reach,
    );
    return ahead !== 0 || sideways !== 0 || upward !== 0;
  }

  get #forward(): Vec3 {
    return [
      Math.sin(this.#yaw) * Math.cos(this.#pitch),
      Math.sin(this.#pitch),
      -Math.cos(this.#yaw) * Math.cos(this.#pitch),
    ];
  }

  get #right(): Vec3 {
    return [Math.cos(this.#yaw), 0, Math.sin(this.#yaw)];
  }

  #turn([right, down]: number[]): void {
    const { position } = this.camera;
    this.#yaw += right * 0.005;
    this.#pitch = Math.min(Math.max(this.#pitch - down * 0.005, -1.55), 1.55);
    if (this.mode === 'fly') this.#target = step(position, this.#forward, this.#distance);
  }

  #pan([right, down]: number[]): void {
    const perPixel = this.#distance / this.#shell.size[1];
    const up = [...vec3d.cross([...this.#right], [...this.#forward])];
    this.#target = step(step(this.#target, this.#right, -right * perPixel), up, down * perPixel);
  }
}

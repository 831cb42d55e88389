import { cameraRay, type Camera, type Ray } from 'fulgur';
import { watchKeys, type ReadKeys } from './keys.js';
import { watchPointer, type PointerHandlers } from './pointer.js';
import type { Shell } from './shell.js';
import { Viewpoint, type Setting } from './viewpoint.js';

const RADIANS_PER_PIXEL = 0.005;

/** Drag to turn, right-drag or two fingers to pan, wheel or pinch to zoom at the pointer, and W A S D Q E to fly. */
export class CameraRig {
  /** `orbit` turns about the target, `fly` about the eye. */
  mode: 'orbit' | 'fly' = 'orbit';
  /** For while the page shows something else than this camera's view. */
  isLocked = false;
  readonly #shell: Shell;
  readonly #readKeys: ReadKeys;
  #setting: Setting;
  #viewpoint: Viewpoint;

  constructor(shell: Shell, setting: Setting, handlers: Pick<PointerHandlers, 'click' | 'grab'> = {}) {
    this.#shell = shell;
    this.#readKeys = watchKeys(() => shell.redraw());
    this.#setting = setting;
    this.#viewpoint = new Viewpoint(setting);
    watchPointer(shell.canvas, {
      ...handlers,
      drag: (moved, event) => (event.buttons === 1 && !event.shiftKey ? this.#turn(moved) : this.#pan(moved)),
      slide: (moved) => this.#pan(moved),
      zoom: (factor, point) => this.#movable?.zoom(factor, this.rayAt(point).direction),
      changed: () => shell.redraw(),
    });
  }

  get camera(): Camera {
    return this.#viewpoint.camera;
  }

  /** Goes back to where the camera began, or begins anew in another setting. */
  reset(setting: Setting = this.#setting): void {
    this.#setting = setting;
    this.#viewpoint = new Viewpoint(setting);
  }

  /** The ray under a point of the canvas. */
  rayAt(point: readonly number[]): Ray {
    return cameraRay(this.camera, point, this.#shell.size);
  }

  /** Flies by the keys that are held. Returns true if any is. */
  update(elapsed: number): boolean {
    const { held, seconds } = this.#readKeys(elapsed);
    const axis = (plus: string, minus: string): number => Number(held.has(plus)) - Number(held.has(minus));
    const [ahead, right, up] = [axis('KeyW', 'KeyS'), axis('KeyD', 'KeyA'), axis('KeyE', 'KeyQ')];
    if (ahead === 0 && right === 0 && up === 0) return false;
    const reach = seconds * (held.has('ShiftLeft') || held.has('ShiftRight') ? 60 : 16);
    this.#movable?.fly(ahead * reach, right * reach, up * reach);
    return true;
  }

  get #movable(): Viewpoint | undefined {
    return this.isLocked ? undefined : this.#viewpoint;
  }

  #turn([right, down]: number[]): void {
    this.#movable?.[this.mode === 'fly' ? 'look' : 'orbit'](right * RADIANS_PER_PIXEL, -down * RADIANS_PER_PIXEL);
  }

  #pan([right, down]: number[]): void {
    const height = this.#shell.size[1];
    this.#movable?.pan(-right / height, down / height);
  }
}

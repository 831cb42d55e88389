import { checkNumber } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { checkPoint2D, type MapView, type Point2D } from '../core/view-2d.js';
import { checkPixels, type Pixels } from '../world/picture.js';
import { checkBounce, type Bounce2DOptions } from './bounce-grid.js';
import { CpuView } from './cpu-view.js';
import { lightAt, type LightAtOptions } from './light-at.js';
import type { MapMoment } from './moment.js';
import { SceneGatherer, type Lights2DState } from './scene.js';
import { checkPictureSize } from './surface.js';
import { LightTextures } from './textures.js';
import { pointAt, toMap } from './view-frame.js';

export interface CpuLights2DOptions {
  readonly textures?: Readonly<Record<string, Pixels>>;
  readonly bounce?: boolean | Bounce2DOptions;
  /** False skips the spatial hashes too, and takes every light and occluder of the map. */
  readonly culls?: boolean;
}

export interface CpuLights2DState extends Omit<Lights2DState<Pixels | GPUTexture>, 'view'> {
  /** Leave it out if you only ask `lightAt`. */
  readonly view?: MapView;
}

/** The light of `Lights2D` without a GPU, for a game's rules. Its `normals` and `glow` are bytes. */
export class CpuLights2D {
  readonly #gatherer: SceneGatherer;
  #moment!: MapMoment;
  #view: CpuView | undefined;

  constructor(state: CpuLights2DState, options: CpuLights2DOptions = {}) {
    const { textures, bounce, culls } = checkFields('options', options, {
      textures: 'other',
      bounce: 'other',
      culls: 'boolean',
    });
    this.#gatherer = new SceneGatherer(new LightTextures(textures), { bounce: checkBounce(bounce), culls });
    this.set(state);
  }

  set(state: CpuLights2DState): void {
    const moment = this.#gatherer.momentOf(state);
    if (state.view === undefined) {
      [this.#moment, this.#view] = [moment, undefined];
      return;
    }
    const scene = this.#gatherer.gather(moment, state.view);
    const [normals, glow] = (['normals', 'glow'] as const).map((name) => {
      const picture = state[name] === undefined ? undefined : checkPixels(name, state[name] as Pixels, Infinity);
      if (picture) checkPictureSize(name, picture, scene.frame.size);
      return picture;
    });
    [this.#moment, this.#view] = [moment, new CpuView(scene, { normals, glow })];
  }

  /**
   * The linear red, green and blue at a point of the map, in view or not, as a flat surface has them.
   *
   * @example
   * const isSeen = Math.max(...lights.lightAt(hero, { stands: true })) > 0.2;
   */
  lightAt(point: Point2D, options?: LightAtOptions): Vec3 {
    return lightAt(this.#moment, point, options, this.#view?.bounceAt(checkPoint2D('point', point)));
  }

  /** The linear light at a point of the view, in pixels from its top left corner. A pixel's centre is at + 0.5. */
  sumLight(x: number, y: number): Vec3 {
    const view = this.#viewFor('sumLight');
    const { frame } = view.scene;
    const isInView = [checkNumber('x', x), checkNumber('y', y)].every((at, axis) => at >= 0 && at <= frame.size[axis]);
    if (isInView) return view.sumLight(x, y);
    const [sceneX, sceneY] = pointAt(frame, x, y);
    return this.lightAt(toMap(frame, sceneX, sceneY));
  }

  /** Red, green and blue for every pixel of the view, row by row. */
  read(): Float32Array {
    const view = this.#viewFor('read');
    const [width, height] = view.scene.frame.size;
    const picture = new Float32Array(3 * width * height);
    for (let pixel = 0; pixel < width * height; pixel++)
      picture.set(view.sumLight((pixel % width) + 0.5, Math.floor(pixel / width) + 0.5), 3 * pixel);
    return picture;
  }

  #viewFor(method: string): CpuView {
    if (this.#view) return this.#view;
    throw new FulgurError('invalid-argument', `CpuLights2D.${method} needs a state with a view.`);
  }
}

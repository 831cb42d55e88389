// Where a shadow map looks: in perspective for a strike, and for the sun in cascades that hold still.
import { mat4d } from 'wgpu-matrix';
import { boxCentre, cornersOf, type Box } from '../core/box.js';
import { cameraFrame, type CameraFrame } from '../core/camera.js';
import { orthographic } from '../core/matrix.js';
import { add, distance, dot, length, scale, subtract, type Vec3 } from '../core/vector.js';

export interface ShadowAim {
  readonly position: Vec3;
  readonly axes: CameraFrame;
  /** With reversed depth. */
  readonly projection: ArrayLike<number>;
  /** Half the map's width in the world, where clip w is 1. */
  readonly halfWidth: number;
}

/** A point light sees no wider than this tangent. */
const WIDEST_SLOPE = 2.6;

/** Covers as much of `receivers` as a point can see, centred on `focus`. */
export function aimFromPoint(position: Vec3, focus: Vec3, receivers: Box): ShadowAim {
  const axes = cameraFrame({ position, target: distance(focus, position) > 0 ? focus : add(position, [0, -1, 0]) });
  const slopes = cornersOf(receivers).map((corner) => {
    const [x, y, z] = [axes.right, axes.up, axes.forward].map((axis) => dot(axis, subtract(corner, position)));
    return Math.max(Math.abs(x), Math.abs(y)) / Math.max(z, 1e-6);
  });
  const halfWidth = Math.min(1.1 * Math.max(...slopes), WIDEST_SLOPE);
  return { position, axes, halfWidth, projection: mat4d.perspectiveReverseZ(2 * Math.atan(halfWidth), 1, 1, Infinity) };
}

/** A cascade's middle moves in steps of this share of its radius, so it serves all within the rest. */
const CENTRE_STEP = 1 / 4;
const SERVED_SHARE = 0.85;
/** A cascade that is at least this share of the bounds' radius takes in all of them, and is the last. */
const WHOLE_BOUNDS_SHARE = 2 / 3;
/** In blocks: how far a typical shadow lies from its caster. */
const TYPICAL_THROW = 12;
/** A light that turns by more radians than this at once has been set, and is not moving. */
const SUDDEN_TURN = 0.1;
/** A turn that is no more than rounding. */
const NO_TURN = 1e-9;
/** Past this height a light's bearing swings too fast for its map to follow. */
const NEAR_ZENITH = 0.98;

export interface CascadeScene {
  readonly towardsLight: Vec3;
  readonly focus: Vec3;
  readonly bounds: Box;
  /** How far outside the bounds casters may be. */
  readonly margin: number;
  /** Follows the least turn of the light, as the samples of a still need. */
  readonly isExact?: boolean;
}

export interface CascadeOptions {
  /** In texels. */
  readonly side: number;
  /** The map turns after the light once a typical shadow has moved this many texels. */
  readonly stepTexels: number;
}

/**
 * A square map around the eye. It moves by whole texels, so the eye's motion changes no shadow. It turns about a texel
 * corner beside the eye, so the light's motion slides no texel over what is near.
 */
export class Cascade {
  /** How far from the eye it serves. */
  readonly reach: number;
  readonly #radius: number;
  readonly #options: CascadeOptions;
  #pivot: Vec3 = [0, 0, 0];
  #aim: ShadowAim | undefined;
  #wasExact = false;

  constructor(radius: number, holdsBounds: boolean, options: CascadeOptions) {
    this.reach = holdsBounds ? Infinity : SERVED_SHARE * radius;
    this.#radius = radius;
    this.#options = options;
  }

  /** The same object for as long as the map can stay as it is. */
  follow({ towardsLight, focus, bounds, margin, isExact = false }: CascadeScene): ShadowAim {
    const [radius, last, holdsBounds] = [this.#radius, this.#aim, this.reach === Infinity];
    const texel = (2 * radius) / this.#options.side;
    const turn = last ? length(add(last.axes.forward, towardsLight)) : Infinity;
    let axes = last?.axes;
    // The frame after a still starts afresh too, and so keeps no trace of its last sample.
    const startsAfresh = isExact || this.#wasExact;
    this.#wasExact = isExact;
    const step = startsAfresh ? NO_TURN : Math.min((this.#options.stepTexels * texel) / TYPICAL_THROW, SUDDEN_TURN);
    if (!axes || turn > step) {
      this.#pivot = axes && !startsAfresh && turn < SUDDEN_TURN ? this.#snap(focus, axes, texel) : [0, 0, 0];
      const up = towardsLight[1] > NEAR_ZENITH ? [1, 0, 0] : [0, 1, 0];
      axes = cameraFrame({ position: towardsLight, target: [0, 0, 0], up });
    }
    const position = this.#snap(
      holdsBounds ? boxCentre(bounds) : focus,
      axes,
      holdsBounds ? texel : CENTRE_STEP * radius,
    );
    if (last?.axes === axes && distance(last.position, position) < texel / 2) return last;
    const farthestCaster = radius + length(bounds.size) + 2 * margin;
    const projection = orthographic(radius, radius, radius, -farthestCaster);
    return (this.#aim = { position, axes, projection, halfWidth: radius });
  }

  /** The nearest point that lies whole steps from the pivot. */
  #snap(point: Vec3, { right, up, forward }: CameraFrame, step: number): Vec3 {
    const offset = subtract(point, this.#pivot);
    return [right, up, forward]
      .map((axis) => scale(axis, step * Math.round(dot(axis, offset) / step)))
      .reduce((sum, move) => add(sum, move), this.#pivot);
  }
}

/** As many of the radii as bounds of this size need. */
export function cascadesFor(size: Vec3, radii: readonly number[], options: CascadeOptions): Cascade[] {
  // With room for the fade at a map's border.
  const whole = 1.03 * (length(size) / 2) + 1;
  const partial = radii.filter((radius) => radius < WHOLE_BOUNDS_SHARE * whole);
  const cascades = partial.map((radius) => new Cascade(radius, false, options));
  return partial.length < radii.length ? [...cascades, new Cascade(whole, true, options)] : cascades;
}

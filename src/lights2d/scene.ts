// Gathers what a view of a light map can see, in the units of the picture: what the kernels and their twin take.
import { Clock } from '../climate/clock.js';
import { Weather } from '../climate/weather.js';
import { checkInteger, checkNumber, checkObject, checkPoint, checkPositive } from '../core/checks.js';
import { checkColor } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { hashPair, hashToUnit } from '../core/hash.js';
import { mix, radians, smoothstep } from '../core/scalar.js';
import { scale, subtract, type Vec3 } from '../core/vector.js';
import { ambienceOf, type Ambience, type AmbienceInput } from './ambience.js';
import { LightMap } from './light-map.js';
import { reachOf } from './light-set.js';
import { circleTouches, rectsTouch, type Rect } from './rect.js';
import { lightSchema, parse, type Light2D, type Light2DInput } from './schema.js';
import type { LightTextures } from './textures.js';

export interface View2D {
  /** The point of the map in the middle of the picture. */
  readonly centre: readonly number[];
  /** The picture's width and height in device pixels. */
  readonly size: readonly number[];
  /** Device pixels per pixel of the map: multiply by `devicePixelRatio` on a high-DPI screen. Default 1. */
  readonly zoom?: number;
}

export interface Lights2DState extends AmbienceInput {
  readonly map: LightMap;
  readonly view: View2D;
  /** The active layer. Default: the first. */
  readonly layer?: string;
  /** Seconds, for flicker. Default: the weather's time. */
  readonly time?: number;
  /** Lights of this frame only, which are no part of the map: a torch in hand, a spell. */
  readonly lights?: readonly Light2DInput[];
}

export interface Lamp2D {
  readonly centre: readonly number[];
  readonly radius: number;
  readonly falloff: number;
  readonly color: Vec3;
  readonly softness: number;
  readonly direction: readonly number[];
  /** The cosines at which the cone begins to fade and has faded. */
  readonly cone: readonly number[];
  readonly firstEdge: number;
  readonly edgeCount: number;
  readonly textureStart: number;
  /** Width and height, 16 bits each. 0 for no texture. */
  readonly textureSize: number;
}

/** A rectangle of a region, with what it adds to the values outdoors. */
export interface Area2D {
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly ambient: Vec3;
  readonly falling: readonly number[];
}

export interface Scene2D {
  readonly size: readonly number[];
  readonly ambient: Vec3;
  readonly falling: readonly number[];
  /** The width of the blend at an area's border. */
  readonly blend: number;
  readonly areas: readonly Area2D[];
  readonly lamps: readonly Lamp2D[];
  /** Four numbers each: from and to. */
  readonly edges: readonly number[];
}

/** From 1 - `amount` to 1, wandering a few times a second. */
function flickerAt(amount: number, seed: number, time: number): number {
  const wander = (rate: number): number => {
    const tick = Math.floor(time * rate);
    const [now, next] = [tick, tick + 1].map((each) => hashToUnit(hashPair(seed + rate, each)));
    return mix(now, next, smoothstep(0, 1, time * rate - tick));
  };
  return amount === 0 ? 1 : 1 - amount * (0.9 * wander(3) + 0.1 * wander(11));
}

function flashLight(
  { to, color, level }: NonNullable<AmbienceInput['flash']>,
  tileSize: number,
): Light2DInput & { tint: Vec3 } {
  return {
    position: to.slice(0, 2),
    radius: 14 * tileSize,
    luminosity: 2.5 * level,
    falloff: 3,
    softness: Math.max(1, tileSize / 4),
    tint: color,
  };
}

export class SceneGatherer {
  /** What the last scene took. `lookUps` counts how often the spatial hash was asked. */
  readonly statistics = { candidates: 0, visible: 0, lookUps: 0 };
  readonly #textures: LightTextures;
  readonly #colors = new WeakMap<Light2D, Vec3>();
  #found: { map: LightMap; key: string; handles: number[] } | undefined;

  constructor(textures: LightTextures) {
    this.#textures = textures;
  }

  /** `resolution` is the picture's texels per device pixel. With `culls` false, all of the map is taken. */
  gather(state: Lights2DState, resolution = 1, culls = true): Scene2D {
    const {
      map,
      view,
      clock = new Clock({ time: 'day' }),
      weather = new Weather(),
      layer = map?.layers[0],
    } = checkObject('state', state);
    if (!(map instanceof LightMap)) throw invalidArgument('map', map, 'a LightMap');
    const time = checkNumber('time', state.time ?? weather.time);
    const { solid, regions } = map.tilesOf(layer);
    const { size, zoom, seen, toPicture } = frameView(view, resolution);
    const inTiles = ({ left, top, right, bottom }: Rect, margin: number): Rect => {
      const [side, grown] = [map.tileSize, margin / map.tileSize];
      return {
        left: left / side - grown,
        top: top / side - grown,
        right: right / side + grown,
        bottom: bottom / side + grown,
      };
    };
    const cornerOf = (x: number, y: number): number[] => toPicture(x * map.tileSize, y * map.tileSize);

    const ambiences = new Map<string | undefined, Ambience>();
    const ambienceIn = (region?: string): Ambience =>
      ambiences.get(region) ??
      ambiences.set(region, ambienceOf(clock, weather, state, map.regions.get(region!))).get(region)!;
    const outdoors = ambienceIn();
    const near = inTiles(seen, map.regionBlend * map.tileSize + 32 / zoom);
    const areas = regions
      .patches(culls ? near : undefined)
      .filter((patch) => !culls || rectsTouch(patch, near))
      .map(({ left, top, right, bottom, value }) => ({
        low: cornerOf(left, top),
        high: cornerOf(right, bottom),
        ambient: subtract(ambienceIn(value).color, outdoors.color),
        falling: ambienceIn(value).falling.map((amount, kind) => amount - outdoors.falling[kind]),
      }));

    const [lamps, edges]: [Lamp2D[], number[]] = [[], []];
    const addLamp = (light: Light2D, seed: number, tint = this.#colorOf(light)): void => {
      const [[x, y], reach] = [light.position, reachOf(light)];
      if ((light.layer ?? layer) !== layer || (culls && !circleTouches(light.position, reach, seen))) return;
      const switchedOn = light.onAtDusk
        ? ambienceIn(map.getTile(map.tileAt(light.position), layer).region).darkness
        : 1;
      const brightness = light.luminosity * switchedOn * flickerAt(light.flicker, seed, time);
      if (brightness === 0 || reach === 0) return;
      const firstEdge = edges.length / 4;
      // Only a wall between the lamp and some lit part of the view can shade it.
      const between = inTiles(
        {
          left: Math.min(x, Math.max(seen.left, x - reach)),
          top: Math.min(y, Math.max(seen.top, y - reach)),
          right: Math.max(x, Math.min(seen.right, x + reach)),
          bottom: Math.max(y, Math.min(seen.bottom, y + reach)),
        },
        light.softness + 1 / zoom,
      );
      for (const edge of light.shadows ? solid.edges(culls ? between : undefined) : []) {
        if (!culls || rectsTouch(edge, between))
          edges.push(...cornerOf(edge.from[0], edge.from[1]), ...cornerOf(edge.to[0], edge.to[1]));
      }
      const texture = light.texture === undefined ? undefined : this.#textures.placeOf(light.texture);
      lamps.push({
        centre: toPicture(x, y),
        radius: reach * zoom,
        falloff: light.falloff,
        color: scale(tint, brightness),
        softness: light.softness * zoom,
        direction: [Math.cos(radians(light.direction)), Math.sin(radians(light.direction))],
        cone:
          light.cone === 360 ? [-2, -3] : [Math.cos(radians(0.3 * light.cone)), Math.cos(radians(0.5 * light.cone))],
        firstEdge,
        edgeCount: edges.length / 4 - firstEdge,
        textureStart: texture?.start ?? 0,
        textureSize: texture ? texture.width | (texture.height << 16) : 0,
      });
    };
    const handles = culls ? this.#candidates(map, seen) : Array.from(map.lights.entries(), ([handle]) => handle);
    for (const handle of handles) addLamp(map.lights.get(handle), handle);
    state.lights?.forEach((light, index) => addLamp(parse(`lights[${index}]`, lightSchema, light), -index));
    if (state.flash) {
      const { tint, ...light } = flashLight(state.flash, map.tileSize);
      addLamp(parse('flash', lightSchema, light), 0, tint);
    }
    Object.assign(this.statistics, { candidates: handles.length, visible: lamps.length });
    return {
      size,
      ambient: outdoors.color,
      falling: outdoors.falling,
      blend: map.regionBlend * map.tileSize * zoom,
      areas,
      lamps,
      edges,
    };
  }

  #colorOf(light: Light2D): Vec3 {
    return this.#colors.get(light) ?? this.#colors.set(light, checkColor('light.color', light.color)).get(light)!;
  }

  /** The spatial hash is asked again only when the view enters other buckets or a light changes. */
  #candidates(map: LightMap, seen: Rect): number[] {
    const buckets = map.lights.bucketsOf(seen);
    const key = [map.lights.revision, ...Object.values(buckets)].join();
    if (this.#found?.map !== map || this.#found.key !== key) {
      this.#found = { map, key, handles: map.lights.inBuckets(buckets) };
      this.statistics.lookUps++;
    }
    return this.#found.handles;
  }
}

export function checkViewSize(view: View2D): number[] {
  return [0, 1].map((axis) => checkInteger(`view.size[${axis}]`, checkObject('view', view).size?.[axis], 1, 65536));
}

function frameView(
  view: View2D,
  resolution: number,
): { size: number[]; zoom: number; seen: Rect; toPicture: (x: number, y: number) => number[] } {
  const [width, height] = checkViewSize(view);
  const [centre, viewZoom] = [
    checkPoint('view.centre', view.centre),
    checkNumber('view.zoom', checkPositive('view.zoom', view.zoom ?? 1), 1e-6, 1e4),
  ];
  const [left, top, zoom] = [
    centre[0] - width / 2 / viewZoom,
    centre[1] - height / 2 / viewZoom,
    viewZoom * resolution,
  ];
  const size = [width, height].map((side) => Math.ceil(side * resolution - 1e-9));
  return {
    size,
    zoom,
    seen: { left, top, right: left + size[0] / zoom, bottom: top + size[1] / zoom },
    toPicture: (x, y) => [(x - left) * zoom, (y - top) * zoom],
  };
}

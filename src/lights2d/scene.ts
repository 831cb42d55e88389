// Gathers what a view of a light map can see, in the units of the picture: what the kernels and their twin take.
import { checkClimate } from '../climate/checks.js';
import type { Weather } from '../climate/weather.js';
import { checkArray, checkChoice, checkNumber } from '../core/checks.js';
import { checkColor } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkFlash, type Flash } from '../core/flash.js';
import { hashPair, hashToUnit } from '../core/hash.js';
import { mix, radians, smoothstep } from '../core/scalar.js';
import { scale, subtract, type Vec3 } from '../core/vector.js';
import { checkView2D, type View2D } from '../core/view-2d.js';
import { ambienceOf, type Ambience, type AmbienceInput } from './ambience.js';
import { checkLightMap, LightMap } from './light-map.js';
import { reachOf } from './light-set.js';
import { circleTouches, rectsTouch, type Rect } from './rect.js';
import { lightSchema, parse, type Light2D, type Light2DInput } from './schema.js';
import type { LightTextures } from './textures.js';
import { hangBulb, nearestOpenPoint, tilesBetween, type Bulb } from './walls.js';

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

/** The fields that renderers and adapters pass on. They bring the view and the flash themselves. */
export const MAP_STATE_FIELDS: Fields<Omit<Lights2DState, 'view' | 'flash'>> = {
  map: 'other',
  layer: 'string',
  clock: 'other',
  weather: 'other',
  ambient: 'other',
  time: 'number',
  lights: 'other',
};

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
  /** The centre of the disc, of radius `softness`, that casts the shadows. */
  readonly bulb: readonly number[];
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
  /** Of the map's tiles. */
  readonly tileSide: number;
  readonly areas: readonly Area2D[];
  readonly lamps: readonly Lamp2D[];
  /** Four numbers each: from and to. */
  readonly edges: readonly number[];
}

/** From 1 - `amount` to 1. It turns three times a second, with a quicker ripple that is too slight to count as a flash. */
function flickerAt(amount: number, seed: number, time: number): number {
  const wander = (rate: number): number => {
    const tick = Math.floor(time * rate);
    const [now, next] = [tick, tick + 1].map((each) => hashToUnit(hashPair(seed + rate, each)));
    return mix(now, next, smoothstep(0, 1, time * rate - tick));
  };
  return amount === 0 ? 1 : (1 - 0.9 * amount * wander(3)) * (1 - 0.09 * amount * wander(11));
}

function flashLight({ to, color, level }: Flash, tileSize: number): Light2DInput & { tint: Vec3 } {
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
    checkFields('state', state, { ...MAP_STATE_FIELDS, view: 'other', flash: 'other' });
    const [map, { clock, weather }] = [checkLightMap(state.map), checkClimate(state, 'day')];
    const { view, layer = map.layers[0] } = state;
    const [flash, regionsByName] = [state.flash === undefined ? undefined : checkFlash(state.flash), map.regions];
    this.#checkNames(map, weather);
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
      ambiences.set(region, ambienceOf(clock, weather, state, regionsByName.get(region!))).get(region)!;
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
      const [side, firstEdge] = [map.tileSize, edges.length / 4];
      let bulb: Bulb = { centre: [x / side, y / side], radius: light.softness / side };
      if (light.shadows) {
        const open = nearestOpenPoint(solid, bulb.centre, reach / side);
        if (!open) return;
        const lit = {
          left: Math.max(seen.left, x - reach),
          top: Math.max(seen.top, y - reach),
          right: Math.min(seen.right, x + reach),
          bottom: Math.min(seen.bottom, y + reach),
        };
        const between = tilesBetween(open, bulb.radius, inTiles(lit, 0));
        const walls = culls ? solid.edges(between).filter((edge) => rectsTouch(edge, between)) : solid.edges();
        for (const { from, to } of walls) edges.push(...cornerOf(from[0], from[1]), ...cornerOf(to[0], to[1]));
        bulb = hangBulb(open, bulb.radius, walls);
      }
      const texture = light.texture === undefined ? undefined : this.#textures.placeOf(light.texture);
      lamps.push({
        centre: toPicture(x, y),
        radius: reach * zoom,
        falloff: light.falloff,
        color: scale(tint, brightness),
        bulb: cornerOf(bulb.centre[0], bulb.centre[1]),
        softness: bulb.radius * side * zoom,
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
    checkArray('lights', state.lights ?? []).forEach((light, index) =>
      addLamp(parse(`lights[${index}]`, lightSchema, light), -index),
    );
    if (flash) {
      const { tint, ...light } = flashLight(flash, map.tileSize);
      addLamp(parse('flash', lightSchema, light), 0, tint);
    }
    Object.assign(this.statistics, { candidates: handles.length, visible: lamps.length });
    return {
      size,
      ambient: outdoors.color,
      falling: outdoors.falling,
      blend: map.regionBlend * map.tileSize * zoom,
      tileSide: map.tileSize * zoom,
      areas,
      lamps,
      edges,
    };
  }

  /** Also of what is out of view, or a wrong name would throw in the middle of a game. */
  #checkNames(map: LightMap, weather: Weather): void {
    for (const texture of map.lights.textures) this.#textures.placeOf(texture);
    const { kinds } = weather;
    for (const region of map.regions.values())
      checkChoice(`The weather of the region ${JSON.stringify(region.name)}`, region.weather ?? 'clear', kinds);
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

function frameView(
  view: View2D,
  resolution: number,
): { size: number[]; zoom: number; seen: Rect; toPicture: (x: number, y: number) => number[] } {
  const {
    centre,
    size: [width, height],
    zoom: viewZoom,
  } = checkView2D(view);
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

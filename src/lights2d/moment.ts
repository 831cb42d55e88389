// A light map at one moment: its state is checked once, and then any part of the map can be asked for what lights it.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { checkClimate } from '../climate/checks.js';
import { checkArray, checkChoice, checkNumber } from '../core/checks.js';
import type { Color } from '../core/color.js';
import type { Fields } from '../core/fields.js';
import { checkFlash, type Flash } from '../core/flash.js';
import { subtract, type Vec3 } from '../core/vector.js';
import { ambienceOf, type Ambience, type AmbienceInput } from './ambience.js';
import { flickerAt, LampList } from './lamp-list.js';
import { checkLightMap, type LayerTiles, type LightMap } from './light-map.js';
import { reachOf } from './light-set.js';
import { circleTouches, grown, rectsTouch, scaled, union, type Rect } from './rect.js';
import {
  lightSchema,
  MAX_LIGHTS,
  MAX_OCCLUDERS,
  occluderSchema,
  parse,
  type Light2D,
  type Light2DInput,
  type Occluder,
  type OccluderInput,
  type Region,
} from './schema.js';
import { boundsOf } from './shapes.js';
import type { LightTextures } from './textures.js';
import { toScene, type SceneSpace } from './view-frame.js';

export interface MomentState extends AmbienceInput {
  readonly map: LightMap;
  /** The active layer. Default: the first. */
  readonly layer?: string;
  /** Seconds, for flicker. Default: the weather's time. */
  readonly time?: number;
  /** Lights of this frame only, which are no part of the map: a torch in hand, a spell. */
  readonly lights?: readonly Light2DInput[];
  /** Occluders of this frame only: crates, walkers. */
  readonly occluders?: readonly OccluderInput[];
}

/** What renderers and adapters pass on. They bring the flash themselves. */
export type MapState = Omit<MomentState, 'flash'>;

export const MAP_STATE_FIELDS: Fields<MapState> = {
  map: 'other',
  layer: 'string',
  clock: 'other',
  weather: 'other',
  ambient: 'other',
  time: 'number',
  lights: 'other',
  occluders: 'other',
};

/** A rectangle of a region, with what it adds to the values outdoors. */
export interface Area2D {
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly ambient: Vec3;
  readonly falling: readonly number[];
  readonly shade: readonly number[];
}

function flashLight({ to, level }: Flash, tileSize: number): Light2D {
  return parse('flash', lightSchema, {
    position: to.slice(0, 2),
    radius: 14 * tileSize,
    luminosity: 2.5 * level,
    falloff: 3,
    softness: Math.max(1, tileSize / 4),
  });
}

function checkList<Item>(name: string, list: readonly Item[] = [], most: number): readonly Item[] {
  if (Array.isArray(list)) checkNumber(`${name}.length`, list.length, 0, most);
  return checkArray(name, list);
}

export class MapMoment {
  readonly map: LightMap;
  readonly tiles: LayerTiles;
  readonly textures: LightTextures;
  readonly outdoors: Ambience;
  readonly #layer: string;
  readonly #time: number;
  readonly #culls: boolean;
  readonly #regions: ReadonlyMap<string, Region>;
  readonly #ambiences = new Map<string, Ambience>();
  readonly #ambienceOf: (region?: Region) => Ambience;
  readonly #lights: readonly Light2D[];
  readonly #occluders: readonly { occluder: Occluder; bounds: Rect }[];
  readonly #flash: { light: Light2D; color: Color } | undefined;

  /** Without `culls` it skips the spatial hashes, and gives all lights and regions wherever it is asked. */
  constructor(state: MomentState, textures: LightTextures, culls = true) {
    const map = checkLightMap(state.map);
    const { clock, weather } = checkClimate(state, 'day');
    const flash = state.flash === undefined ? undefined : checkFlash(state.flash);
    this.map = map;
    this.textures = textures;
    this.#culls = culls;
    this.#layer = state.layer ?? map.layers[0];
    this.tiles = map.tilesOf(this.#layer);
    this.#regions = map.regions;
    this.#checkNames(weather.kinds);
    this.#time = checkNumber('time', state.time ?? weather.time);
    this.#ambienceOf = (region) => ambienceOf(clock, weather, state, region);
    this.outdoors = this.#ambienceOf();
    this.#lights = checkList('lights', state.lights, MAX_LIGHTS).map((input, index) =>
      this.#onKnownLayer(`lights[${index}]`, parse(`lights[${index}]`, lightSchema, input)),
    );
    this.#occluders = checkList('occluders', state.occluders, MAX_OCCLUDERS)
      .map((input, index) =>
        this.#onKnownLayer(`occluders[${index}]`, parse(`occluders[${index}]`, occluderSchema, input)),
      )
      .filter((occluder) => this.#isOnLayer(occluder))
      .map((occluder) => ({ occluder, bounds: boundsOf(occluder) }));
    this.#flash = flash && { light: flashLight(flash, map.tileSize), color: flash.color };
  }

  /** The width of the blend at a region's border, in the map's pixels. */
  get blend(): number {
    return this.map.regionBlend * this.map.tileSize;
  }

  /** With `hasRoofs`, what a region with its own ambient light takes away is left to bounced light, as `shade`. */
  areasOver(lit: Rect, space: SceneSpace, hasRoofs = false): Area2D[] {
    const { outdoors } = this;
    const { tileSize } = this.map;
    const near = scaled(grown(lit, this.blend), 1 / tileSize);
    const { regions } = this.tiles;
    const patches = regions.patches(this.#culls ? near : undefined);
    return patches.map(({ left, top, right, bottom, value }) => {
      const { color, falling } = this.#ambienceIn(value);
      const change = subtract(color, outdoors.color);
      const isRoofed = hasRoofs && this.#regions.get(value)?.ambient !== undefined;
      const shade = change.map((channel) => (isRoofed ? Math.min(channel, 0) : 0));
      return {
        low: toScene(space, left * tileSize, top * tileSize),
        high: toScene(space, right * tileSize, bottom * tileSize),
        ambient: subtract(change, shade),
        falling: falling.map((amount, kind) => amount - outdoors.falling[kind]),
        shade,
      };
    });
  }

  /** Those that shine into a rectangle: of the map's with these handles, and of the frame's own. */
  lampsOver(lit: Rect, space: SceneSpace, handles = this.map.lights.touching(lit)): LampList {
    const { map, textures, tiles } = this;
    const { tileSize } = map;
    const lamps = new LampList({ space, solid: tiles.solid, tileSize, textures }, handles.length + this.#lights.length);
    const add = (light: Light2D, seed: number, color = light.color): void => {
      const { position } = light;
      const reach = reachOf(light);
      if (!this.#isOnLayer(light) || (this.#culls && !circleTouches(position, reach, lit))) return;
      const switchedOn = light.onAtDusk
        ? this.#ambienceIn(tiles.regions.get(Math.floor(position[0] / tileSize), Math.floor(position[1] / tileSize)))
            .darkness
        : 1;
      const brightness = light.luminosity * switchedOn * flickerAt(light.flicker, seed, this.#time);
      if (brightness > 0 && reach > 0) lamps.add(light, brightness, color);
    };
    for (const handle of handles) add(map.lights.get(handle), handle);
    this.#lights.forEach((light, index) => add(light, -index));
    if (this.#flash) add(this.#flash.light, 0, this.#flash.color);
    return lamps;
  }

  /** Around all that can stand between some lamps and a rectangle. */
  between(lit: Rect, { bulbBounds }: LampList): Rect {
    return grown(union(lit, bulbBounds), (constants.WALL_DARK_DEPTH + 1) * this.map.tileSize);
  }

  occludersOver(rect: Rect): Occluder[] {
    return [...this.storedOccludersOver(rect), ...this.passingOccludersOver(rect)];
  }

  storedOccludersOver(rect: Rect): Occluder[] {
    const { occluders } = this.map;
    const stored = this.#culls
      ? occluders.touching(rect).map((handle) => occluders.get(handle))
      : Array.from(occluders.entries(), ([, each]) => each).filter((each) => rectsTouch(boundsOf(each), rect));
    return stored.filter((occluder) => this.#isOnLayer(occluder));
  }

  /** Those of this frame only. */
  passingOccludersOver(rect: Rect): Occluder[] {
    return this.#occluders.filter(({ bounds }) => rectsTouch(bounds, rect)).map(({ occluder }) => occluder);
  }

  #ambienceIn(region: string | undefined): Ambience {
    if (region === undefined) return this.outdoors;
    if (!this.#ambiences.has(region)) this.#ambiences.set(region, this.#ambienceOf(this.#regions.get(region)));
    return this.#ambiences.get(region)!;
  }

  #isOnLayer({ layer }: { readonly layer?: string }): boolean {
    return layer === undefined || layer === this.#layer;
  }

  #onKnownLayer<Item extends { readonly layer?: string }>(name: string, item: Item): Item {
    if (item.layer !== undefined) checkChoice(`${name}.layer`, item.layer, this.map.layers);
    return item;
  }

  /** Also of what is out of view, or a wrong name would throw in the middle of a game. */
  #checkNames(weatherKinds: readonly string[]): void {
    for (const texture of this.map.lights.textures) this.textures.placeOf(texture);
    for (const { name, weather = 'clear' } of this.#regions.values())
      checkChoice(`The weather of the region ${JSON.stringify(name)}`, weather, weatherKinds);
  }
}

// Gathers what a view of a light map can see, in the units of the picture: what the kernels and their twin take.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { checkClimate } from '../climate/checks.js';
import type { Weather } from '../climate/weather.js';
import { checkArray, checkChoice, checkNumber } from '../core/checks.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkFlash, type Flash } from '../core/flash.js';
import { subtract, type Vec3 } from '../core/vector.js';
import type { MapView } from '../core/view-2d.js';
import { ambienceOf, type Ambience, type AmbienceInput } from './ambience.js';
import { layBounceGrid, type BounceGrid, type BounceSettings } from './bounce-grid.js';
import { paintBounceGrid } from './cell-painter.js';
import { flickerAt, LampList } from './lamp-list.js';
import { checkLightMap, type LightMap } from './light-map.js';
import { reachOf } from './light-set.js';
import { outlineOf, Outlines } from './outlines.js';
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
} from './schema.js';
import { boundsOf } from './shapes.js';
import type { LightTextures } from './textures.js';
import { TileCells, type CellWindow } from './tile-cells.js';
import { frameView, toScene, type ViewFrame } from './view-frame.js';

export interface Lights2DState<Picture = GPUTexture> extends AmbienceInput {
  readonly map: LightMap;
  readonly view: MapView;
  /** The active layer. Default: the first. */
  readonly layer?: string;
  /** Seconds, for flicker. Default: the weather's time. */
  readonly time?: number;
  /** Lights of this frame only, which are no part of the map: a torch in hand, a spell. */
  readonly lights?: readonly Light2DInput[];
  /** Occluders of this frame only: crates, walkers. */
  readonly occluders?: readonly OccluderInput[];
  /** The view's normal map, of `view.size`: green is up, colours are premultiplied, and what is clear is flat. */
  readonly normals?: Picture;
  /** The light that the view's sprites have of their own, of `view.size`. A plain `unorm` format is read as sRGB. */
  readonly glow?: Picture;
}

/** What renderers and adapters pass on. They bring the view, the flash and the pictures themselves. */
export type MapState = Omit<Lights2DState, 'view' | 'flash' | 'normals' | 'glow'>;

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

export interface Scene2D {
  readonly frame: ViewFrame;
  readonly ambient: Vec3;
  readonly falling: readonly number[];
  /** The width of the blend at an area's border. */
  readonly blend: number;
  /** Of the map's tiles. */
  readonly tileSide: number;
  /** The tile from which the kernels count, which keeps their numbers small, and its corner. */
  readonly firstTile: readonly number[];
  readonly tileCorner: readonly number[];
  readonly tiles: CellWindow;
  readonly areas: readonly Area2D[];
  readonly lamps: LampList;
  readonly outlines: Outlines;
  /** Those of `outlines`, followed by the lamps' hosts. */
  readonly edgeStarts: Uint32Array<ArrayBuffer>;
  readonly bounce: BounceGrid | undefined;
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

function onKnownLayer<Item extends { readonly layer?: string }>(map: LightMap, name: string, item: Item): Item {
  if (item.layer !== undefined) checkChoice(`${name}.layer`, item.layer, map.layers);
  return item;
}

/** What the steps of one gathering share. */
interface Gathering {
  readonly map: LightMap;
  readonly layer: string;
  readonly frame: ViewFrame;
  /** In the map's pixels: where light is worked out. */
  readonly lit: Rect;
  readonly ambienceIn: (region?: string) => Ambience;
}

export interface GathererOptions {
  readonly bounce?: BounceSettings;
  /** False skips the spatial hashes, and takes all lights, occluders and regions of the map. */
  readonly culls?: boolean;
}

export class SceneGatherer {
  /** What the last scene took. `lookUps` counts how often the spatial hash was asked. */
  readonly statistics = { candidates: 0, visible: 0, lookUps: 0 };
  readonly #textures: LightTextures;
  readonly #bounce: BounceSettings | undefined;
  readonly #culls: boolean;
  readonly #tileCells = new TileCells();
  #found: { map: LightMap; key: string; handles: number[] } | undefined;

  constructor(textures: LightTextures, { bounce, culls = true }: GathererOptions = {}) {
    this.#textures = textures;
    this.#bounce = bounce;
    this.#culls = culls;
  }

  /** One for another view. */
  fork(): SceneGatherer {
    return new SceneGatherer(this.#textures, { bounce: this.#bounce, culls: this.#culls });
  }

  /** `resolution` is the picture's texels per device pixel. */
  gather(state: Lights2DState<object>, resolution = 1): Scene2D {
    checkFields('state', state, {
      ...MAP_STATE_FIELDS,
      view: 'other',
      flash: 'other',
      normals: 'other',
      glow: 'other',
    });
    const [map, { clock, weather }] = [checkLightMap(state.map), checkClimate(state, 'day')];
    const { layer = map.layers[0] } = state;
    const [flash, regions] = [state.flash === undefined ? undefined : checkFlash(state.flash), map.regions];
    this.#checkNames(map, weather);
    const time = checkNumber('time', state.time ?? weather.time);
    const frame = frameView(state.view, resolution);
    const layout = this.#bounce && layBounceGrid(frame, map.tileSize, this.#bounce);
    const ambiences = new Map<string | undefined, Ambience>();
    const ambienceIn = (region?: string): Ambience =>
      ambiences.get(region) ??
      ambiences.set(region, ambienceOf(clock, weather, state, regions.get(region!))).get(region)!;
    const gathering = { map, layer, frame, lit: layout?.covered ?? frame.seen, ambienceIn };

    const areas = this.#gatherAreas(gathering);
    const lamps = this.#gatherLamps(gathering, checkList('lights', state.lights, MAX_LIGHTS), time, flash);
    const between = grown(union(gathering.lit, lamps.bulbBounds), (constants.WALL_DARK_DEPTH + 1) * map.tileSize);
    const firstTile = frame.centre.map((place) => Math.floor(place / map.tileSize));
    const tiles = this.#tileCells.windowOver(map.tilesOf(layer), scaled(between, 1 / map.tileSize), firstTile);
    const outlines = this.#gatherOutlines(gathering, checkList('occluders', state.occluders, MAX_OCCLUDERS), between);
    this.statistics.visible = lamps.count;
    const edgeStarts = lamps.findHosts(outlines);
    for (const { outline, firstEdge } of outlines.glowing) lamps.addGlow(outline, firstEdge);
    return {
      frame,
      ambient: ambienceIn().color,
      falling: ambienceIn().falling,
      blend: map.regionBlend * map.tileSize * frame.zoom,
      tileSide: map.tileSize * frame.zoom,
      firstTile,
      tileCorner: toScene(frame, firstTile[0] * map.tileSize, firstTile[1] * map.tileSize),
      tiles,
      areas,
      lamps,
      outlines,
      edgeStarts,
      bounce:
        layout &&
        paintBounceGrid(layout, this.#bounce!, {
          tiles,
          solid: map.tilesOf(layer).solid,
          outlines: outlines.all,
          areas,
        }),
    };
  }

  #gatherAreas({ map, layer, frame, lit, ambienceIn }: Gathering): Area2D[] {
    const { tileSize, regions } = map;
    const near = scaled(grown(lit, map.regionBlend * tileSize + 32 / frame.zoom), 1 / tileSize);
    const outdoors = ambienceIn();
    return map
      .tilesOf(layer)
      .regions.patches(this.#culls ? near : undefined)
      .filter((patch) => !this.#culls || rectsTouch(patch, near))
      .map(({ left, top, right, bottom, value }) => {
        const change = subtract(ambienceIn(value).color, outdoors.color);
        const isRoofed = this.#bounce !== undefined && regions.get(value)!.ambient !== undefined;
        const shade = Array.from(change, (channel) => (isRoofed ? Math.min(channel, 0) : 0));
        return {
          low: toScene(frame, left * tileSize, top * tileSize),
          high: toScene(frame, right * tileSize, bottom * tileSize),
          ambient: subtract(change, shade),
          falling: ambienceIn(value).falling.map((amount, kind) => amount - outdoors.falling[kind]),
          shade,
        };
      });
  }

  #gatherLamps(gathering: Gathering, own: readonly Light2DInput[], time: number, flash?: Flash): LampList {
    const { map, layer, frame, lit, ambienceIn } = gathering;
    const { tileSize } = map;
    const { solid, regions } = map.tilesOf(layer);
    const handles = this.#culls ? this.#candidates(map, lit) : Array.from(map.lights.entries(), ([handle]) => handle);
    const lamps = new LampList({ frame, solid, tileSize, textures: this.#textures }, handles.length + own.length);
    const add = (light: Light2D, seed: number, color = light.color): void => {
      const { position } = light;
      const reach = reachOf(light);
      if ((light.layer ?? layer) !== layer || (this.#culls && !circleTouches(position, reach, lit))) return;
      const switchedOn = light.onAtDusk
        ? ambienceIn(regions.get(Math.floor(position[0] / tileSize), Math.floor(position[1] / tileSize))).darkness
        : 1;
      const brightness = light.luminosity * switchedOn * flickerAt(light.flicker, seed, time);
      if (brightness > 0 && reach > 0) lamps.add(light, brightness, color);
    };
    for (const handle of handles) add(map.lights.get(handle), handle);
    own.forEach((light, index) =>
      add(onKnownLayer(map, `lights[${index}]`, parse(`lights[${index}]`, lightSchema, light)), -index),
    );
    if (flash) add(flashLight(flash, tileSize), 0, flash.color);
    this.statistics.candidates = handles.length;
    return lamps;
  }

  #gatherOutlines({ map, layer, frame }: Gathering, own: readonly OccluderInput[], between: Rect): Outlines {
    const { occluders } = map;
    const stored: Occluder[] = this.#culls
      ? occluders.inBuckets(occluders.bucketsOf(between)).map((handle) => occluders.get(handle))
      : Array.from(occluders.entries(), ([, occluder]) => occluder);
    const passing = own.map((input, index) =>
      onKnownLayer(map, `occluders[${index}]`, parse(`occluders[${index}]`, occluderSchema, input)),
    );
    const outlines = [...stored, ...passing]
      .filter((occluder) => (occluder.layer ?? layer) === layer && rectsTouch(boundsOf(occluder), between))
      .map((occluder) => outlineOf(occluder, frame, map.tileSize * frame.zoom));
    const [[left, top], [right, bottom]] = [
      toScene(frame, between.left, between.top),
      toScene(frame, between.right, between.bottom),
    ];
    return new Outlines(outlines, { left, top, right, bottom });
  }

  /** Also of what is out of view, or a wrong name would throw in the middle of a game. */
  #checkNames(map: LightMap, weather: Weather): void {
    for (const texture of map.lights.textures) this.#textures.placeOf(texture);
    const { kinds } = weather;
    for (const region of map.regions.values())
      checkChoice(`The weather of the region ${JSON.stringify(region.name)}`, region.weather ?? 'clear', kinds);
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

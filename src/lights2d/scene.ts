// Gathers what a view of a light map can see, in the units of the picture: what the kernels and their twin take.
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import type { MapView } from '../core/view-2d.js';
import { layBounceGrid, type BounceGrid, type BounceSettings } from './bounce-grid.js';
import { paintBounceGrid } from './cell-painter.js';
import type { LampList } from './lamp-list.js';
import type { LightMap } from './light-map.js';
import { MAP_STATE_FIELDS, MapMoment, type Area2D, type MomentState } from './moment.js';
import { outlineOf, Outlines } from './outlines.js';
import { grown, NOWHERE, scaled, union, type Rect } from './rect.js';
import type { LightTextures } from './textures.js';
import { TileCells, type CellWindow } from './tile-cells.js';
import { frameView, toScene, type ViewFrame } from './view-frame.js';

export interface Lights2DState<Picture = GPUTexture> extends MomentState {
  readonly view: MapView;
  /** The view's normal map, of `view.size`: green is up, colours are premultiplied, and what is clear is flat. */
  readonly normals?: Picture;
  /** The light that the view's sprites have of their own, of `view.size`. A plain `unorm` format is read as sRGB. */
  readonly glow?: Picture;
}

const LIGHTS_2D_STATE_FIELDS: Fields<Lights2DState<object>> = {
  ...MAP_STATE_FIELDS,
  view: 'other',
  flash: 'other',
  normals: 'other',
  glow: 'other',
};

export interface Scene2D {
  readonly moment: MapMoment;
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

export interface GathererOptions {
  readonly bounce?: BounceSettings;
  /** False skips the spatial hashes, and takes all lights, occluders and regions of the map. */
  readonly culls?: boolean;
}

/** In texels: the weather is looked up a little beyond the picture. */
const AREA_MARGIN = 32;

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

  momentOf(state: MomentState): MapMoment {
    return new MapMoment(
      checkFields('state', state as Lights2DState<object>, LIGHTS_2D_STATE_FIELDS),
      this.#textures,
      this.#culls,
    );
  }

  /** `resolution` is the picture's texels per device pixel. `beside` is more of the map in which light is wanted. */
  gather(moment: MapMoment, view: MapView, resolution = 1, beside = NOWHERE): Scene2D {
    const { map, outdoors } = moment;
    const frame = frameView(view, resolution);
    const layout = this.#bounce && layBounceGrid(frame, map.tileSize, this.#bounce);
    const lit = union(layout?.covered ?? frame.seen, beside);

    const areas = moment.areasOver(grown(lit, AREA_MARGIN / frame.zoom), frame, this.#bounce !== undefined);
    const handles = this.#candidates(map, lit);
    const lamps = moment.lampsOver(lit, frame, handles);
    const between = moment.between(lit, lamps);
    const firstTile = frame.centre.map((place) => Math.floor(place / map.tileSize));
    const tiles = this.#tileCells.windowOver(moment.tiles, scaled(between, 1 / map.tileSize), firstTile);
    const outlines = outlinesOver(between, moment, frame);
    this.statistics.candidates = handles.length;
    this.statistics.visible = lamps.count;
    const edgeStarts = lamps.findHosts(outlines);
    for (const { outline, firstEdge } of outlines.glowing) lamps.addGlow(outline, firstEdge);
    const painted = { tiles, solid: moment.tiles.solid, outlines: outlines.all, areas };
    return {
      moment,
      frame,
      ambient: outdoors.color,
      falling: outdoors.falling,
      blend: moment.blend * frame.zoom,
      tileSide: map.tileSize * frame.zoom,
      firstTile,
      tileCorner: toScene(frame, firstTile[0] * map.tileSize, firstTile[1] * map.tileSize),
      tiles,
      areas,
      lamps,
      outlines,
      edgeStarts,
      bounce: layout && paintBounceGrid(layout, this.#bounce!, painted),
    };
  }

  /** The spatial hash is asked again only when the view enters other buckets or a light changes. */
  #candidates(map: LightMap, seen: Rect): number[] {
    if (!this.#culls) return Array.from(map.lights.entries(), ([handle]) => handle);
    const buckets = map.lights.bucketsOf(seen);
    const key = [map.lights.revision, ...Object.values(buckets)].join();
    if (this.#found?.map !== map || this.#found.key !== key) {
      this.#found = { map, key, handles: map.lights.inBuckets(buckets) };
      this.statistics.lookUps++;
    }
    return this.#found.handles;
  }
}

function outlinesOver(rect: Rect, moment: MapMoment, frame: ViewFrame): Outlines {
  const tileSide = moment.map.tileSize * frame.zoom;
  const [left, top] = toScene(frame, rect.left, rect.top);
  const [right, bottom] = toScene(frame, rect.right, rect.bottom);
  const outlines = moment.occludersOver(rect).map((occluder) => outlineOf(occluder, frame, tileSide));
  return new Outlines(outlines, { left, top, right, bottom });
}

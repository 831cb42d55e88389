import { checkChoice, checkInteger, checkObject, checkPair } from '../core/checks.js';
import type { Color } from '../core/color.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, checkPlain, type Fields } from '../core/fields.js';
import { frozen } from '../core/frozen.js';
import { checkPoint2D, toPair, type Point2D } from '../core/view-2d.js';
import { LightSet } from './light-set.js';
import { OccluderSet } from './occluder-set.js';
import {
  MAX_LAYERS,
  MAX_REGIONS,
  nameSchema,
  parse,
  regionSchema,
  settingsSchema,
  tileColorSchemas,
  type Color2D,
  type LightMapOptions,
  type OccluderInput,
  type Region,
  type RegionInput,
} from './schema.js';
import { TileGrid } from './tile-grid.js';

/** What a tile of a layer holds. */
export interface Tile<Hue = Color> {
  /** Casts shadows. */
  readonly solid?: boolean;
  /** The name of a region. */
  readonly region?: string;
  /** The layer that stepping onto the tile leads to. */
  readonly changeTo?: string;
  /** The share of light that gets through one tile's width of it: stained glass. */
  readonly filter?: Hue;
  /** The light that the tile gives off. */
  readonly glow?: Hue;
  /** What a solid tile reflects of bounced light. */
  readonly color?: Hue;
}

export type TileInput = Tile<Color2D>;

const TILE_FIELDS: Fields<TileInput> = {
  solid: 'boolean',
  region: 'string',
  changeTo: 'string',
  filter: 'other',
  glow: 'other',
  color: 'other',
};

const checkTilePlace = (place: Point2D): number[] =>
  checkPair('tile position', toPair(place)).map((value, axis) => checkInteger('xy'[axis], value));

function checkTileColor(tile: TileInput, field: keyof typeof tileColorSchemas): Color | undefined {
  return tile[field] === undefined ? undefined : frozen(parse(`tile.${field}`, tileColorSchemas[field], tile[field]));
}

export interface LayerTiles {
  readonly solid: TileGrid<true>;
  readonly regions: TileGrid<string>;
  readonly changes: TileGrid<string>;
  readonly filters: TileGrid<Color>;
  readonly glows: TileGrid<Color>;
  readonly colors: TileGrid<Color>;
}

/**
 * The lights, occluders, tiles and regions of an unbounded 2D map, by layer. It needs no GPU.
 *
 * @example
 * const map = new LightMap({ tileSize: 16 });
 * map.setTile([11, 5], { solid: true });
 * const lamp = map.lights.add({ position: [0, 0], color: '#ffb060', radius: 220 });
 * map.lights.move(lamp, [120, 88]);
 */
export class LightMap {
  readonly lights: LightSet;
  readonly occluders: OccluderSet;
  readonly tileSize: number;
  readonly regionBlend: number;
  readonly #layers = new Map<string, LayerTiles>();
  #regions = new Map<string, Region>();

  constructor(options: LightMapOptions = {}) {
    const { tileSize, bucketSize, regionBlend, layers } = parse(
      'options',
      settingsSchema,
      checkPlain('options', options),
    );
    this.tileSize = tileSize;
    this.regionBlend = regionBlend;
    this.lights = new LightSet(bucketSize, (name, layer) => this.#checkLayer(name, layer));
    this.occluders = new OccluderSet(bucketSize, (name, layer) => this.#checkLayer(name, layer));
    for (const layer of layers) this.addLayer(layer);
  }

  /** Their names. The first is active unless another is asked for. */
  get layers(): string[] {
    return [...this.#layers.keys()];
  }

  get regions(): ReadonlyMap<string, Region> {
    return new Map(this.#regions);
  }

  addLayer(name: string): void {
    if (this.#layers.has(parse('name', nameSchema, name))) throw invalidArgument('name', name, 'new among the layers');
    if (this.#layers.size === MAX_LAYERS)
      throw new FulgurError('limit-exceeded', `A map holds at most ${MAX_LAYERS} layers.`);
    this.#layers.set(name, {
      solid: new TileGrid(),
      regions: new TileGrid(),
      changes: new TileGrid(),
      filters: new TileGrid(),
      glows: new TileGrid(),
      colors: new TileGrid(),
    });
  }

  /** Returns its handle in `occluders`. */
  addOccluder(occluder: OccluderInput): number {
    return this.occluders.add(occluder);
  }

  /** Changes some fields. `undefined` clears one. */
  updateOccluder(handle: number, changes: OccluderInput): void {
    this.occluders.update(handle, changes);
  }

  removeOccluder(handle: number): void {
    this.occluders.remove(handle);
  }

  addRegion(input: RegionInput): void {
    const region = frozen(parse('region', regionSchema, input));
    if (this.#regions.has(region.name)) throw invalidArgument('region.name', region.name, 'new among the regions');
    if (this.#regions.size === MAX_REGIONS)
      throw new FulgurError('limit-exceeded', `A map holds at most ${MAX_REGIONS} regions.`);
    this.#regions.set(region.name, region);
  }

  /** Changes some fields, the name too. `undefined` takes an override away. */
  updateRegion(name: string, changes: Partial<RegionInput>): void {
    const region = frozen(
      parse('region', regionSchema, { ...this.#regionNamed('name', name), ...checkObject('changes', changes) }),
    );
    if (region.name !== name && this.#regions.has(region.name))
      throw invalidArgument('region.name', region.name, 'new among the regions');
    this.#regions = new Map(
      [...this.#regions].map(([key, each]) => (key === name ? [region.name, region] : [key, each])),
    );
    if (region.name !== name) for (const { regions } of this.#layers.values()) regions.replace(name, region.name);
  }

  /** Removes a region, and takes its tiles out of it. */
  removeRegion(name: string): void {
    this.#regions.delete(this.#regionNamed('name', name).name);
    for (const { regions } of this.#layers.values()) regions.replace(name, undefined);
  }

  /** The tile that holds a point. */
  tileAt(point: Point2D): number[] {
    return checkPoint2D('point', point).map((value) => Math.floor(value / this.tileSize));
  }

  getTile(place: Point2D, layer?: string): Tile {
    const [x, y] = checkTilePlace(place);
    const { solid, regions, changes, filters, glows, colors } = this.tilesOf(layer);
    return {
      solid: solid.get(x, y) ?? false,
      region: regions.get(x, y),
      changeTo: changes.get(x, y),
      filter: filters.get(x, y),
      glow: glows.get(x, y),
      color: colors.get(x, y),
    };
  }

  /** Sets the fields that `tile` has, and leaves the others. `undefined` clears a field. */
  setTile(place: Point2D, tile: TileInput, layer?: string): void {
    const [x, y] = checkTilePlace(place);
    checkFields('tile', tile, TILE_FIELDS);
    const { solid, regions, changes, filters, glows, colors } = this.tilesOf(layer);
    const filter = checkTileColor(tile, 'filter');
    const glow = checkTileColor(tile, 'glow');
    const color = checkTileColor(tile, 'color');
    if (tile.region !== undefined) this.#regionNamed('tile.region', tile.region);
    if (tile.changeTo !== undefined) this.#checkLayer('tile.changeTo', tile.changeTo);
    if ('solid' in tile) solid.set(x, y, tile.solid ? true : undefined);
    if ('region' in tile) regions.set(x, y, tile.region);
    if ('changeTo' in tile) changes.set(x, y, tile.changeTo);
    if ('filter' in tile) filters.set(x, y, filter);
    if ('glow' in tile) glows.set(x, y, glow);
    if ('color' in tile) colors.set(x, y, color);
  }

  /** The active layer once a walker on `layer` stands at a point: another one if the tile there changes it. */
  layerAt(point: Point2D, layer: string): string {
    return this.getTile(this.tileAt(point), layer).changeTo ?? layer;
  }

  /** A layer's grids, to read many tiles at once. Write through `setTile`, which checks names. */
  tilesOf(layer: string = this.#layers.keys().next().value!): LayerTiles {
    return this.#layers.get(this.#checkLayer('layer', layer))!;
  }

  #checkLayer(argument: string, layer: string): string {
    return this.#layers.has(layer) ? layer : checkChoice(argument, layer, this.layers);
  }

  #regionNamed(argument: string, name: string): Region {
    const region = this.#regions.get(name);
    if (!region) throw invalidArgument(argument, name, 'the name of a region');
    return region;
  }
}

export function checkLightMap(map: LightMap): LightMap {
  if (map instanceof LightMap) return map;
  throw invalidArgument('map', map, 'a LightMap');
}

import { checkChoice, checkInteger, checkObject, checkPair, checkPoint } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, checkPlain, type Fields } from '../core/fields.js';
import { frozen } from '../core/frozen.js';
import { LightSet } from './light-set.js';
import {
  MAX_LAYERS,
  MAX_REGIONS,
  nameSchema,
  parse,
  regionSchema,
  settingsSchema,
  type LightMapOptions,
  type Region,
  type RegionInput,
} from './schema.js';
import { TileGrid } from './tile-grid.js';

/** What a tile of a layer holds. */
export interface Tile {
  /** Casts shadows. */
  readonly solid?: boolean;
  /** The name of a region. */
  readonly region?: string;
  /** The layer that stepping onto the tile leads to. */
  readonly changeTo?: string;
}

const TILE_FIELDS: Fields<Tile> = { solid: 'boolean', region: 'string', changeTo: 'string' };

const checkTilePlace = (place: readonly number[]): number[] =>
  checkPair('tile position', place).map((value, axis) => checkInteger('xy'[axis], value));

export interface LayerTiles {
  readonly solid: TileGrid<true>;
  readonly regions: TileGrid<string>;
  readonly changes: TileGrid<string>;
}

/** The lights, solid tiles and regions of an unbounded 2D map, by layer. It needs no GPU. */
export class LightMap {
  readonly lights: LightSet;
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
    this.#layers.set(name, { solid: new TileGrid(), regions: new TileGrid(), changes: new TileGrid() });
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

  /** Also clears its tiles. */
  removeRegion(name: string): void {
    this.#regions.delete(this.#regionNamed('name', name).name);
    for (const { regions } of this.#layers.values()) regions.replace(name, undefined);
  }

  /** The tile that holds a point. */
  tileAt(point: readonly number[]): number[] {
    return checkPoint('point', point)
      .slice(0, 2)
      .map((value) => Math.floor(value / this.tileSize));
  }

  getTile(place: readonly number[], layer?: string): Tile {
    const [x, y] = checkTilePlace(place);
    const { solid, regions, changes } = this.tilesOf(layer);
    return { solid: solid.get(x, y) ?? false, region: regions.get(x, y), changeTo: changes.get(x, y) };
  }

  /** Sets the fields that `tile` has, and leaves the others. `undefined` clears a field. */
  setTile(place: readonly number[], tile: Tile, layer?: string): void {
    const [x, y] = checkTilePlace(place);
    checkFields('tile', tile, TILE_FIELDS);
    const { solid, regions, changes } = this.tilesOf(layer);
    if (tile.region !== undefined) this.#regionNamed('tile.region', tile.region);
    if (tile.changeTo !== undefined) this.#checkLayer('tile.changeTo', tile.changeTo);
    if ('solid' in tile) solid.set(x, y, tile.solid ? true : undefined);
    if ('region' in tile) regions.set(x, y, tile.region);
    if ('changeTo' in tile) changes.set(x, y, tile.changeTo);
  }

  /** The active layer once a walker on `layer` stands at a point: another one if the tile there changes it. */
  layerAt(point: readonly number[], layer: string): string {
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

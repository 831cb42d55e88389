// A layer of tiles from one tileset, as the Tiled editor writes both.
import { constants } from '../../wgsl/canvas/sprite_quads.wgsl';
import { checkInteger, checkObject } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { MAX_SIDE } from './layer.js';
import { onto, type Affine } from './affine.js';

/** Each may be the very object of a Tiled map in JSON. Its other fields are passed over. */
export interface TileLayer {
  /** Ids row by row, with Tiled's three bits that flip a tile. One that is not of this tileset is empty. */
  readonly layer: { readonly width: number; readonly data: ArrayLike<number> };
  readonly tileset: {
    readonly tilewidth: number;
    readonly tileheight: number;
    /** The id of its first tile. Default 1. */
    readonly firstgid?: number;
    /** In pixels, around the tiles and between them. Default 0. */
    readonly margin?: number;
    readonly spacing?: number;
  };
}

export interface CheckedTiles {
  readonly data: ArrayLike<number>;
  /** Of the layer, in tiles. */
  readonly columns: number;
  readonly rows: number;
  readonly firstId: number;
  /** Of the tileset: its tiles in a row and in all, and the pixels from one to the next. */
  readonly setColumns: number;
  readonly setCount: number;
  readonly stride: readonly number[];
  /** From the unit square to the first tile's pixels. */
  readonly firstFrame: Affine;
}

export function checkTiles(name: string, tiles: TileLayer, [imageWidth, imageHeight]: readonly number[]): CheckedTiles {
  const { width, data } = checkObject(`${name}.layer`, checkObject(name, tiles).layer);
  const {
    tilewidth,
    tileheight,
    firstgid = 1,
    margin = 0,
    spacing = 0,
  } = checkObject(`${name}.tileset`, tiles.tileset);
  const columns = checkInteger(`${name}.layer.width`, width, 1);
  if (!(Array.isArray(data) || ArrayBuffer.isView(data)) || data.length % columns !== 0)
    throw invalidArgument(
      `${name}.layer.data`,
      data,
      `whole rows of ${columns} ids. In Tiled, choose a finite map and the CSV format`,
    );
  checkInteger(`${name}.tileset.tilewidth`, tilewidth, 1, imageWidth);
  checkInteger(`${name}.tileset.tileheight`, tileheight, 1, imageHeight);
  checkInteger(`${name}.tileset.margin`, margin, 0, MAX_SIDE);
  checkInteger(`${name}.tileset.spacing`, spacing, 0, MAX_SIDE);
  const stride = [tilewidth + spacing, tileheight + spacing];
  const [setColumns, setRows] = [imageWidth, imageHeight].map((side, axis) =>
    Math.max(Math.floor((side - margin + spacing) / stride[axis]), 0),
  );
  return {
    data,
    columns,
    rows: data.length / columns,
    firstId: checkInteger(`${name}.tileset.firstgid`, firstgid, 0, constants.TILE_ID_BITS),
    setColumns,
    setCount: setColumns * setRows,
    stride,
    firstFrame: onto(margin, margin, tilewidth, tileheight),
  };
}

// A map's scenery, painted in squares as they come into view, so that a map of any size can be shown.
import type { LightMap, Rect } from 'fulgur';
import type { PixiMappedSprite } from 'fulgur/pixi';
import { Container, Rectangle, Sprite, Texture } from 'pixi.js';
import type { Art } from './paint.js';
import { paintBackground, paintGround } from './scenery.js';

const SIDE = 128;
/** Painted around a square and not shown, since outlines and normals depend on the pixels beside them. */
const RIM = 2;
/** Several pictures' worth. */
const MAX_SQUARES = 128;

interface Piece extends PixiMappedSprite {
  readonly art: Art;
}

interface Square {
  readonly background: Piece;
  readonly ground: Piece;
}

function addPiece(parent: Container, art: Art, x: number, y: number): Piece {
  const texture = new Texture({ source: art.texture.source, frame: new Rectangle(RIM, RIM, SIDE, SIDE) });
  return { sprite: parent.addChild(new Sprite({ texture, x, y })), normals: art.normals, art };
}

function destroySquare({ background, ground }: Square): void {
  for (const { sprite, art } of [background, ground]) {
    sprite.destroy({ texture: true });
    // PixiJS keeps each source that it has drawn in a bind group, and warns if one is destroyed.
    art.texture.source.unload();
  }
}

export class Land {
  readonly background = new Container();
  readonly ground = new Container();
  readonly #map: LightMap;
  readonly #isCave: boolean;
  /** The one that was seen longest ago comes first. */
  readonly #squares = new Map<string, Square>();

  constructor(map: LightMap, isCave: boolean) {
    this.#map = map;
    this.#isCave = isCave;
  }

  /** Paints what an area lacks, and returns its sprites. */
  cover({ left, top, right, bottom }: Rect): Record<keyof Square, PixiMappedSprite[]> {
    const seen: Square[] = [];
    for (let row = Math.floor(top / SIDE); row * SIDE < bottom; row++)
      for (let column = Math.floor(left / SIDE); column * SIDE < right; column++)
        seen.push(this.#squareAt(column * SIDE, row * SIDE));
    for (const [key, square] of [...this.#squares].slice(0, -MAX_SQUARES)) {
      destroySquare(square);
      this.#squares.delete(key);
    }
    const spritesOf = (part: keyof Square): PixiMappedSprite[] =>
      seen.map((square) => ({ sprite: square[part].sprite, normals: square[part].normals }));
    return { background: spritesOf('background'), ground: spritesOf('ground') };
  }

  destroy(): void {
    this.#squares.forEach(destroySquare);
  }

  #squareAt(x: number, y: number): Square {
    const key = `${x},${y}`;
    const area = { left: x - RIM, top: y - RIM, right: x + SIDE + RIM, bottom: y + SIDE + RIM };
    const square = this.#squares.get(key) ?? {
      background: addPiece(this.background, paintBackground(this.#map, area, this.#isCave), x, y),
      ground: addPiece(this.ground, paintGround(this.#map, area, this.#isCave), x, y),
    };
    this.#squares.delete(key);
    this.#squares.set(key, square);
    return square;
  }
}

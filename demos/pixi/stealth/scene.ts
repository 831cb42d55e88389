// The game as PixiJS sprites.
import type { PixiMappedSprite } from 'fulgur/pixi';
import { Container, Rectangle, Sprite, Texture } from 'pixi.js';
import type { Art } from '../paint.js';
import {
  FACINGS,
  FIGURE,
  paintAlarm,
  paintFigure,
  paintProp,
  paintTileset,
  STEPS,
  TILESET,
  type Dress,
} from './art.js';
import type { Game, Walker } from './game.js';
import { LAYER, PROPS, TILE, TILE_KINDS } from './yard.js';

const AT_FEET = { x: 0.5, y: 0.94 };
const PIXELS_PER_STEP = 7;

const frameOf = ({ texture }: Art, x: number, y: number, width: number, height: number): Texture =>
  new Texture({ source: texture.source, frame: new Rectangle(x, y, width, height) });

/** All its tiles are one entry for the lights. */
function groundEntry(): PixiMappedSprite {
  const art = paintTileset();
  const { margin, spacing } = TILESET;
  const textures = TILE_KINDS.map((_, kind) => frameOf(art, margin + kind * (TILE + spacing), margin, TILE, TILE));
  const children = LAYER.data.map(
    (id, at) =>
      new Sprite({ texture: textures[id - 1], x: TILE * (at % LAYER.width), y: TILE * Math.floor(at / LAYER.width) }),
  );
  const tiles = { texture: art.texture, layer: LAYER, tileset: TILESET };
  return { sprite: new Container({ children }), normals: art.normals, tiles };
}

class Figure {
  readonly entry: PixiMappedSprite;
  readonly #sprite = new Sprite({ anchor: AT_FEET });
  readonly #frames: Texture[][];

  constructor(dress: Dress) {
    const [art, { width, height }] = [paintFigure(dress), FIGURE];
    this.entry = { sprite: this.#sprite, normals: art.normals, stands: true };
    this.#frames = FACINGS.map((_, row) =>
      Array.from({ length: STEPS }, (_, step) => frameOf(art, step * width, row * height, width, height)),
    );
  }

  pose({ feet, heading, walked }: Walker): void {
    const isSideways = Math.abs(Math.abs(heading) - 90) >= 45;
    const facing = isSideways ? 'right' : heading > 0 ? 'down' : 'up';
    const step = walked === 0 ? 0 : [1, 0, 2, 0][Math.floor(walked / PIXELS_PER_STEP) % 4];
    this.#sprite.texture = this.#frames[FACINGS.indexOf(facing)][step];
    this.#sprite.position.set(feet[0], feet[1]);
    this.#sprite.scale.x = isSideways && Math.abs(heading) > 90 ? -1 : 1;
  }
}

export class Scene {
  readonly world = new Container({ sortableChildren: true });
  readonly #ground = groundEntry();
  readonly #thief = new Figure({ coat: [72, 150, 160], hat: [48, 96, 108] });
  readonly #guard = new Figure({ coat: [190, 62, 56], hat: [176, 180, 192] });
  readonly #alarm = new Sprite({ texture: paintAlarm().texture, anchor: { x: 0.5, y: 1 }, zIndex: Infinity });
  readonly #standing: PixiMappedSprite[];

  constructor() {
    const arts = new Map([...new Set(PROPS.map(({ kind }) => kind))].map((kind) => [kind, paintProp(kind)]));
    const props = PROPS.map(({ kind, feet: [x, y] }) => {
      const { texture, normals, glow } = arts.get(kind)!;
      const glows = kind === 'post' || kind === 'chest';
      return {
        sprite: new Sprite({ texture, anchor: AT_FEET, x, y }),
        normals,
        glow: glows ? glow : undefined,
        stands: true,
      };
    });
    this.#standing = [...props, this.#thief.entry, this.#guard.entry];
    this.world.addChild(this.#ground.sprite, this.#alarm, ...this.#standing.map(({ sprite }) => sprite));
  }

  /** Returns the sprites for the lights, from the back to the front. */
  show({ thief, guard, isSeen }: Game): PixiMappedSprite[] {
    this.#thief.pose(thief);
    this.#guard.pose(guard);
    this.#alarm.position.set(guard.feet[0], guard.feet[1] - FIGURE.height);
    this.#alarm.visible = isSeen;
    for (const { sprite } of this.#standing) sprite.zIndex = sprite.y;
    this.#standing.sort((a, b) => a.sprite.y - b.sprite.y);
    return [this.#ground, ...this.#standing, { sprite: this.#alarm, unlit: true }];
  }
}

// The palette's pictures in one texture, and what glows of them in another.
import type { Block, Pixels } from 'fulgur';
import { clamp } from '../shell/space.js';

const TILE = 16;
/** A tile's edge runs on all around it, so that neither mipmaps nor multisampling reach its neighbours. */
const BORDER = 8;
const CELL = TILE + 2 * BORDER;
const COLUMNS = 8;
const SIDE = COLUMNS * CELL;
/** A lamp's texels that are darker than this are its frame. */
const LEAST_GLOW = 120;
/** Of a glowing texel's colour, the share that takes light. More would be bleached by the lamp itself. */
const LIT_SHARE = 0.35;

function filled(color: number[]): Pixels {
  return { width: SIDE, height: SIDE, data: new Uint8Array(4 * SIDE ** 2).map((_, at) => color[at % 4]) };
}

export class Atlas {
  /** Its coarsest mipmaps show on ground that is seen edge-on, so the spare room is green. */
  readonly colors = filled([80, 120, 50, 255]);
  /** It is to have no mipmaps, which would spread a lamp's glow to other blocks. */
  readonly glow = filled([0, 0, 0, 255]);
  readonly #corners = new Map<Pixels, number[]>();

  constructor(palette: readonly Block[]) {
    for (const { textures, emission } of palette)
      for (const picture of Object.values(textures)) this.#add(picture, emission.some(Boolean));
  }

  /** `u` and `v` run from 0 to 1, from the picture's top left. */
  uvOf(picture: Pixels, u: number, v: number): number[] {
    const [left, top] = this.#corners.get(picture)!;
    return [(left + BORDER + TILE * u) / SIDE, (top + BORDER + TILE * v) / SIDE];
  }

  #add(picture: Pixels, isLamp: boolean): void {
    if (this.#corners.has(picture)) return;
    const index = this.#corners.size;
    const [left, top] = [CELL * (index % COLUMNS), CELL * Math.floor(index / COLUMNS)];
    this.#corners.set(picture, [left, top]);
    const { data } = picture;
    const firstShown = data.findIndex((value, at) => at % 4 === 3 && value > 0) - 3;
    // A hole keeps a colour, or mipmaps would darken the leaves around it.
    const hole = [...data.slice(firstShown, firstShown + 3), 0];
    for (let y = 0; y < CELL; y++) {
      for (let x = 0; x < CELL; x++) {
        const from = 4 * (clamp(x - BORDER, 0, TILE - 1) + TILE * clamp(y - BORDER, 0, TILE - 1));
        const to = 4 * (left + x + SIDE * (top + y));
        const texel = data.slice(from, from + 4);
        this.colors.data.set(texel[3] === 0 ? hole : texel, to);
        const color = texel.slice(0, 3);
        if (!isLamp || Math.max(...color) < LEAST_GLOW) continue;
        this.glow.data.set(color, to);
        this.colors.data.set(
          color.map((value) => LIT_SHARE * value),
          to,
        );
      }
    }
  }
}

// The twin of wgsl/lights2d/tiles.wgsl and surface.wgsl: every area and every lamp of a view, summed at a point.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { srgbToLinear } from '../core/color.js';
import { MAX_HALF } from '../core/half.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { Pixels } from '../world/picture.js';
import { CpuBounced } from './cpu-bounced.js';
import { CpuCascades } from './cpu-cascades.js';
import { CpuCasters, type LampCasters } from './cpu-casters.js';
import { CpuCells } from './cpu-cells.js';
import { addOutlineGlow, addShare, addTileGlow, areaShare, relief, shine } from './cpu-shine.js';
import type { Lamp2D } from './lamp-list.js';
import { EVERYWHERE, grown, rectAround, rectsTouch, scaled } from './rect.js';
import type { Scene2D } from './scene.js';
import { GROUND_MASK } from './schema.js';
import { TILE_CHUNK } from './tile-grid.js';
import { pointAt, toMap, toScene, turn } from './view-frame.js';

const FLAT = [0, 0, 1];
/** Of edges. The lists of very many wide lamps would fill the memory. */
const MOST_KEPT = 2 ** 21;

function pictureAt({ width, height, data }: Pixels, x: number, y: number): number[] {
  const at = 4 * (clamp(Math.floor(x), 0, width - 1) + width * clamp(Math.floor(y), 0, height - 1));
  return [...data.subarray(at, at + 4)];
}

function normalAt(normals: Pixels, step: readonly number[], x: number, y: number): number[] {
  const stored = pictureAt(normals, x, y);
  const [right, up, out] = stored.map((byte) => (byte - (128 * stored[3]) / 255) / 127);
  const normal = [...turn(step, right, -up), out + 1 - stored[3] / 255];
  const length = Math.max(Math.hypot(...normal), 1e-3);
  return normal.map((value) => value / length);
}

const glowAt = (glow: Pixels, x: number, y: number): number[] =>
  pictureAt(glow, x, y)
    .slice(0, 3)
    .map((byte) => srgbToLinear(byte / 255));

export interface ViewPictures {
  readonly normals?: Pixels;
  readonly glow?: Pixels;
}

export class CpuView {
  readonly scene: Scene2D;
  readonly #pictures: ViewPictures;
  readonly #lamps: Lamp2D[];
  readonly #casters: CpuCasters;
  readonly #kept = new Map<Lamp2D, LampCasters>();
  #keptEdges = 0;
  readonly #bounced: CpuBounced | undefined;

  constructor(scene: Scene2D, pictures: ViewPictures) {
    const { moment, frame, tiles, outlines, bounce } = scene;
    const { glow } = pictures;
    this.scene = scene;
    this.#pictures = pictures;
    this.#lamps = scene.lamps.read().filter(({ mask }) => (mask & GROUND_MASK) !== 0);
    const chunks = scaled(tiles.range, TILE_CHUNK * moment.map.tileSize);
    const pieces = new Map(outlines.all.map((outline) => [outline, [] as (readonly number[])[]]));
    for (const { owner, ends } of outlines.pieces) pieces.get(outlines.all[owner - 1])!.push(ends);
    this.#casters = new CpuCasters(moment, chunks, frame, outlines.all, (outline) => pieces.get(outline)!);
    const cells = bounce && new CpuCells(scene, bounce, glow && ((x, y) => glowAt(glow, x, y)));
    const lampLightAt = (x: number, y: number): number[] => this.#addLamps([0, 0, 0], x, y, FLAT);
    this.#bounced = cells && new CpuBounced(cells, new CpuCascades(cells, lampLightAt).octants);
  }

  /** In pixels from the picture's top left corner. */
  sumLight(pictureX: number, pictureY: number): Vec3 {
    const { moment, frame, ambient, areas, blend, outlines } = this.scene;
    const { normals, glow } = this.#pictures;
    const [x, y] = pointAt(frame, pictureX, pictureY);
    const normal = normals ? normalAt(normals, frame.step, pictureX, pictureY) : FLAT;
    let sum = Array.from(ambient);
    for (const area of areas) addShare(sum, area.ambient, areaShare(area, blend, x, y));
    const ownGlow = glow ? glowAt(glow, pictureX, pictureY) : [0, 0, 0];
    const spriteGlow = Math.max(...ownGlow);
    const [mapX, mapY] = toMap(frame, x, y);
    const glowing = addTileGlow(ownGlow, moment, mapX, mapY) + addOutlineGlow(ownGlow, outlines.all, x, y);
    if (this.#bounced) {
      const lean = (slantX: number, slantY: number): number => relief([normal[0], normal[1], 1], slantX, slantY);
      sum = this.#bounced.bouncedAt([x, y], lean, sum, glowing, spriteGlow);
    }
    addShare(sum, ownGlow, 1);
    return this.#addLamps(sum, x, y, normal).map((value) => clamp(value, 0, MAX_HALF));
  }

  /** As `lightAt` takes it, for a point of the map. Undefined where no light is bounced. */
  bounceAt(point: readonly number[]): ((ambient: number[], glowing: number) => number[]) | undefined {
    const [{ frame, bounce }, bounced] = [this.scene, this.#bounced];
    if (!bounced || !rectsTouch(grown(bounce!.covered, -bounce!.step[0] / frame.zoom), rectAround(point, 0)))
      return undefined;
    return (ambient, glowing) => bounced.bouncedAt(toScene(frame, point[0], point[1]), () => 1, ambient, glowing, 0);
  }

  #addLamps(sum: number[], x: number, y: number, normal: readonly number[]): number[] {
    const { texels } = this.scene.moment.textures;
    const castersOf = (lamp: Lamp2D): LampCasters => this.#castersOf(lamp, x, y);
    for (const lamp of this.#lamps) {
      const light = shine(lamp, texels, castersOf, x, y);
      if (light) addShare(sum, light, relief(normal, (lamp.x - x) / lamp.height, (lamp.y - y) / lamp.height));
    }
    return sum;
  }

  #castersOf(lamp: Lamp2D, x: number, y: number): LampCasters {
    const known = this.#kept.get(lamp);
    if (known) return known;
    const margin = constants.WALL_DARK_DEPTH * this.scene.tileSide;
    // A list that cannot be kept serves one point, so it needs only what is on the way there.
    if (this.#keptEdges >= MOST_KEPT) return this.#casters.of(lamp, rectAround([x, y], 0), margin);
    const casters = this.#casters.of(lamp, EVERYWHERE, margin);
    this.#keptEdges += casters.walls.length + casters.edges.length;
    this.#kept.set(lamp, casters);
    return casters;
  }
}

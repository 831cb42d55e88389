// The twin of wgsl/lights2d/shadows.wgsl. It walks no grid: it tries every edge in reach, and takes walls as their merged outlines.
import { constants as cell } from '../../wgsl/lights2d/cell.wgsl';
import { constants } from '../../wgsl/lights2d/shadows.wgsl';
import { clamp, mix, saturate, smoothstep } from '../core/scalar.js';
import type { Lamp2D } from './lamp-list.js';
import { scaled } from './rect.js';
import type { Scene2D } from './scene.js';
import { cellColor, type CellChunk } from './tile-cells.js';
import { TILE_CHUNK, type TileGrid } from './tile-grid.js';

/** From and to. */
type Ends = ArrayLike<number>;

interface OccluderEdge {
  readonly ends: Ends;
  readonly thickness: number;
  readonly owner: number;
}

const MOST_OWN_WALLS = 1024;
const ALL_SEEN = [1, 1, 1];

export const filterDensity = (look: number): number[] =>
  Array.from(cellColor(look), (passed) => Math.log2(Math.max(passed, cell.LEAST_PASSED)));

function heightOver(edge: Ends, x: number, y: number): number {
  const alongX = edge[2] - edge[0];
  const alongY = edge[3] - edge[1];
  return (alongX * (edge[1] - y) - alongY * (edge[0] - x)) / (Math.abs(alongX) + Math.abs(alongY));
}

function coveredBy(edge: Ends, x: number, y: number, { bulb, softness }: Lamp2D): number {
  const fromX = edge[0] - x;
  const fromY = edge[1] - y;
  const toX = edge[2] - x;
  const toY = edge[3] - y;
  const bulbX = bulb[0] - x;
  const bulbY = bulb[1] - y;
  const away = Math.max(Math.sqrt(bulbX * bulbX + bulbY * bulbY), 1e-3);
  const fromDepth = (fromX * bulbX + fromY * bulbY) / (away * away);
  const toDepth = (toX * bulbX + toY * bulbY) / (away * away);
  if (Math.max(fromDepth, toDepth) <= 0 || Math.min(fromDepth, toDepth) >= 1) return 0;
  const fromSide = (fromY * bulbX - fromX * bulbY) / away;
  const toSide = (toY * bulbX - toX * bulbY) / away;
  const slope = (toSide - fromSide) / (Math.abs(toDepth - fromDepth) < 1e-9 ? 1 : toDepth - fromDepth);
  const faces = heightOver(edge, x, y) > 0;
  const covered = (depth: number, side: number, behind: boolean): number => {
    const held = clamp(depth, 1e-9, 1);
    return depth <= 0 ? Number(behind) : smoothstep(-1, 1, (side + (held - depth) * slope) / (held * softness));
  };
  return covered(fromDepth, fromSide, faces) - covered(toDepth, toSide, !faces);
}

function depthBehind(edge: Ends, tileSide: number, x: number, y: number, { bulb, softness }: Lamp2D): number {
  const gapTo = (value: number, a: number, b: number): number => value - clamp(value, Math.min(a, b), Math.max(a, b));
  const gap = Math.hypot(gapTo(x, edge[0], edge[2]), gapTo(y, edge[1], edge[3]));
  return gap / tileSide + cell.WALL_DARK_DEPTH * saturate(1 - heightOver(edge, bulb[0], bulb[1]) / softness);
}

function lengthIn(box: Ends, x: number, y: number, { bulb }: Lamp2D): number {
  const [wayX, wayY] = [bulb[0] - x || 1e-9, bulb[1] - y || 1e-9];
  const [left, right] = [saturate((box[0] - x) / wayX), saturate((box[2] - x) / wayX)];
  const [top, bottom] = [saturate((box[1] - y) / wayY), saturate((box[3] - y) / wayY)];
  const enters = Math.max(Math.min(left, right), Math.min(top, bottom));
  return Math.max(Math.min(Math.max(left, right), Math.max(top, bottom)) - enters, 0) * Math.hypot(wayX, wayY);
}

function wayTo(edge: Ends, x: number, y: number, { bulb }: Lamp2D): number {
  const away = Math.max(Math.hypot(bulb[0] - x, bulb[1] - y), 1e-3);
  const [headingX, headingY] = [(bulb[0] - x) / away, (bulb[1] - y) / away];
  const [alongX, alongY] = [edge[2] - edge[0], edge[3] - edge[1]];
  const depths = [0, 2].map((end) => (edge[end] - x) * headingX + (edge[end + 1] - y) * headingY);
  const across = Math.max(Math.abs(headingX * alongY - headingY * alongX), 1e-6);
  const way = Math.abs((edge[0] - x) * alongY - (edge[1] - y) * alongX) / across;
  return clamp(way, Math.min(...depths), Math.max(...depths));
}

export class CpuShadows {
  readonly #scene: Scene2D;
  readonly #walls: Ends[];
  readonly #wallsByLamp = new Map<Lamp2D, Ends[]>();
  readonly #filters: { box: Ends; density: number[] }[] = [];
  readonly #edges: readonly OccluderEdge[];
  readonly #glowing: readonly CellChunk[];

  constructor(scene: Scene2D, solid: TileGrid<true>, edges: readonly OccluderEdge[]) {
    const { tiles, firstTile, tileCorner, tileSide } = scene;
    const inScene = (ends: number[]): number[] =>
      ends.map((tile, at) => tileCorner[at % 2] + (tile - firstTile[at % 2]) * tileSide);
    const { right, bottom, ...first } = scaled(tiles.range, TILE_CHUNK);
    this.#scene = scene;
    this.#edges = edges;
    this.#glowing = tiles.chunks.filter(({ hasGlow }) => hasGlow);
    this.#walls = solid
      .edges({ ...first, right: right - 1, bottom: bottom - 1 })
      .map(({ from, to }) => inScene([...from, ...to]));
    for (const { x: chunkX, y: chunkY, words } of tiles.chunks) {
      for (let at = 0; at < TILE_CHUNK ** 2; at++) {
        if (!(words[2 * at] & cell.FILTER)) continue;
        const [x, y] = [TILE_CHUNK * chunkX + (at % TILE_CHUNK), TILE_CHUNK * chunkY + Math.floor(at / TILE_CHUNK)];
        this.#filters.push({ box: inScene([x, y, x + 1, y + 1]), density: filterDensity(words[2 * at]) });
      }
    }
  }

  /** The packed glow of the tile at a point. */
  glowWordAt(pointX: number, pointY: number): number {
    const { firstTile, tileCorner, tileSide } = this.#scene;
    const x = Math.floor((pointX - tileCorner[0]) / tileSide) + firstTile[0];
    const y = Math.floor((pointY - tileCorner[1]) / tileSide) + firstTile[1];
    const chunk = this.#glowing.find((each) => each.x === x >> 4 && each.y === y >> 4);
    return chunk?.words[2 * ((x & 15) + TILE_CHUNK * (y & 15)) + 1] ?? 0;
  }

  visibility(lamp: Lamp2D, x: number, y: number): readonly number[] {
    if (lamp.softness === 0) return ALL_SEEN;
    const pastWalls = this.#pastWalls(lamp, x, y);
    const seen = pastWalls && pastWalls * this.#pastOccluders(lamp, x, y);
    if (seen === 1 && this.#filters.length === 0) return ALL_SEEN;
    const passed = [seen, seen, seen];
    for (const { box, density } of seen > 0 ? this.#filters : []) {
      const tiles = lengthIn(box, x, y, lamp) / this.#scene.tileSide;
      for (let channel = 0; channel < 3 && tiles > 0; channel++) passed[channel] *= 2 ** (density[channel] * tiles);
    }
    return passed;
  }

  #wallsNear(lamp: Lamp2D): Ends[] {
    const known = this.#wallsByLamp.get(lamp);
    if (known) return known;
    const { centre, bulb, radius, softness } = lamp;
    const reach =
      Math.max(radius, Math.hypot(bulb[0] - centre[0], bulb[1] - centre[1])) +
      softness +
      cell.WALL_DARK_DEPTH * this.#scene.tileSide;
    const isNearOn = (wall: Ends, axis: number): boolean =>
      Math.min(wall[axis], wall[axis + 2]) <= centre[axis] + reach &&
      Math.max(wall[axis], wall[axis + 2]) >= centre[axis] - reach;
    const near = this.#walls.filter((wall) => isNearOn(wall, 0) && isNearOn(wall, 1));
    // A long list for each of many wide lamps would fill the memory.
    return this.#wallsByLamp.set(lamp, near.length > MOST_OWN_WALLS ? this.#walls : near).get(lamp)!;
  }

  #pastWalls(lamp: Lamp2D, x: number, y: number): number {
    let hidden = 0;
    let inside = 0;
    let buried = 0;
    let level = 0;
    for (const wall of this.#wallsNear(lamp)) {
      const covered = coveredBy(wall, x, y, lamp);
      hidden += Math.max(covered, 0);
      inside -= covered;
      if (covered < 0) buried += (covered * heightOver(wall, x, y)) / this.#scene.tileSide;
      if (covered < 0 && wall[1] === wall[3]) level -= covered;
      if (hidden >= 1) return 0;
    }
    return (1 - hidden) * (inside > 0.5 ? this.#litInWall(lamp, x, y, buried, saturate(level)) : 1);
  }

  #litInWall(lamp: Lamp2D, x: number, y: number, buried: number, level: number): number {
    const { WALL_LIT_DEPTH, WALL_DARK_DEPTH } = cell;
    const [wayX, wayY] = [Math.abs(lamp.bulb[0] - x), Math.abs(lamp.bulb[1] - y)];
    const way = buried / Math.max(mix(wayX, wayY, level) / Math.hypot(wayX, wayY), 1e-3);
    const farther = WALL_DARK_DEPTH * smoothstep(WALL_DARK_DEPTH, 2 * WALL_DARK_DEPTH, way);
    let depth = WALL_DARK_DEPTH;
    for (const wall of this.#wallsNear(lamp)) {
      const unlike = wall[1] === wall[3] ? 1 - level : level;
      depth = Math.min(depth, depthBehind(wall, this.#scene.tileSide, x, y, lamp) + unlike * farther);
    }
    return 1 - smoothstep(WALL_LIT_DEPTH, WALL_DARK_DEPTH, Math.max(depth, buried / 2));
  }

  #isHost(owner: number, { hosts }: Lamp2D): boolean {
    return hosts[0] < hosts[1] && this.#scene.edgeStarts.subarray(hosts[0], hosts[1]).includes(owner);
  }

  #pastOccluders(lamp: Lamp2D, x: number, y: number): number {
    const { OCCLUDER_LIT_DEPTH, OCCLUDER_DARK_DEPTH } = constants;
    let hidden = 0;
    let inside = 0;
    let faded = 0;
    for (const { ends, thickness, owner } of this.#edges) {
      const covered = coveredBy(ends, x, y, lamp);
      if (covered === 0 || this.#isHost(owner, lamp)) continue;
      hidden += Math.max(covered, 0);
      inside -= covered;
      if (covered < 0)
        faded -= covered * smoothstep(OCCLUDER_LIT_DEPTH, OCCLUDER_DARK_DEPTH, wayTo(ends, x, y, lamp) / thickness);
    }
    return saturate(1 - hidden) * (1 - saturate(inside) * saturate(faded));
  }
}

import { AIR, STONE, type CaveWorld } from './cave-world.js';
import { tunedBfs } from './tuned-bfs.js';

/**
 * The CPU peer for edits, as block games do it: a queue takes away the light that came through the cell, and another
 * fills the hole from its rim. Like the tuned BFS it knows air, stone and lamps, and treats the world's sides as walls.
 */
export class IncrementalBfs {
  readonly #cave: CaveWorld;
  /** By channel. */
  readonly #levels: Uint8Array[];
  /** By `4 * id + channel`. */
  readonly #emission: Uint8Array;
  /** Pairs of a cell and the level that it had. */
  readonly #removals = new Int32Array(1 << 20);
  readonly #additions = new Int32Array(1 << 20);
  /** What `#findNeighbours` found, with -1 past a side. */
  readonly #neighbours = new Int32Array(6);

  constructor(cave: CaveWorld) {
    const light = tunedBfs(cave)();
    this.#cave = { ...cave, ids: cave.ids.slice() };
    this.#levels = [12, 8, 4, 0].map((shift) => new Uint8Array(light.map((levels) => (levels >> shift) & 15)));
    this.#emission = Uint8Array.from(cave.palette.flatMap(({ emission = [0, 0, 0] }) => [0, ...emission]));
  }

  getBlock([x, y, z]: readonly number[]): number {
    const { ids, size } = this.#cave;
    return ids[x + size[0] * (z + size[2] * y)];
  }

  setBlock([x, y, z]: readonly number[], id: number): void {
    const { ids, size } = this.#cave;
    const cell = x + size[0] * (z + size[2] * y);
    const before = ids[cell];
    ids[cell] = id;
    for (let channel = 0; channel < 4; channel++) {
      const level = this.#levels[channel];
      const darkens = level[cell] > 0 && (id === STONE || this.#emission[4 * before + channel] > 0);
      let count = darkens ? this.#remove(channel, cell) : 0;
      if (id !== STONE) {
        const isUnderSky = channel === 0 && y === size[1] - 1;
        level[cell] = Math.max(level[cell], isUnderSky ? 15 : this.#emission[4 * id + channel]);
        if (id !== AIR || isUnderSky) this.#additions[count++] = cell;
        if (before === STONE)
          for (const next of this.#findNeighbours(cell)) if (next >= 0) this.#additions[count++] = next;
      }
      this.#spread(channel, count);
    }
  }

  /** As `sky << 12 | r << 8 | g << 4 | b`. */
  read(): Uint16Array {
    const [sky, red, green, blue] = this.#levels;
    return new Uint16Array(sky.length).map((_, at) => (sky[at] << 12) | (red[at] << 8) | (green[at] << 4) | blue[at]);
  }

  /** The one below comes first. */
  #findNeighbours(cell: number): Int32Array {
    const { ids, size } = this.#cave;
    const found = this.#neighbours;
    const width = size[0];
    const layer = width * size[2];
    const x = cell % width;
    const inLayer = cell % layer;
    found[0] = cell >= layer ? cell - layer : -1;
    found[1] = cell + layer < ids.length ? cell + layer : -1;
    found[2] = x > 0 ? cell - 1 : -1;
    found[3] = x < width - 1 ? cell + 1 : -1;
    found[4] = inLayer >= width ? cell - width : -1;
    found[5] = inLayer < layer - width ? cell + width : -1;
    return found;
  }

  /** Returns how many cells it queued to spread from. */
  #remove(channel: number, start: number): number {
    const [{ ids }, level, removals, additions] = [this.#cave, this.#levels[channel], this.#removals, this.#additions];
    let count = 0;
    removals[0] = start;
    removals[1] = level[start];
    level[start] = 0;
    for (let head = 0, tail = 2; head < tail; head += 2) {
      const had = removals[head + 1];
      const neighbours = this.#findNeighbours(removals[head]);
      for (let side = 0; side < 6; side++) {
        const next = neighbours[side];
        if (next < 0 || level[next] === 0) continue;
        const own = this.#emission[4 * ids[next] + channel];
        if (level[next] > own && (level[next] < had || (channel === 0 && side === 0 && had === 15))) {
          removals[tail++] = next;
          removals[tail++] = level[next];
          level[next] = own;
        }
        if (level[next] > 0) additions[count++] = next;
      }
    }
    return count;
  }

  #spread(channel: number, count: number): void {
    const [{ ids }, level, queue] = [this.#cave, this.#levels[channel], this.#additions];
    for (let head = 0, tail = count; head < tail; head++) {
      const light = level[queue[head]];
      if (light <= 1) continue;
      const neighbours = this.#findNeighbours(queue[head]);
      for (let side = 0; side < 6; side++) {
        const next = neighbours[side];
        const arriving = channel === 0 && side === 0 && light === 15 ? 15 : light - 1;
        if (next < 0 || level[next] >= arriving || ids[next] === STONE) continue;
        level[next] = arriving;
        queue[tail++] = next;
      }
    }
  }
}

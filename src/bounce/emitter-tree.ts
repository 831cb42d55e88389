// All emitters in a binary radix tree over the bits of their places. Its shape owes nothing to the order in which they came,
// and adding or removing one touches only the nodes above it.
import { constants, LAMP_NODE_BYTES, LAMP_NODE_WORDS as AT } from '../../wgsl/bounce/lamps.wgsl';
import { luminance } from '../core/color.js';
import type { Vec3 } from '../core/vector.js';
import { BRICK_SIDE } from './options.js';
import { PagedWords } from './paged-words.js';

/** A box whose faces shine. */
export interface Emitter {
  readonly low: Vec3;
  readonly high: Vec3;
  /** A bit for each face that shines. */
  readonly sides: number;
  readonly radiance: Vec3;
  /** As wgsl/bounce/small_lamp.wgsl has it. */
  readonly small: number;
}

/** As `LampNode` in wgsl/bounce/lamps.wgsl: an emitter, or a cluster of two other nodes. */
export interface LampNode {
  readonly number: number;
  readonly low: number[];
  readonly high: number[];
  power: number;
  readonly emitter: Emitter | undefined;
  readonly halves: LampNode[];
  /** Of an emitter in it. They all agree above `bit`, which for an emitter is -1. */
  readonly key: Vec3;
  readonly bit: number;
  isChanged: boolean;
}

const NODE_WORDS = /* @__PURE__ */ (() => LAMP_NODE_BYTES / 4)();
/** No window is this wide, so the low bits of a cell name it. */
const PLACES = 2048;

/** A deep blue lamp must not go without rays. */
export const brightnessOf = (radiance: Vec3): number => luminance(radiance) + 0.25 * Math.max(...radiance);

/** The sum of its light over all the faces that it falls on. */
export function powerOf({ low, high, sides, radiance }: Emitter): number {
  let area = 0;
  for (let side = 0; side < 6; side++) {
    const [u, v] = [((side >> 1) + 1) % 3, ((side >> 1) + 2) % 3];
    if (sides & (1 << side)) area += (high[u] - low[u]) * (high[v] - low[v]);
  }
  return area * brightnessOf(radiance);
}

/** Those that start in one cell differ in their first side. */
function keyOf({ low, sides }: Emitter): Vec3 {
  const [x, y, z] = low.map((value) => 8 * (Math.floor(value) & (PLACES - 1)));
  return [x + 31 - Math.clz32(sides & -sides), y, z];
}

/** The bits of x, y and z count in turn. */
const bitAt = (key: Vec3, bit: number): number => (key[bit % 3] >> Math.floor(bit / 3)) & 1;

/** -1 for equal keys. */
function highestDifference(a: Vec3, b: Vec3): number {
  let highest = -1;
  for (let axis = 0; axis < 3; axis++) highest = Math.max(highest, 3 * (31 - Math.clz32(a[axis] ^ b[axis])) + axis);
  return highest;
}

/** From the cube with this corner and side. It is at least 1. */
function squaredGapOf({ low, high }: LampNode, corner: Vec3, side: number): number {
  let squared = 1;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(low[axis] - corner[axis] - side, corner[axis] - high[axis], 0);
    squared += gap * gap;
  }
  return squared;
}

/** How much a cube gains if a cluster is split: its light there, times how wide it looks. */
function coarsenessOf(node: LampNode, corner: Vec3, side: number): number {
  if (node.emitter) return -1;
  const { low, high, power } = node;
  const gapSquared = squaredGapOf(node, corner, side);
  const widthSquared = (high[0] - low[0]) ** 2 + (high[1] - low[1]) ** 2 + (high[2] - low[2]) ** 2;
  return (power / gapSquared) * Math.sqrt(widthSquared / gapSquared);
}

/** About what some clusters give the middle of a cube, if nothing stands in their way. */
export function lightOfClusters(clusters: readonly LampNode[], corner: Vec3, side = BRICK_SIDE): number {
  let light = 0;
  for (const { low, high, power } of clusters) {
    let squared = 1;
    for (let axis = 0; axis < 3; axis++) {
      const offset = (low[axis] + high[axis] - side) / 2 - corner[axis];
      squared += offset * offset + ((high[axis] - low[axis]) ** 2 + side * side) / 12;
    }
    light += power / (4 * Math.PI * squared);
  }
  return light;
}

export class EmitterTree {
  /** The nodes for the GPU, as of the last `refit`. */
  readonly pages = new PagedWords();
  /** By number. 0 stands for none. */
  readonly nodes: (LampNode | undefined)[] = [undefined];
  count = 0;
  smallCount = 0;
  readonly #freeNumbers: number[] = [];
  #root: LampNode | undefined;

  add(emitter: Emitter): void {
    const leaf = this.#newNode(keyOf(emitter), -1, [], emitter);
    this.#root = this.#root ? this.#with(this.#root, leaf) : leaf;
    this.count++;
    this.smallCount += Number(emitter.small !== 0);
  }

  remove(emitter: Emitter): void {
    this.#root = this.#without(this.#root!, keyOf(emitter));
    this.count--;
    this.smallCount -= Number(emitter.small !== 0);
  }

  /** Clusters that hold every emitter once, the finest near a cube. */
  clustersAt(corner: Vec3, side = BRICK_SIDE): LampNode[] {
    if (!this.#root) return [];
    this.refit();
    const clusters = [this.#root];
    const coarseness = [coarsenessOf(this.#root, corner, side)];
    while (clusters.length < constants.MOST_CLUSTERS) {
      let worst = 0;
      for (let at = 1; at < clusters.length; at++) if (coarseness[at] > coarseness[worst]) worst = at;
      if (coarseness[worst] < 0) break;
      const { halves } = clusters[worst];
      clusters[worst] = halves[0];
      coarseness[worst] = coarsenessOf(halves[0], corner, side);
      clusters.push(halves[1]);
      coarseness.push(coarsenessOf(halves[1], corner, side));
    }
    return clusters;
  }

  /** Brings the boxes and powers above the changed emitters up to date. */
  refit(node = this.#root): void {
    if (!node?.isChanged) return;
    node.isChanged = false;
    if (!node.emitter) {
      const [a, b] = node.halves;
      this.refit(a);
      this.refit(b);
      node.power = a.power + b.power;
      for (let axis = 0; axis < 3; axis++) {
        node.low[axis] = Math.min(a.low[axis], b.low[axis]);
        node.high[axis] = Math.max(a.high[axis], b.high[axis]);
      }
    }
    this.#write(node);
  }

  #write({ number, low, high, power, emitter, halves }: LampNode): void {
    const first = NODE_WORDS * number;
    this.pages.touch(first, NODE_WORDS);
    const { words, floats } = this.pages;
    for (let axis = 0; axis < 3; axis++) {
      const cell = Math.floor(low[axis]);
      words[first + AT.cell + axis] = cell;
      floats[first + AT.low + axis] = low[axis] - cell;
      floats[first + AT.high + axis] = high[axis] - cell;
      floats[first + AT.radiance + axis] = emitter?.radiance[axis] ?? 0;
    }
    words[first + AT.left] = emitter ? 0 : halves[0].number;
    words[first + AT.right] = emitter ? 0 : halves[1].number;
    words[first + AT.sides] = emitter?.sides ?? 0;
    words[first + AT.small] = emitter?.small ?? 0;
    floats[first + AT.power] = power;
  }

  #newNode(key: Vec3, bit: number, halves: LampNode[], emitter?: Emitter): LampNode {
    const number = this.#freeNumbers.pop() ?? this.nodes.length;
    const [low, high] = [[...(emitter?.low ?? key)], [...(emitter?.high ?? key)]];
    const power = emitter ? powerOf(emitter) : 0;
    const node = { number, low, high, power, emitter, halves, key, bit, isChanged: true };
    this.nodes[number] = node;
    return node;
  }

  #with(node: LampNode, leaf: LampNode): LampNode {
    const bit = highestDifference(node.key, leaf.key);
    if (bit > node.bit) return this.#newNode(leaf.key, bit, bitAt(leaf.key, bit) ? [node, leaf] : [leaf, node]);
    const half = bitAt(leaf.key, node.bit);
    node.halves[half] = this.#with(node.halves[half], leaf);
    node.isChanged = true;
    return node;
  }

  #without(node: LampNode, key: Vec3): LampNode | undefined {
    const half = node.emitter ? 0 : bitAt(key, node.bit);
    const rest = node.emitter ? undefined : this.#without(node.halves[half], key);
    if (rest) {
      node.halves[half] = rest;
      node.isChanged = true;
      return node;
    }
    this.nodes[node.number] = undefined;
    this.#freeNumbers.push(node.number);
    return node.halves.at(1 - half);
  }
}

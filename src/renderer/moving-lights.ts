// The lights of a frame on the GPU, with the masks by which a point finds those that reach it.
import { constants, MOVING_LIGHT } from '../../wgsl/renderer/environment.wgsl';
import { boxBetween, NOWHERE, type Box } from '../core/box.js';
import type { CheckedLight } from '../core/point-light.js';
import { subtract } from '../core/vector.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import type { ShiningLight } from './frame-lights.js';

const { LIGHT_ROWS } = constants;
/** A `vec4u` of a mask. */
const GROUP_LIGHTS = 128;
const GROUP_WORDS = 4;
const NO_BOXES = [0, 0];

/** In blocks: how far out of its chunk a swaying plant may be lit. */
const REACH_MARGIN = 1;

export function reachOf(lights: readonly CheckedLight[]): Box {
  const [low, high] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  for (const { position, range } of lights) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], position[axis] - range - REACH_MARGIN);
      high[axis] = Math.max(high[axis], position[axis] + range + REACH_MARGIN);
    }
  }
  return boxBetween(low, high);
}

export class MovingLights {
  readonly records: GrowingBuffer;
  readonly masks: GrowingBuffer;
  groups = 0;
  /** Holds all that they can light. */
  reach = NOWHERE;

  constructor(resources: Resources) {
    this.records = new GrowingBuffer(resources, 'moving lights', 'storage', GROUP_LIGHTS * MOVING_LIGHT.size);
    this.masks = new GrowingBuffer(resources, 'light masks', 'storage', 3 * LIGHT_ROWS * 4 * GROUP_WORDS);
  }

  /** `boxRuns` has where the boxes of the models in a light's range start and end. */
  set(seen: readonly ShiningLight[], boxRuns: ReadonlyMap<CheckedLight, readonly number[]>, view: View): void {
    this.groups = Math.ceil(seen.length / GROUP_LIGHTS);
    if (this.groups === 0) return;
    this.reach = reachOf(seen);
    const rowWords = GROUP_WORDS * this.groups;
    const masks = new Uint32Array(3 * LIGHT_ROWS * rowWords);
    const records = seen.map((light, index) => {
      const { color, range, radius, heldStretch = 0 } = light;
      const [firstBox, endBox] = boxRuns.get(light) ?? NO_BOXES;
      const position = subtract(light.position, view.origin);
      for (let axis = 0; axis < 3; axis++) {
        const word = axis * LIGHT_ROWS * rowWords + (index >> 5);
        for (let row = Math.floor(position[axis] - range); row <= position[axis] + range; row++)
          masks[word + (row & (LIGHT_ROWS - 1)) * rowWords] |= 1 << index;
      }
      return { position, color, range, radius, firstBox, endBox, heldStretch };
    });
    this.records.write(MOVING_LIGHT.packAll(records));
    this.masks.write(masks);
  }
}

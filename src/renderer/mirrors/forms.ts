// The palette as a line of sight meets it: the tables of wgsl/renderer/mirrors/forms.wgsl.
import { constants, FORM, FORM_BOX } from '../../../wgsl/renderer/mirrors/forms.wgsl';
import { GrowingBuffer } from '../../gpu/growing-buffer.js';
import type { Resources } from '../../gpu/resources.js';
import { isSolid, type Block, type ShapeBox } from '../../world/block.js';
import { drawnAs, FaceTable, fillsCell } from '../../world/face-table.js';
import { facetsOf } from '../../world/facets.js';

type Form = Parameters<typeof FORM.pack>[0];

function flagsOf(block: Block): number {
  const kind = drawnAs(block);
  const flags: [flag: number, isSet: unknown][] = [
    [constants.FORM_CUTOUT, kind === 'cutout'],
    [constants.FORM_GLASS, kind === 'glass'],
    [constants.FORM_CROSSED, block.crossed && !block.model],
    [constants.FORM_MODEL, block.model],
    [constants.FORM_FILLS_CELL, fillsCell(block) && (kind === 'opaque' || kind === 'glass')],
    [constants.FORM_FLUID, block.fluid !== undefined],
    [constants.FORM_WET, block.material === 'water' || block.standsIn !== undefined],
    [constants.FORM_SOLID, isSolid(block)],
  ];
  return flags.reduce((all, [flag, isSet]) => (isSet ? all | flag : all), 0);
}

export class Forms {
  readonly #records: GrowingBuffer;
  readonly #boxRecords: GrowingBuffer;
  readonly #table = new FaceTable();
  readonly #forms: Form[] = [];
  readonly #boxes: ShapeBox[] = [];
  /** Blocks of one shape share its boxes. */
  readonly #firstBoxes = new Map<string, number>();
  #facetCount = 0;

  constructor(resources: Resources) {
    this.#records = new GrowingBuffer(resources, 'forms', 'storage', 256 * FORM.size);
    this.#boxRecords = new GrowingBuffer(resources, 'boxes of forms', 'storage', 64 * FORM_BOX.size);
  }

  /** Takes in a palette's first `count` entries, and returns the tables by the names of their bindings. */
  of(palette: readonly Block[], count: number): Record<'forms' | 'formBoxes', GPUBuffer> {
    if (count > this.#forms.length) {
      this.#table.update(palette);
      for (let id = this.#forms.length; id < count; id++) this.#forms.push(this.#formOf(palette[id], id));
      this.#records.write(FORM.packAll(this.#forms));
      this.#boxRecords.write(FORM_BOX.packAll(this.#boxes.map(({ min, max }) => ({ low: min, high: max }))));
    }
    return { forms: this.#records.buffer, formBoxes: this.#boxRecords.buffer };
  }

  #formOf(block: Block, id: number): Form {
    const first = block.model ? this.#facetCount : this.#placeOf(block.shape);
    const count = block.model ? facetsOf(block).length : block.shape.length;
    this.#facetCount += facetsOf(block).length;
    // Water is met as a medium.
    const end = block.material === 'water' ? first : first + count;
    return { flags: flagsOf(block), look: this.#table.looksLike[id], first, end };
  }

  #placeOf(shape: readonly ShapeBox[]): number {
    const key = JSON.stringify(shape);
    if (!this.#firstBoxes.has(key)) {
      this.#firstBoxes.set(key, this.#boxes.length);
      this.#boxes.push(...shape);
    }
    return this.#firstBoxes.get(key)!;
  }
}

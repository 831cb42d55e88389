import type { Block } from '../world/block.js';
import { extendTable } from '../world/id-table.js';
import { packBlockLight, TEXEL_SOLID, TRAIT_SPECIAL } from './layout.js';
import { stopsSun } from './planner.js';

/** What the twin knows of each palette entry, by id. */
export class BlockLights {
  /** The two words of `packBlockLight`. */
  traits = new Int32Array(0);
  costs = new Int32Array(0);
  /** Bit 0 for a block that is not solid, and bit 8 for a special one, so that eight of them shift together into two bytes. */
  rowBits = new Uint16Array(0);
  /** The height above its cell's floor at which a block stops the sun, or -1. */
  sunStops = new Int8Array(0);

  follow(palette: readonly Block[]): void {
    if (palette.length === this.traits.length) return;
    this.traits = extendTable(this.traits, palette, (block) => packBlockLight(block)[0]);
    this.costs = extendTable(this.costs, palette, (block) => packBlockLight(block)[1]);
    this.rowBits = extendTable(
      this.rowBits,
      palette,
      (_, id) => (this.traits[id] & TEXEL_SOLID ? 0 : 1) | (this.traits[id] & TRAIT_SPECIAL ? 0x100 : 0),
    );
    this.sunStops = extendTable(
      this.sunStops,
      palette,
      (block) => ({ top: 1, bottom: 0, none: -1 })[stopsSun(block) ?? 'none'],
    );
  }
}

// The palette's pictures in one texture array. Each is converted once, and takes a square tile of a page.
import type { Resources } from '../gpu/resources.js';
import {
  MAX_PICTURE_PAGES,
  MAX_TEXTURE_SIDE,
  squareSideOf,
  tileSideOf,
  WHITE_PICTURE,
  type Pixels,
} from '../world/picture.js';
import { mipsOf, type PictureKind } from './mips.js';

interface Tile {
  readonly x: number;
  readonly y: number;
  readonly page: number;
}

interface StoredPicture extends Tile {
  readonly mips: readonly Uint8ClampedArray<ArrayBuffer>[];
  readonly tileSide: number;
}

export class PicturePages {
  texture: GPUTexture;
  readonly #resources: Resources;
  readonly #stored = { color: new Map<Pixels, StoredPicture>(), data: new Map<Pixels, StoredPicture>() };
  /** By side. Tiles are split into quarters and never freed, so no room is lost between them. */
  readonly #freeTiles = new Map<number, Tile[]>();
  #pageCount = 0;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.texture = this.#createTexture(1);
    // The shaders know it by its place, which is 0.
    this.placeOf(WHITE_PICTURE);
  }

  /** Where a picture lies, as `samplePicture` in wgsl/renderer/palette.wgsl takes it. A new one is uploaded. */
  placeOf(picture: Pixels, kind: PictureKind = 'color'): number {
    const { x, y, page, mips } = this.#stored[kind].get(picture) ?? this.#add(picture, kind);
    return (x / 2) | ((y / 2) << 8) | (page << 16) | ((mips.length - 1) << 24);
  }

  #add(picture: Pixels, kind: PictureKind): StoredPicture {
    const tileSide = tileSideOf(picture);
    const stored = {
      ...this.#takeTile(tileSide),
      tileSide,
      mips: mipsOf(picture, tileSide / squareSideOf(picture), kind),
    };
    if (this.#pageCount > this.texture.depthOrArrayLayers) {
      this.#resources.release(this.texture);
      this.texture = this.#createTexture(Math.min(2 * stored.page, MAX_PICTURE_PAGES));
      for (const earlier of [...this.#stored.color.values(), ...this.#stored.data.values()]) this.#upload(earlier);
    }
    this.#upload(stored);
    this.#stored[kind].set(picture, stored);
    return stored;
  }

  #takeTile(side: number): Tile {
    if (side === MAX_TEXTURE_SIDE) return { x: 0, y: 0, page: this.#pageCount++ };
    const free = this.#freeTiles.get(side)?.pop();
    if (free) return free;
    const { x, y, page } = this.#takeTile(2 * side);
    this.#freeTiles.set(
      side,
      [3, 2, 1].map((quarter) => ({ x: x + side * (quarter & 1), y: y + side * (quarter >> 1), page })),
    );
    return { x, y, page };
  }

  #createTexture(pages: number): GPUTexture {
    return this.#resources.texture('block textures', {
      size: [MAX_TEXTURE_SIDE, MAX_TEXTURE_SIDE, pages],
      mipLevelCount: Math.log2(MAX_TEXTURE_SIDE) + 1,
      format: 'rgba8unorm-srgb',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
  }

  #upload({ x, y, page, tileSide, mips }: StoredPicture): void {
    mips.forEach((bytes, mipLevel) => {
      const [origin, side] = [[x >> mipLevel, y >> mipLevel, page], tileSide >> mipLevel];
      this.#resources.device.queue.writeTexture(
        { texture: this.texture, mipLevel, origin },
        bytes,
        { bytesPerRow: 4 * side },
        [side, side],
      );
    });
  }
}

// Sprites in the bytes that wgsl/canvas/sprite_quads.wgsl reads.
import { constants, SPRITE_QUAD } from '../../wgsl/canvas/sprite_quads.wgsl';
import { withRoomFor } from '../core/room.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import { areaOf, type Rect } from '../lights2d/rect.js';
import { boundsOfSquare, composed, inverted, onto, toPicture, type Affine, type CheckedView } from './affine.js';
import { cellsWithin, type PlacedSprite } from './placed-sprite.js';
import { sizeOf } from './sprite-image.js';
import { SpriteTextures } from './sprite-textures.js';

type Quad = Parameters<typeof SPRITE_QUAD.pack>[0];

const IDENTITY = /* @__PURE__ */ onto(0, 0, 1, 1);

function unitSides([a, b, c, d]: Affine): number[] {
  const [across, down] = [Math.sqrt(a * a + b * b), Math.sqrt(c * c + d * d)];
  return [a / across, b / across, c / down, d / down];
}

/** What is drawn of a sprite, and where that lies among its copies or its tiles in view. */
function extentOf({ area, pattern }: PlacedSprite, tilesInView: Rect | undefined): { area: Affine; inPattern: Affine } {
  if (!pattern) return { area, inPattern: IDENTITY };
  if (!tilesInView) return { area, inPattern: composed(inverted(pattern), area) };
  const { left, top, right, bottom } = tilesInView;
  return {
    area: composed(pattern, onto(left, top, right - left, bottom - top)),
    inPattern: onto(0, 0, right - left, bottom - top),
  };
}

export class SpriteQuads {
  readonly #quads: GrowingBuffer;
  readonly #tileIds: GrowingBuffer;
  readonly #textures: SpriteTextures;
  #ids = new Uint32Array(0);
  #idCount = 0;
  #bindGroups: GPUBindGroup[] = [];

  constructor(resources: Resources) {
    this.#quads = new GrowingBuffer(resources, 'sprites', 'storage', 256 * SPRITE_QUAD.size);
    this.#tileIds = new GrowingBuffer(resources, 'tiles of sprites', 'storage', 2 ** 14);
    this.#textures = new SpriteTextures(resources);
  }

  /** Those that stand are numbered in their order. */
  upload(sprites: readonly PlacedSprite[], view: CheckedView): void {
    const mapToPicture = toPicture(view);
    const toClip = composed(onto(-1, 1, 2 / view.size[0], -2 / view.size[1]), mapToPicture);
    const seen = boundsOfSquare(composed(inverted(mapToPicture), onto(0, 0, view.size[0], view.size[1])));
    let standing = 0;
    this.#idCount = 0;
    const quads = sprites.map((sprite): Quad => {
      const { image, frame, pattern, tiles, feet } = sprite;
      const [width, height] = sizeOf(image);
      const inView = tiles && cellsWithin(sprite, seen);
      const { area, inPattern } = extentOf(sprite, inView);
      const [inClip, inImage] = [composed(toClip, area), composed(onto(0, 0, 1 / width, 1 / height), frame)];
      const untiled = pattern ? [-1, -1] : [0, 0];
      return {
        areaSides: inClip,
        areaCorner: inClip.slice(4),
        patternSides: inPattern,
        patternCorner: inPattern.slice(4),
        frameSides: inImage,
        frameCorner: inImage.slice(4),
        inset: [0, 2].map((side) => 0.5 / Math.max(Math.abs(frame[side] + frame[side + 1]), 1)),
        axes: unitSides(composed(mapToPicture, pattern ?? area)),
        hasNormals: Number(sprite.normals !== undefined),
        glowStrength: sprite.glow ? sprite.glowStrength : 0,
        alpha: sprite.alpha,
        mask: sprite.mask,
        lighting: feet ? standing++ : sprite.isUnlit ? constants.UNLIT : constants.LYING,
        tileCounts: inView ? [inView.right - inView.left, inView.bottom - inView.top] : untiled,
        tileStride: tiles ? [tiles.stride[0] / width, tiles.stride[1] / height] : untiled,
        firstTile: inView ? this.#addIds(sprite, inView) : 0,
        firstId: tiles?.firstId ?? 0,
        setColumns: tiles?.setColumns ?? 0,
        setCount: tiles?.setCount ?? 0,
      };
    });
    this.#quads.write(SPRITE_QUAD.packAll(quads));
    this.#tileIds.write(this.#ids.subarray(0, this.#idCount));
    this.#textures.nextFrame();
    const buffers = { quads: this.#quads.buffer, tileIds: this.#tileIds.buffer };
    this.#bindGroups = sprites.map((sprite) => this.#textures.bindGroupOf(sprite, buffers));
  }

  /** From one of them on. A run with the same images is one draw. */
  draw(pass: GPURenderPassEncoder, from = 0): void {
    const groups = this.#bindGroups;
    for (let first = from, end = from + 1; first < groups.length; first = end++) {
      while (groups[end] === groups[first]) end++;
      pass.setBindGroup(0, groups[first]);
      pass.draw(6 * (end - first), 1, 6 * first);
    }
  }

  /** Only those in view, in every frame, so that a game may change its tiles in place. Returns where they start. */
  #addIds({ tiles }: PlacedSprite, inView: Rect): number {
    const { data, columns } = tiles!;
    const first = this.#idCount;
    const ids = (this.#ids = withRoomFor(this.#ids, first + areaOf(inView)));
    let at = first;
    for (let y = inView.top; y < inView.bottom; y++)
      for (let x = inView.left; x < inView.right; x++) ids[at++] = data[x + columns * y];
    this.#idCount = at;
    return first;
  }
}

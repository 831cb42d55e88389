// The cave as a PixiJS scene, and what of it the lights need to know in each frame.
import { traceOccluder, type LightMap, type OccluderInput, type Rect } from 'fulgur';
import type { PixiLightsState, PixiMappedSprite } from 'fulgur/pixi';
import { Container, Rectangle, Sprite, Texture, type SpriteOptions } from 'pixi.js';
import { CRATE_SECONDS, cratePose } from './crates.js';
import { Land } from './land.js';
import { CRYSTALS, FLOOR, TORCHES } from './level.js';
import { speckle, type Art } from './paint.js';
import { CRATE_SIDE, paintCrate, paintCrystal, paintTorch, paintWalker, WALKER } from './props.js';
import { LAVA, paintLava } from './scenery.js';

const CRATES = 3;
const EMBERS = 36;

export interface Walk {
  x: number;
  /** 1 to the right, -1 to the left. */
  facing: number;
}

const framesOf = ({ texture: { source } }: Art, count: number, frameAt: (frame: number) => Rectangle): Texture[] =>
  Array.from({ length: count }, (_, frame) => new Texture({ source, frame: frameAt(frame) }));

export class Cave {
  readonly world = new Container();
  /** They give off more than they get, so they belong above the light layer. */
  readonly embers = new Container();
  readonly #land: Land;
  /** What lies between the background and the ground, and then the walker. */
  readonly #mapped: PixiMappedSprite[] = [];
  readonly #crates: Sprite[] = [];
  readonly #walker: Sprite;
  readonly #steps: Texture[];
  readonly #outline: number[][];
  readonly #lava: Sprite;
  readonly #waves: Texture[];

  /** A map that is not the cave's own gets the walker and none of the other things. */
  constructor(map: LightMap, isFurnished: boolean) {
    const [torch, crystal, crate, walker, lava] = [
      paintTorch(),
      paintCrystal(),
      paintCrate(),
      paintWalker(),
      paintLava(),
    ];
    this.#steps = framesOf(
      walker,
      WALKER.frames,
      (frame) => new Rectangle(frame * WALKER.width, 0, WALKER.width, WALKER.height),
    );
    this.#waves = framesOf(
      lava,
      LAVA.frames,
      (frame) => new Rectangle(0, frame * LAVA.height, LAVA.width, LAVA.height),
    );
    // The largest figure of the sheet serves for all, up to the hand that holds the lantern.
    const { points } = traceOccluder(walker.pixels);
    this.#outline = points.map(([x, y]) => [Math.min(x % WALKER.width, 18) - WALKER.width / 2, y - WALKER.height]);

    this.#land = new Land(map, isFurnished);
    this.world.addChild(this.#land.background);
    for (const [x, y] of isFurnished ? TORCHES : []) this.#add(torch, { x, y, anchor: { x: 0.5, y: 0.3 } }, 2);
    for (const [x, y, rotation, scale] of isFurnished ? CRYSTALS : [])
      this.#add(crystal, { x, y, rotation, scale, anchor: { x: 0.5, y: 1 } }, 1.6);
    while (isFurnished && this.#crates.length < CRATES) this.#crates.push(this.#add(crate, { anchor: 0.5 }));
    this.#lava = this.#add(lava, { x: LAVA.left, y: LAVA.top, visible: isFurnished });
    this.world.addChild(this.#land.ground);
    this.#walker = this.#add(walker, { y: FLOOR, anchor: { x: 0.5, y: 1 } }, 2);
    while (isFurnished && this.embers.children.length < EMBERS)
      this.embers.addChild(
        new Sprite({ texture: Texture.WHITE, width: 1, height: 1, tint: 0xffc060, blendMode: 'add' }),
      );
  }

  /** Moves everything to a moment. `shake` is from 0 to 1. */
  pose(time: number, { x, facing }: Walk): Pick<PixiLightsState, 'lights' | 'occluders'> & { shake: number } {
    const walker = this.#walker;
    Object.assign(walker, { x, texture: this.#steps[Math.floor(Math.abs(facing * x + 4096) / 3) % WALKER.frames] });
    walker.scale.x = facing;
    this.#lava.texture = this.#waves[Math.floor(7 * time) % LAVA.frames];
    this.embers.children.forEach((ember, index) => {
      const age = (time / (2.5 + 2 * speckle(index, 1)) + speckle(index, 2)) % 1;
      const across = LAVA.left + 30 + (LAVA.width - 70) * speckle(index, 3) + 6 * Math.sin(5 * age + index);
      Object.assign(ember, { x: across, y: LAVA.top - 75 * age, alpha: 1 - age });
    });
    const occluders: OccluderInput[] = [
      { points: this.#outline.map(([across, up]) => [x + facing * across, FLOOR + up]) },
    ];
    let shake = 0;
    this.#crates.forEach((crate, index) => {
      const { sinceSplash, ...place } = cratePose((time + (index * CRATE_SECONDS) / CRATES) % CRATE_SECONDS);
      Object.assign(crate, place);
      shake += sinceSplash > 0 ? Math.max(1 - sinceSplash / 0.4, 0) : 0;
      const points = [0.5, 1.5, 2.5, 3.5].map((quarters) => {
        const angle = place.rotation + (quarters * Math.PI) / 2;
        return {
          x: place.x + CRATE_SIDE * Math.SQRT1_2 * Math.cos(angle),
          y: place.y + CRATE_SIDE * Math.SQRT1_2 * Math.sin(angle),
        };
      });
      occluders.push({ points, color: 0xc89058 });
    });
    const position = {
      x: x + facing * (WALKER.lantern[0] - WALKER.width / 2),
      y: FLOOR - WALKER.height + WALKER.lantern[1],
    };
    const lantern = { position, color: 0xffd9a0, radius: 110, luminosity: 1.1, softness: 3, height: 24 };
    return { lights: [lantern], occluders, shake };
  }

  /** Brings an area of the map into being. Returns its sprites, from the back to the front. */
  show(area: Rect): PixiMappedSprite[] {
    const { background, ground } = this.#land.cover(area);
    return [...background, ...this.#mapped.slice(0, -1), ...ground, ...this.#mapped.slice(-1)];
  }

  destroy(): void {
    this.#land.destroy();
    for (const part of [this.world, this.embers]) part.destroy({ children: true });
  }

  #add({ texture, normals, glow }: Art, options: SpriteOptions, glowStrength?: number): Sprite {
    const sprite = this.world.addChild(new Sprite({ texture, ...options }));
    this.#mapped.push({ sprite, normals, glow: glowStrength ? glow : undefined, glowStrength });
    return sprite;
  }
}

// Keeps the shadow maps of the key light and of the strike current. Blocks are drawn again only when they would change.
import { constants } from '../../wgsl/renderer/environment.wgsl';
import { boxCentre, type Box } from '../core/box.js';
import type { Flash } from '../core/flash.js';
import type { Heavens } from '../core/heavens.js';
import { lerp, type Vec3 } from '../core/vector.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import { aimFromPoint, cascadesFor, type Cascade, type ShadowAim } from '../shadows/aim.js';
import { ShadowMaps, type ShadowLayer } from '../shadows/shadow-maps.js';
import { StillTiles, type Ball, type TilePipelines } from '../shadows/still-tiles.js';
import { MOON_LEADS_BELOW } from '../sky/scene.js';
import { BlockCasters, type CasterPipelines, type SeenCasters } from './block-casters.js';
import type { Geometry } from './geometry.js';
import { jitterSun, sunPatchOf } from './jitter.js';
import { CASTER_MARGIN } from './outer-casters.js';
import type { QualitySettings } from './quality.js';
import type { CheckedSample } from './sample.js';

const { CASCADES } = constants;
/** As far as a shader can tell, for ever. */
const ENDLESS_REACH = 1e30;
/** A strike's map looks down from this share of the channel's height, and leans this much towards the bounds' middle. */
const FLASH_MAP_HEIGHT = 0.45;
const FLASH_MAP_LEAN = 0.3;
/** Under more cloud than this the key light is gone. */
const CLOSED_SKY = 0.92;

/** The direction of the sun or the moon, whichever lights the ground, unless it is down or behind a closed sky. */
export function keyDirection({ sun, moon }: Heavens, cloudCover: number): Vec3 | undefined {
  const key = sun[1] < MOON_LEADS_BELOW ? moon : sun;
  return key && key[1] > MOON_LEADS_BELOW && cloudCover < CLOSED_SKY ? key : undefined;
}

/** What is drawn into the maps in every frame. */
export interface MovingCasters {
  /** They lie within these. */
  readonly balls: readonly Ball[] | 'anywhere';
  draw(pass: GPURenderPassEncoder, view: View): void;
}

const ballsOf = (moving: readonly MovingCasters[]): MovingCasters['balls'] =>
  moving.some(({ balls }) => balls === 'anywhere') ? 'anywhere' : moving.flatMap(({ balls }) => balls as Ball[]);

export interface ShadowScene {
  readonly bounds: Box;
  readonly focus: Vec3;
  readonly towardsKey: Vec3 | undefined;
  readonly flash: Flash | undefined;
  readonly moving: readonly MovingCasters[];
  readonly sample: CheckedSample | undefined;
}

export interface ShadowInputs {
  readonly geometry: Geometry;
  readonly pipelines: { readonly casters: CasterPipelines; readonly stillTiles: TilePipelines };
  /** Of the bounds. */
  readonly size: Vec3;
  readonly quality: QualitySettings;
}

/** What a layer's blocks were last drawn for. */
interface Drawn {
  readonly aim: ShadowAim;
  readonly casters: SeenCasters;
  /** Of all casters, when these were last found to be the same. */
  readonly revision: number;
}

export class ShadowPasses {
  readonly maps: ShadowMaps;
  /** For each of `CASCADES`. */
  readonly reaches: readonly number[];
  readonly #cascades: readonly Cascade[];
  readonly #blocks: BlockCasters;
  /** By layer. */
  readonly #stillTiles: readonly StillTiles[];
  readonly #drawn = new Map<ShadowLayer, Drawn>();
  #flashAim: { key: string; aim: ShadowAim } | undefined;

  constructor(resources: Resources, { geometry, pipelines, size, quality }: ShadowInputs) {
    const { shadowMapSide: side, cascadeRadii, shadowStepTexels: stepTexels, fineDetail } = quality;
    this.#cascades = cascadesFor(size, cascadeRadii, { side, stepTexels });
    const reaches = this.#cascades.map(({ reach }) => Math.min(reach, ENDLESS_REACH));
    this.reaches = Array.from({ length: CASCADES }, (_, index) => reaches[index] ?? ENDLESS_REACH);
    const places = [...this.#cascades.keys(), ...(fineDetail ? [CASCADES] : [])];
    this.maps = new ShadowMaps(resources, side, places, CASCADES + 1, this.#cascades.length);
    this.#blocks = new BlockCasters(resources, geometry, this.maps, pipelines.casters);
    this.#stillTiles = this.maps.layers.map(
      ({ index }) => new StillTiles(resources, pipelines.stillTiles, index, side),
    );
  }

  encode(encoder: GPUCommandEncoder, scene: ShadowScene, timer?: PassTimer): void {
    const lit = this.maps.layers.flatMap((layer) => {
      const aim = this.#aimOf(layer, scene);
      return aim ? { layer, aim } : [];
    });
    if (lit.length > 0 && this.maps.reserve(lit.at(-1)!.layer.index + 1)) this.invalidate();
    const balls = ballsOf(scene.moving);
    for (const { layer, aim } of lit) {
      if (this.#drawn.get(layer)?.aim !== aim) this.maps.aim(layer, aim);
      const tiles = this.#stillTiles[layer.index];
      if (!tiles.cover(balls, layer.view)) this.#drawn.delete(layer);
      this.#drawBlocks(encoder, layer, aim, timer);
      if (scene.sample) this.maps.setPatch(layer, sunPatchOf(scene.sample));
      if (!tiles.isBusy) continue;
      tiles.save(encoder, this.maps.depths, timer);
      this.#drawMoving(encoder, layer, scene.moving, timer);
    }
  }

  invalidate(): void {
    this.#drawn.clear();
  }

  /** Unless the layer holds them already. */
  #drawBlocks(encoder: GPUCommandEncoder, layer: ShadowLayer, aim: ShadowAim, timer?: PassTimer): void {
    const [last, { revision }] = [this.#drawn.get(layer), this.#blocks];
    if (last?.aim === aim && last.revision === revision) return;
    const casters = this.#blocks.seenBy(layer);
    this.#drawn.set(layer, { aim, casters, revision });
    if (last?.aim === aim && casters.every((seen, at) => seen.equals(last.casters[at]))) return;
    this.maps.dropTints(layer);
    this.#blocks.encode(encoder, layer, casters, layer.frame < CASCADES, timer);
    this.#stillTiles[layer.index].forget();
  }

  #aimOf({ frame }: ShadowLayer, { bounds, focus, towardsKey, flash, sample }: ShadowScene): ShadowAim | undefined {
    if (frame < CASCADES) {
      if (!towardsKey) return undefined;
      const towardsLight = sample ? jitterSun(towardsKey, sample) : towardsKey;
      const isExact = sample !== undefined;
      return this.#cascades[frame].follow({ towardsLight, focus, bounds, margin: CASTER_MARGIN, isExact });
    }
    if (!flash) return undefined;
    const key = [flash.key, bounds.origin].join();
    if (this.#flashAim?.key !== key) {
      const middle = lerp(flash.to, boxCentre(bounds).with(1, flash.to[1]), FLASH_MAP_LEAN);
      this.#flashAim = { key, aim: aimFromPoint(lerp(flash.to, flash.from, FLASH_MAP_HEIGHT), middle, bounds) };
    }
    return this.#flashAim.aim;
  }

  #drawMoving(
    encoder: GPUCommandEncoder,
    layer: ShadowLayer,
    moving: readonly MovingCasters[],
    timer?: PassTimer,
  ): void {
    const pass = this.maps.beginDepths(encoder, layer, 'load', timedPass('moving shadows', timer));
    try {
      this.#stillTiles[layer.index].restore(pass);
      for (const casters of moving) casters.draw(pass, layer.view);
    } finally {
      // A game's callback may throw.
      pass.end();
    }
  }
}

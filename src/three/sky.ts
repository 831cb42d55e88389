import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { Camera, Node, WebGPURenderer } from 'three/webgpu';
import { SKY_LIGHT } from '../../wgsl/sky/light.wgsl';
import onSurface from '../../wgsl/three/sky_light.wgsl';
import { FlashGate } from '../bolts/flash-limiter.js';
import { checkClimate } from '../climate/checks.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Flash } from '../core/flash.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { flashLight, skyStateOf, type SkyFrame } from '../renderer/sky-state.js';
import { Sky, SKY_FIELDS, type SkyOptions } from '../sky/sky.js';
import { externalTexture } from './external.js';
import { checkRenderer, onlyOn } from './same-device.js';
import { LAYER_TARGET, ScreenLayer } from './screen-layer.js';
import { checkThree } from './version.js';

export type ThreeSkyOptions = Omit<SkyOptions, 'target'>;

export interface ThreeSkyState extends Partial<SkyFrame> {
  /** From `Lightning.update`. It lights the clouds, and is part of `light`. */
  readonly flash?: Flash;
  /** Samples through the clouds for each pixel, from 1 to 256. Default 32. */
  readonly cloudSteps?: number;
  /** Real seconds since the last frame, by which `flash` is kept safe. Default: measured. */
  readonly elapsed?: number;
}

const STATE_FIELDS: Fields<ThreeSkyState> = {
  clock: 'other',
  weather: 'other',
  atmosphere: 'other',
  domeCentre: 'other',
  flash: 'other',
  cloudSteps: 'number',
  elapsed: 'number',
};

/** The sky as a background for three.js, and its light as a node. */
export class ThreeSky {
  /** For `scene.backgroundNode`. */
  readonly background: Node<'vec3'>;
  /** What sky, sun, moon and flash give a surface in the open, without shadows. For `applyFloodLight`. */
  readonly light: Node<'vec3'>;
  /** The sky's light without the sun and the moon, for a scene that has a `DirectionalLight` for them. */
  readonly ambient: Node<'vec3'>;
  readonly #resources: Resources;
  readonly #sky: Sky;
  readonly #layer: ScreenLayer;
  /** three cannot bind a buffer of ours, so the sky's light is copied into a row of texels. */
  readonly #lightRow: GPUTexture;
  /** The channel's top and foot, and its light. */
  readonly #flash = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
  readonly #gate = new FlashGate();

  static async create(device: GPUDevice, options: ThreeSkyOptions = {}): Promise<ThreeSky> {
    checkThree();
    return buildPart(device, 'ThreeSky', async (resources) => {
      const sky = resources.adopt(
        await Sky.create(device, { ...checkFields('options', options, SKY_FIELDS), target: LAYER_TARGET }),
      );
      return new ThreeSky(resources, sky);
    });
  }

  private constructor(resources: Resources, sky: Sky) {
    this.#resources = resources;
    this.#sky = sky;
    this.#layer = new ScreenLayer(resources);
    this.#lightRow = resources.texture('light', {
      size: [SKY_LIGHT.size / 16, 1],
      format: 'rgba32float',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    const row = TSL.texture(externalTexture(this.#lightRow, { type: THREE.FloatType, format: THREE.RGBAFormat }));
    const [flashTop, flashFoot, flash] = this.#flash.map((value) => TSL.uniform(value));
    const inputs = { row, position: TSL.positionWorld, normal: TSL.normalWorld, flashTop, flashFoot, flash };
    const onSurfaceNode = TSL.wgslFn(onSurface.code);
    [this.ambient, this.light] = [0, 1].map(
      (share) =>
        onlyOn(resources.device, TSL.vec4(onSurfaceNode({ ...inputs, keyShare: TSL.float(share) }) as Node<'vec3'>, 1))
          .rgb,
    );
    this.background = this.#layer.node.rgb;
  }

  /** Draws the sky for this frame. Call it before `renderer.render`. */
  update(renderer: WebGPURenderer, camera: Camera, state: ThreeSkyState = {}): void {
    checkRenderer(renderer, this.#resources.device);
    const frame = { ...checkFields('state', state, STATE_FIELDS), ...checkClimate(state) };
    const flash = this.#gate.pass(state.flash, state.elapsed);
    this.#layer.aim(renderer, camera);
    this.#sky.set(skyStateOf(frame, this.#layer.view.position, flash, state.cloudSteps));
    [flash?.from, flash?.to, flashLight(flash)].forEach((value = [0, 0, 0], at) => this.#flash[at].fromArray(value));
    const encode = (encoder: GPUCommandEncoder): void => {
      this.#sky.encode(encoder);
      encoder.copyBufferToTexture({ buffer: this.#sky.lightBuffer }, { texture: this.#lightRow }, [
        this.#lightRow.width,
      ]);
    };
    this.#layer.paint({ encode }, this.#sky);
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { Camera, WebGPURenderer } from 'three/webgpu';
import type { Bolt } from '../bolts/bolt.js';
import { Bolts, type BoltsOptions } from '../bolts/bolts.js';
import { ownMaterials } from '../engines/own-materials.js';
import { FulgurError } from '../core/errors.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { Lines } from '../lines/lines.js';
import { checkRenderer } from './same-device.js';
import { LAYER_TARGET, ScreenLayer } from './screen-layer.js';
import { checkThree } from './version.js';

/** Bolts in a three.js scene, hidden by whatever stands in front of them. */
export class ThreeBolts {
  /** Add it to the scene. It covers the screen, and gives each pixel the depth of its bolt. */
  readonly mesh: THREE.Mesh<THREE.PlaneGeometry, THREE.NodeMaterial>;
  readonly #resources: Resources;
  readonly #bolts: Bolts;
  readonly #lines: Lines;
  readonly #layer: ScreenLayer;

  static async create(device: GPUDevice, options?: BoltsOptions): Promise<ThreeBolts> {
    checkThree();
    return buildPart(device, 'ThreeBolts', async (resources) => {
      const bolts = resources.adopt(await Bolts.create(device, options));
      const lines = resources.adopt(await Lines.create(device, { target: LAYER_TARGET, blend: 'layer' }));
      return new ThreeBolts(resources, bolts, lines);
    });
  }

  private constructor(resources: Resources, bolts: Bolts, lines: Lines) {
    this.#resources = resources;
    this.#bolts = bolts;
    this.#lines = lines;
    this.#layer = new ScreenLayer(resources);
    lines.setSegments(bolts);
    // On a transparent canvas, a bolt covers the page only as far as it shines.
    const { rgb } = this.#layer.node;
    const material = Object.assign(new THREE.NodeMaterial(), {
      vertexNode: TSL.vec4(TSL.positionGeometry.xy, 0, 1),
      colorNode: TSL.vec4(rgb, rgb.r.max(rgb.g).max(rgb.b).saturate()),
      blending: THREE.CustomBlending,
      blendSrc: THREE.OneFactor,
      blendDst: THREE.OneFactor,
      blendSrcAlpha: THREE.OneFactor,
      blendDstAlpha: THREE.OneMinusSrcAlphaFactor,
      transparent: true,
      depthWrite: false,
      fog: false,
    });
    ownMaterials.add(material);
    this.mesh = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), {
      frustumCulled: false,
      visible: false,
    });
    // The plane is nowhere in the world, so a pick must not find it.
    this.mesh.raycast = () => {};
    resources.adopt({ destroy: () => this.mesh.removeFromParent() });
    for (const owned of [this.mesh.geometry, material]) resources.adopt({ destroy: () => owned.dispose() });
  }

  /** Draws this frame's bolts, with widths in pixels. Call it before `renderer.render`. */
  update(renderer: WebGPURenderer, camera: Camera, bolts: readonly Bolt[]): void {
    checkRenderer(renderer, this.#resources.device);
    if (renderer.logarithmicDepthBuffer)
      throw new FulgurError(
        'invalid-argument',
        'ThreeBolts needs a standard or reversed depth buffer, not a logarithmic one.',
      );
    this.#bolts.set(bolts);
    this.mesh.visible = bolts.length > 0;
    if (!this.mesh.visible) return;
    const nearness = this.#layer.node.a;
    this.mesh.material.depthNode ??= renderer.reversedDepthBuffer ? nearness : nearness.oneMinus();
    this.#layer.aim(renderer, camera);
    this.#layer.paint(this.#bolts, this.#lines);
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

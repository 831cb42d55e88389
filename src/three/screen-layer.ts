import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { Camera, TextureNode, WebGPURenderer } from 'three/webgpu';
import { beginPainting, Layer } from '../canvas/layer.js';
import { invalidArgument } from '../core/errors.js';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { View } from '../gpu/view.js';
import { externalTexture } from './external.js';

export const LAYER_TARGET: DrawTarget = { colorFormat: 'rgba16float' };

/** A layer that a part draws from three's camera, as a node. */
export class ScreenLayer {
  readonly node: TextureNode;
  readonly view: View;
  readonly #resources: Resources;
  readonly #layer: Layer;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.view = resources.adopt(new View(resources.device));
    this.#layer = new Layer(resources, LAYER_TARGET.colorFormat);
    this.node = TSL.texture(this.#wrap(), TSL.screenUV);
    resources.adopt({ destroy: () => this.node.value.dispose() });
  }

  /** Takes over the camera, and the size of the renderer's picture. */
  aim(renderer: WebGPURenderer, camera: Camera & { updateProjectionMatrix?(): void }): void {
    this.#resources.checkAlive();
    if (!camera?.isCamera) throw invalidArgument('camera', camera, 'a three.js Camera');
    // A camera has WebGL's clip space until it is first rendered.
    if (camera.coordinateSystem !== renderer.coordinateSystem) {
      camera.coordinateSystem = renderer.coordinateSystem;
      camera.updateProjectionMatrix?.();
    }
    camera.updateWorldMatrix(true, false);
    const size = renderer.getDrawingBufferSize(new THREE.Vector2()).max(new THREE.Vector2(1, 1)).toArray();
    this.view.setMatrices(
      {
        view: camera.matrixWorldInverse.elements,
        projection: camera.projectionMatrix.elements,
        depthDirection: camera.reversedDepth ? 'reversed' : 'standard',
      },
      size,
    );
    if (!this.#layer.resize(size)) return;
    this.node.value.dispose();
    this.node.value = this.#wrap();
  }

  /** Submits the work of `source`, then what `drawer` draws, so that the picture is there when three renders. */
  paint(
    source: { encode(encoder: GPUCommandEncoder): void },
    drawer: { draw(pass: GPURenderPassEncoder, view: View): void },
  ): void {
    const { device } = this.#resources;
    const encoder = device.createCommandEncoder();
    source.encode(encoder);
    const pass = beginPainting(encoder, this.#layer.texture);
    drawer.draw(pass, this.view);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  #wrap(): TextureNode['value'] {
    return externalTexture(this.#layer.texture, { type: THREE.HalfFloatType, format: THREE.RGBAFormat });
  }
}

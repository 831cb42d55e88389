import { screenUV, texture } from 'three/tsl';
import { HalfFloatType, RGBAFormat, Vector2, type Camera, type TextureNode, type WebGPURenderer } from 'three/webgpu';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { View } from '../gpu/view.js';
import { externalTexture } from './external.js';

export const LAYER_TARGET: DrawTarget = { colorFormat: 'rgba16float' };

interface Part {
  encode(encoder: GPUCommandEncoder): void;
}

/** A picture that a part draws from three's camera, for three to sample. three offers no way into its own passes. */
export class ScreenLayer {
  readonly node: TextureNode;
  readonly view: View;
  readonly #resources: Resources;
  #texture: GPUTexture;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.view = resources.adopt(new View(resources.device));
    this.#texture = this.#allocate([1, 1]);
    this.node = texture(this.#wrap(), screenUV);
    resources.adopt({ destroy: () => this.node.value.dispose() });
  }

  /** Takes over the camera, and the size of the renderer's picture. */
  aim(renderer: WebGPURenderer, camera: Camera & { updateProjectionMatrix?(): void }): void {
    this.#resources.checkAlive();
    // A camera has WebGL's clip space until it is first rendered.
    if (camera.coordinateSystem !== renderer.coordinateSystem) {
      camera.coordinateSystem = renderer.coordinateSystem;
      camera.updateProjectionMatrix?.();
    }
    camera.updateWorldMatrix(true, false);
    const size = renderer.getDrawingBufferSize(new Vector2()).max(new Vector2(1, 1)).toArray();
    this.view.setMatrices(
      {
        view: camera.matrixWorldInverse.elements,
        projection: camera.projectionMatrix.elements,
        depthDirection: camera.reversedDepth ? 'reversed' : 'standard',
      },
      size,
    );
    if (size[0] === this.#texture.width && size[1] === this.#texture.height) return;
    this.node.value.dispose();
    this.#resources.release(this.#texture);
    this.#texture = this.#allocate(size);
    this.node.value = this.#wrap();
  }

  /** Submits the work of `source`, then what `drawer` draws. */
  paint(source: Part, drawer: { draw(pass: GPURenderPassEncoder, view: View): void }): void {
    const { device } = this.#resources;
    const encoder = device.createCommandEncoder();
    source.encode(encoder);
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: this.#texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    drawer.draw(pass, this.view);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  #allocate(size: number[]): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.#resources.texture('layer', { size, format: LAYER_TARGET.colorFormat, usage });
  }

  #wrap(): TextureNode['value'] {
    return externalTexture(this.#texture, { type: HalfFloatType, format: RGBAFormat });
  }
}

// A depth map from one light: parallel for the sun and the moon, in perspective for a strike.
import { mat4d } from 'wgpu-matrix';
import { SHADOW_FRAME } from '../../wgsl/shadows/shadow_map.wgsl';
import { boxCentre, cornersOf, type Box } from '../core/box.js';
import { cameraFrame, viewMatrix } from '../core/camera.js';
import { add, dot, length, subtract, type Vec3 } from '../core/vector.js';
import type { Resources } from '../gpu/resources.js';
import { View } from '../gpu/view.js';

export const SHADOW_FORMAT = 'depth32float';

/** A point light sees no wider than this tangent. */
const WIDEST_SLOPE = 2.6;

export class ShadowMap {
  readonly texture: GPUTexture;
  /** A `ShadowFrame` uniform. */
  readonly frameBuffer: GPUBuffer;
  /** The light's view, with reversed depth, for drawing the casters. */
  readonly view: View;
  readonly #queue: GPUQueue;
  readonly #attachment: GPUTextureView;

  constructor(resources: Resources, side: number) {
    this.#queue = resources.device.queue;
    this.view = resources.adopt(new View(resources.device));
    this.frameBuffer = resources.uniform('shadow frame', SHADOW_FRAME.size);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.texture = resources.texture('shadow map', { size: [side, side], format: SHADOW_FORMAT, usage });
    this.#attachment = this.texture.createView();
  }

  /** Covers `receivers` from a light at infinity, with room for casters `reach` blocks towards it. */
  aimAlong(towardsLight: Vec3, receivers: Box, reach: number): void {
    const frame = cameraFrame({ position: towardsLight, target: [0, 0, 0] });
    const halfExtent = (axis: Vec3): number => dot(axis.map(Math.abs), receivers.size) / 2 + 2;
    const [width, height, depth] = [frame.right, frame.up, frame.forward].map(halfExtent);
    const projection = mat4d.ortho(-width, width, -height, height, depth, -depth - reach);
    this.#aim(boxCentre(receivers), frame, projection, (2 * Math.max(width, height)) / this.texture.width);
  }

  /** Covers as much of `receivers` as a point can see, centred on `focus`. */
  aimFrom(position: Vec3, focus: Vec3, receivers: Box): void {
    const frame = cameraFrame({
      position,
      target: length(subtract(focus, position)) > 0 ? focus : add(position, [0, -1, 0]),
    });
    const slopes = cornersOf(receivers).map((corner) => {
      const [x, y, z] = [frame.right, frame.up, frame.forward].map((axis) => dot(axis, subtract(corner, position)));
      return Math.max(Math.abs(x), Math.abs(y)) / Math.max(z, 1e-6);
    });
    const slope = Math.min(1.1 * Math.max(...slopes), WIDEST_SLOPE);
    this.#aim(
      position,
      frame,
      mat4d.perspectiveReverseZ(2 * Math.atan(slope), 1, 1, Infinity),
      (2 * slope) / this.texture.width,
    );
  }

  /** Begins the pass in which the caller draws the casters. */
  beginPass(encoder: GPUCommandEncoder, base: GPUComputePassDescriptor): GPURenderPassEncoder {
    const depthStencilAttachment = {
      view: this.#attachment,
      depthClearValue: 0,
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
    } as const;
    return encoder.beginRenderPass({ ...base, colorAttachments: [], depthStencilAttachment });
  }

  #aim(position: Vec3, axes: ReturnType<typeof cameraFrame>, projection: Float64Array, texelSize: number): void {
    const origin = position.map(Math.floor);
    const view = viewMatrix(axes, subtract(position, origin));
    this.view.setMatrices({ view, projection, origin, depthDirection: 'reversed' }, [
      this.texture.width,
      this.texture.height,
    ]);
    this.#queue.writeBuffer(
      this.frameBuffer,
      0,
      SHADOW_FRAME.pack({ toClip: mat4d.multiply(projection, view), origin, texelSize }),
    );
  }
}

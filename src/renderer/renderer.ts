import type { Box } from '../core/box.js';
import type { Camera } from '../core/camera.js';
import { checkChoice } from '../core/checks.js';
import { normalize, scale, type Vec3 } from '../core/vector.js';
import { FloodLight } from '../flood/flood-light.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { awaitAll, BINDING, bindGroup, bindingLayout } from '../gpu/pipelines.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import { View } from '../gpu/view.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { BlockLayer } from './block-layer.js';
import { Post } from './post.js';
import { SceneTarget } from './scene-target.js';

export const LIGHTING = /* @__PURE__ */ defineStruct('Lighting', {
  skyLight: 'vec3f',
  lampLight: 'f32',
  sunLight: 'vec3f',
  minimumLight: 'f32',
  sunDirection: 'vec3f',
});

export interface RendererOptions {
  readonly world: VoxelWorld;
  readonly bounds: Box;
  readonly format: GPUTextureFormat;
  readonly sampleCount?: number;
}

export interface Frame {
  readonly target: GPUTexture;
  readonly camera: Camera;
  readonly skyBrightness?: number;
  readonly showLevels?: boolean;
}

interface Parts {
  readonly light: FloodLight;
  readonly blocks: BlockLayer;
  readonly post: Post;
  readonly scene: SceneTarget;
  readonly lightingLayout: GPUBindGroupLayout;
}

export class Renderer {
  readonly light: FloodLight;
  readonly #resources: Resources;
  readonly #parts: Parts;
  readonly #view: View;
  readonly #lighting: GPUBuffer;
  readonly #lightingGroup: GPUBindGroup;

  static create(device: GPUDevice, options: RendererOptions): Promise<Renderer> {
    return buildPart(device, 'Renderer', async (resources) => {
      const light = resources.adopt(await FloodLight.create(device, options));
      const scene = new SceneTarget(resources, checkChoice('sampleCount', options.sampleCount ?? 4, [1, 4]));
      const lightingLayout = bindingLayout(device, 'draw', [BINDING.uniform, BINDING.uniform, BINDING.uintVolume]);
      const blocks = BlockLayer.create(resources, {
        world: options.world,
        bounds: light.bounds,
        target: scene.format,
        lightingLayout,
      });
      return new Renderer(
        resources,
        await awaitAll({ light, scene, lightingLayout, blocks, post: Post.create(resources, options.format) }),
      );
    });
  }

  private constructor(resources: Resources, parts: Parts) {
    this.#resources = resources;
    this.#parts = parts;
    this.light = parts.light;
    this.#view = resources.adopt(new View(resources.device));
    this.#lighting = resources.uniform('lighting', LIGHTING.size);
    this.#lightingGroup = bindGroup(resources.device, parts.lightingLayout, [
      this.#lighting,
      this.light.windowBuffer,
      this.light.texture.createView(),
    ]);
  }

  moveTo(origin: Vec3): void {
    this.light.moveTo(origin);
  }

  encode(
    encoder: GPUCommandEncoder,
    { target, camera, skyBrightness = 1, showLevels }: Frame,
    timer?: PassTimer,
  ): void {
    this.#resources.checkAlive();
    const { light, blocks, post, scene } = this.#parts;
    this.#view.setCamera(camera, [target.width, target.height], 'reversed');
    const lighting = {
      skyLight: scale([0.42, 0.5, 0.62], skyBrightness),
      lampLight: 1.5,
      sunLight: scale([1, 0.9, 0.72], skyBrightness),
      minimumLight: 0.003,
      sunDirection: normalize([0.3, 0.75, 0.55]),
    };
    this.#resources.device.queue.writeBuffer(this.#lighting, 0, LIGHTING.pack(lighting));
    scene.resize(target.width, target.height);
    light.encode(encoder, timer);
    blocks.update(light.bounds);
    const pass = scene.beginPass(encoder, timedPass('scene', timer), [...scale([0.35, 0.55, 0.9], skyBrightness), 1]);
    for (const kind of ['opaque', 'translucent'] as const)
      blocks.draw(pass, this.#view, kind, showLevels ? 'showLevels' : 'shadeBlock', this.#lightingGroup);
    pass.end();
    post.encode(encoder, scene.color!, target, 1, timer);
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

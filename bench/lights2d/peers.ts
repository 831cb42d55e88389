import type { Lights2DState, PassTimer } from 'fulgur';
import { fromHalf } from '../../src/core/half.js';
import { timedPass } from '../../src/gpu/pass-timer.js';
import { bindGroup, bindingLayout, computePipeline, shaderModule } from '../../src/gpu/pipelines.js';
import { readTexture } from '../../src/gpu/read-back.js';
import { Resources } from '../../src/gpu/resources.js';
import { BLEND_ADD, drawPipeline } from '../../src/gpu/target.js';
import { LAMP_2D, SCENE_2D, sceneLayout, uploadTexels } from '../../src/lights2d/kernels.js';
import { SceneGatherer } from '../../src/lights2d/scene.js';
import { LightTextures } from '../../src/lights2d/textures.js';
import shineWgsl from '../../wgsl/lights2d/shine.wgsl?raw';
import peersWgsl from './peers.wgsl?raw';

export interface Peers {
  readonly loopOverAll: (encoder: GPUCommandEncoder, timer?: PassTimer) => void;
  readonly addQuads: (encoder: GPUCommandEncoder, timer?: PassTimer) => void;
  /** What either last drew, three numbers to a pixel. */
  read(): Promise<Float32Array>;
  destroy(): void;
}

/** Both get only the visible lights, already on the device. */
export async function createPeers(device: GPUDevice, state: Lights2DState): Promise<Peers> {
  const resources = new Resources(device, 'peers');
  const textures = new LightTextures();
  const scene = new SceneGatherer(textures).gather(state);
  const [uniforms, lamps] = [
    resources.uniform('scene', SCENE_2D.size),
    resources.storage('lamps', LAMP_2D.size * scene.lamps.length),
  ];
  device.queue.writeBuffer(
    uniforms,
    0,
    SCENE_2D.pack({ ...scene, tiles: [0, 0], tileShift: 0, areaCount: 0, lampCount: scene.lamps.length }),
  );
  device.queue.writeBuffer(lamps, 0, LAMP_2D.packAll(scene.lamps));
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const light = resources.texture('light', { size: [...scene.size], format: 'rgba16float', usage });

  const [module, constants] = [shaderModule(device, 'peers', [shineWgsl, peersWgsl]), { IS_RICH: 0 }];
  const layouts = [
    sceneLayout(device),
    bindingLayout(device, 'compute', [{ storageTexture: { format: 'rgba16float' } }]),
  ];
  const loop = await computePipeline(device, { module, entryPoint: 'loopOverAll', constants }, layouts);
  const quads = await drawPipeline(
    device,
    { colorFormat: 'rgba16float' },
    { module, vertex: 'placeQuad', fragment: 'addQuad', blend: BLEND_ADD },
  );
  const loopGroups = [
    bindGroup(device, layouts[0], [uniforms, lamps, lamps, lamps, uploadTexels(resources, textures.texels)]),
    bindGroup(device, layouts[1], [light.createView()]),
  ];
  const quadGroup = bindGroup(device, quads.getBindGroupLayout(0), [uniforms, lamps]);
  return {
    loopOverAll(encoder, timer) {
      const pass = encoder.beginComputePass(timedPass('loop', timer));
      pass.setPipeline(loop);
      loopGroups.forEach((group, index) => pass.setBindGroup(index, group));
      pass.dispatchWorkgroups(Math.ceil(scene.size[0] / 8), Math.ceil(scene.size[1] / 8));
      pass.end();
    },
    addQuads(encoder, timer) {
      const colorAttachments: GPURenderPassColorAttachment[] = [
        { view: light.createView(), loadOp: 'clear', storeOp: 'store', clearValue: [...scene.ambient, 1] },
      ];
      const pass = encoder.beginRenderPass({ ...timedPass('quads', timer), colorAttachments });
      pass.setPipeline(quads);
      pass.setBindGroup(0, quadGroup);
      pass.draw(6 * scene.lamps.length);
      pass.end();
    },
    read: async () =>
      Float32Array.from(
        new Uint16Array(await readTexture(device, light, { bytesPerTexel: 8 })).filter((_, at) => at % 4 < 3),
        fromHalf,
      ),
    destroy: () => resources.destroy(),
  };
}

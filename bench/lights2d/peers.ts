import type { Lights2DState, PassTimer } from 'fulgur';
import { group as sceneGroup, SCENE_2D } from '../../wgsl/lights2d/scene.wgsl';
import { readStruct } from '../../src/gpu/struct.js';
import shader, { group } from './peers.wgsl';
import { fromHalf } from '../../src/core/half.js';
import { Bindings, only } from '../../src/gpu/bindings.js';
import { timedPass } from '../../src/gpu/pass-timer.js';
import { computePipeline } from '../../src/gpu/pipelines.js';
import { readTexture } from '../../src/gpu/read-back.js';
import { Resources } from '../../src/gpu/resources.js';
import { BLEND_ADD, drawPipeline } from '../../src/gpu/target.js';
import { SceneGatherer } from '../../src/lights2d/scene.js';
import { LightTextures } from '../../src/lights2d/textures.js';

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
  const gatherer = new SceneGatherer(new LightTextures());
  const scene = gatherer.gather(gatherer.momentOf(state), state.view);
  const { size } = scene.frame;
  const [uniforms, lamps] = [
    resources.uniform('scene', SCENE_2D.size),
    resources.storage('lamps', scene.lamps.data.byteLength),
  ];
  const blank = readStruct(SCENE_2D, new DataView(new ArrayBuffer(SCENE_2D.size)), 0);
  device.queue.writeBuffer(
    uniforms,
    0,
    SCENE_2D.pack({ ...blank, ambient: scene.ambient, size, lampCount: scene.lamps.count }),
  );
  device.queue.writeBuffer(lamps, 0, scene.lamps.data);
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const light = resources.texture('light', { size: [...size], format: 'rgba16float', usage });

  const module = device.createShaderModule(shader);
  const lampsOnly = only(sceneGroup, ['scene', 'lamps']);
  const loop = await computePipeline(device, { module, entryPoint: 'loopOverAll' }, [lampsOnly, group]);
  const quads = await drawPipeline(
    device,
    { colorFormat: 'rgba16float' },
    { module, vertex: 'placeQuad', fragment: 'addQuad', groups: [lampsOnly], blend: BLEND_ADD },
  );
  const bound = { scene: uniforms, lamps };
  const loopGroups = [
    new Bindings(device, lampsOnly, 'compute').of(bound),
    new Bindings(device, group, 'compute').of({ light }),
  ];
  const quadGroup = new Bindings(device, lampsOnly, 'draw').of(bound);
  return {
    loopOverAll(encoder, timer) {
      const pass = encoder.beginComputePass(timedPass('loop', timer));
      pass.setPipeline(loop);
      loopGroups.forEach((bindings, index) => pass.setBindGroup(index, bindings));
      pass.dispatchWorkgroups(Math.ceil(size[0] / 8), Math.ceil(size[1] / 8));
      pass.end();
    },
    addQuads(encoder, timer) {
      const colorAttachments: GPURenderPassColorAttachment[] = [
        { view: light.createView(), loadOp: 'clear', storeOp: 'store', clearValue: [...scene.ambient, 1] },
      ];
      const pass = encoder.beginRenderPass({ ...timedPass('quads', timer), colorAttachments });
      pass.setPipeline(quads);
      pass.setBindGroup(0, quadGroup);
      pass.draw(6 * scene.lamps.count);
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

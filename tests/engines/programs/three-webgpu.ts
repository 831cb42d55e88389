import { FloodLight } from 'fulgur';
import { aimSun, applyFloodLight } from 'fulgur/three';
import { MeshLambertNodeMaterial, WebGPURenderer } from 'three/webgpu';
import { bounds, offer, world } from './ground.js';
import { threeRig } from './three-rig.js';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const renderer = await new WebGPURenderer({
  canvas: document.querySelector('canvas')!,
  device,
  antialias: true,
}).init();
const light = await FloodLight.create(device, { world, bounds });
const rig = threeRig({
  renderer,
  aimSun,
  createMatt: (color) => new MeshLambertNodeMaterial({ color }),
  apply: (material, options) => applyFloodLight(material, light, options),
  update(boundsAt) {
    light.moveTo(boundsAt);
    const encoder = device.createCommandEncoder();
    light.encode(encoder);
    device.queue.submit([encoder.finish()]);
  },
});
offer({
  async draw(...values) {
    // three draws a shadow map once in each of its frames.
    await new Promise(requestAnimationFrame);
    return rig.draw(...values);
  },
});

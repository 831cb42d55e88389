// All that Fulgur adds in three's WebGPURenderer.
import { BouncedLight, FloodLight } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { applyDaylight, applyFloodLight, ThreeBolts } from 'fulgur/three';
import { WebGPURenderer } from 'three/webgpu';
import { ThreeScene } from './three-scene.js';
import { bounds } from './valley.js';
import { LAMPS, NO_WEBGPU, type Stage, type View } from './view.js';

/** Light bounces in and around the hut. */
const BOUNCE_BOUNDS = { origin: [-16, -2, -8], size: [16, 10, 16] };

async function onDevice(device: GPUDevice, { canvas, game, antialias }: Stage, isBounced: boolean): Promise<View> {
  const { world, clock, weather } = game;
  const renderer = await new WebGPURenderer({ canvas, device, antialias }).init();
  renderer.onDeviceLost = () => {};
  const three = new ThreeScene(renderer, game);
  const { scene, camera, sun, villager, materials } = three;

  const light = await FloodLight.create(device, { world, bounds });
  const bounce = isBounced ? await BouncedLight.create(device, { world, bounds: BOUNCE_BOUNDS }) : undefined;
  // The light itself stays on the GPU.
  const twin = new CpuFloodLight({ world, bounds });
  const bolts = await ThreeBolts.create(device);
  scene.add(bolts.mesh);
  return {
    setShadows(shadows) {
      applyFloodLight(materials.solid, light, { lamps: LAMPS, shadows, bounce, surface: 'blocks' });
      for (const target of [materials.clear, villager]) applyFloodLight(target, light, { lamps: LAMPS, shadows });
    },
    draw(frame) {
      const daylight = applyDaylight(scene, { clock, weather, sun, flash: frame.flash });
      three.update(frame, daylight);
      bolts.update(renderer, camera, frame.bolts);
      bounce?.set({ sky: daylight.above, sun: daylight.sun });
      const encoder = device.createCommandEncoder();
      for (const part of [light, bounce]) part?.encode(encoder);
      device.queue.submit([encoder.finish()]);
      renderer.render(scene, camera);
      return bounce !== undefined && !bounce.settled;
    },
    lightAt: (cell) => twin.lightAt(cell),
    resize: (width, height) => three.resize(width, height),
  };
}

/** three does not outlive its device, so a lost one starts the view again. */
export async function start(stage: Stage, isBounced = false): Promise<View> {
  let view: View;
  let hasShadows = true;
  let isLost = false;
  const restart = async (): Promise<void> => {
    isLost = true;
    const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
    if (!device) throw new Error(NO_WEBGPU);
    const { width, height } = stage.canvas;
    view = await onDevice(device, stage, isBounced);
    view.resize(width, height);
    view.setShadows(hasShadows);
    isLost = false;
    stage.redraw();
    void device.lost.then(restart);
  };
  await restart();
  return {
    setShadows(shadows) {
      hasShadows = shadows;
      if (!isLost) view.setShadows(shadows);
    },
    draw: (frame) => isLost || view.draw(frame),
    lightAt: (cell) => view.lightAt(cell),
    resize: (width, height) => view.resize(width, height),
  };
}

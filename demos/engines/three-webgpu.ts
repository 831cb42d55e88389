import { BouncedLight, FloodLight, sunlightOf } from 'fulgur';
import { aimSun, applyFloodLight } from 'fulgur/three';
import { WebGPURenderer } from 'three/webgpu';
import { bounds, lamps } from './cave.js';
import type { Game, Stage } from './game.js';
import { skyAt } from './sky.js';
import { createThreeScene, fitToCanvas, type ThreeScene } from './three-scene.js';

const NOON_SKY = [0.15, 0.2, 0.32];

async function onNewDevice(
  { canvas, world, clock }: Stage,
  three: ThreeScene,
  isBounced: boolean,
): Promise<Game & { device: GPUDevice }> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error('This needs WebGPU. The two WebGL engines run without it.');
  const device = await adapter.requestDevice();
  const renderer = await new WebGPURenderer({ canvas, device, antialias: true }).init();
  renderer.shadowMap.enabled = true;
  renderer.onDeviceLost = () => {};
  const { scene, camera, sun, cave, things, pose } = three;
  const light = await FloodLight.create(device, { world, bounds });
  const bounce = isBounced ? await BouncedLight.create(device, { world, bounds }) : undefined;
  applyFloodLight(cave, light, { surface: 'blocks', lamps, bounce });
  applyFloodLight(things, light, { lamps, bounce });
  return {
    device,
    draw(time) {
      pose(time, clock);
      aimSun(sun, { clock });
      const daylight = skyAt(clock).light;
      bounce?.set({ sky: NOON_SKY.map((channel) => channel * daylight), sun: sunlightOf({ clock }) });
      const encoder = device.createCommandEncoder();
      for (const part of [light, bounce]) part?.encode(encoder);
      device.queue.submit([encoder.finish()]);
      renderer.render(scene, camera);
    },
    moveBounds: (origin) => [light, bounce].forEach((part) => part?.moveTo(origin)),
    resize: fitToCanvas(renderer, camera),
  };
}

/** three does not outlive its device, so a lost one starts the game again. The page sets the bounds in each frame. */
export async function start(stage: Stage, isBounced = false): Promise<Game> {
  let game: Game | undefined;
  const restart = async (): Promise<void> => {
    game = undefined;
    const started = await onNewDevice(stage, createThreeScene(stage.world), isBounced);
    started.resize(stage.canvas.width, stage.canvas.height);
    game = started;
    void started.device.lost.then(restart);
  };
  await restart();
  return {
    draw: (time) => game?.draw(time),
    moveBounds: (origin) => game?.moveBounds(origin),
    resize: (width, height) => game?.resize(width, height),
  };
}

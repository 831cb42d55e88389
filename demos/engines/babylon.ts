// All that Fulgur adds in Babylon.js, on WebGL or on WebGPU.
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { applyDaylight, BabylonBolts, BabylonFlood } from 'fulgur/babylon';
import { BabylonScene } from './babylon-scene.js';
import { bounds } from './valley.js';
import { LAMPS, NO_WEBGPU, type Stage, type View } from './view.js';

async function createEngine(canvas: HTMLCanvasElement, onWebGpu: boolean): Promise<AbstractEngine> {
  const options = { antialias: false, useExactSrgbConversions: true };
  if (!onWebGpu) return new Engine(canvas, false, options);
  if (!(await WebGPUEngine.IsSupportedAsync)) throw new Error(NO_WEBGPU);
  const engine = new WebGPUEngine(canvas, options);
  await engine.initAsync();
  return engine;
}

export async function start({ canvas, game, antialias, redraw }: Stage, onWebGpu: boolean): Promise<View> {
  const { world, clock, weather } = game;
  const engine = await createEngine(canvas, onWebGpu);
  const babylon = new BabylonScene(engine, game, antialias);
  const { scene, sun, villager, materials } = babylon;
  let isLost = false;
  engine.onContextLostObservable.add(() => (isLost = true));
  engine.onContextRestoredObservable.add(() => {
    isLost = false;
    redraw();
  });

  const flood = await BabylonFlood.create(engine, { world, bounds });
  const bolts = new BabylonBolts(scene);
  return {
    setShadows(shadows) {
      flood.apply(materials.solid, { lamps: LAMPS, shadows, surface: 'blocks' });
      for (const target of [materials.clear, villager]) flood.apply(target, { lamps: LAMPS, shadows });
    },
    draw(frame) {
      if (isLost) return true;
      babylon.update(frame, applyDaylight(scene, { clock, weather, sun, flash: frame.flash }));
      bolts.update(frame.bolts);
      engine.beginFrame();
      const isReady = scene.isReady();
      scene.render();
      engine.endFrame();
      return !isReady;
    },
    lightAt: (cell) => flood.lightAt(cell),
    resize: (width, height) => engine.setSize(width, height),
  };
}

// All that Fulgur adds in three's WebGLRenderer.
import { applyDaylight, applyFloodLight, ThreeBolts } from 'fulgur/three-webgl';
import { GlFloodLight } from 'fulgur/webgl';
import { HalfFloatType, WebGLRenderer } from 'three';
import { ThreeScene } from './three-scene.js';
import { bounds } from './valley.js';
import { LAMPS, type Stage, type View } from './view.js';

export function start({ canvas, game, antialias, redraw }: Stage): View {
  const { world, clock, weather } = game;
  // With this buffer, fog and glass are mixed in linear light, as in the other engines.
  const renderer = new WebGLRenderer({ canvas, antialias, outputBufferType: HalfFloatType });
  const three = new ThreeScene(renderer, game);
  const { scene, camera, sun, villager, materials } = three;
  canvas.addEventListener('webglcontextrestored', redraw);

  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const light = new GlFloodLight(renderer.getContext(), { world, bounds, worker });
  const bolts = new ThreeBolts();
  scene.add(bolts.mesh);
  return {
    setShadows(shadows) {
      applyFloodLight(materials.solid, light, { lamps: LAMPS, shadows, surface: 'blocks' });
      for (const target of [materials.clear, villager]) applyFloodLight(target, light, { lamps: LAMPS, shadows });
    },
    draw(frame) {
      three.update(frame, applyDaylight(scene, { clock, weather, sun, flash: frame.flash }));
      bolts.update(frame.bolts);
      light.update();
      renderer.render(scene, camera);
      return light.isPending;
    },
    lightAt: (cell) => light.lightAt(cell),
    resize: (width, height) => three.resize(width, height),
  };
}

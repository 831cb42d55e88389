import { aimSun, applyFloodLight } from 'fulgur/three-webgl';
import { GlFloodLight } from 'fulgur/webgl';
import { WebGLRenderer } from 'three';
import { bounds, lamps } from './cave.js';
import type { StartGame } from './game.js';
import { createThreeScene, fitToCanvas } from './three-scene.js';

export const start: StartGame = async ({ canvas, world, clock, worker }) => {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const { scene, camera, sun, cave, things, pose } = createThreeScene(world);
  const light = new GlFloodLight(renderer.getContext(), { world, bounds, worker });
  applyFloodLight(cave, light, { surface: 'blocks', lamps });
  applyFloodLight(things, light, { lamps });
  return {
    draw(time) {
      pose(time, clock);
      aimSun(sun, { clock });
      light.update();
      renderer.render(scene, camera);
    },
    moveBounds: (origin) => light.moveTo(origin),
    resize: fitToCanvas(renderer, camera),
  };
};

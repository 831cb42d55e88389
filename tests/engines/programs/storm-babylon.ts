// As in noa: an ambient colour, no hemispheric light, and frozen materials that have been drawn before the first day.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene, ScenePerformancePriority } from '@babylonjs/core/scene.js';
import { applyDaylight, BabylonBolts, BabylonFlood } from 'fulgur/babylon';
import { ALBEDO, BOXES, CAMERA, FOG, OPEN_AIR, type Stage } from './storm-stage.js';

async function startWebGpu(canvas: HTMLCanvasElement): Promise<AbstractEngine> {
  const { WebGPUEngine } = await import('@babylonjs/core/Engines/webgpuEngine.js');
  const engine = new WebGPUEngine(canvas, { antialias: false });
  await engine.initAsync();
  return engine;
}

export async function createStage(canvas: HTMLCanvasElement, name: string): Promise<Stage> {
  const engine = name === 'babylon-webgpu' ? await startWebGpu(canvas) : new Engine(canvas, false);
  const scene = Object.assign(new Scene(engine), {
    useRightHandedSystem: true,
    fogMode: Scene.FOGMODE_LINEAR,
    fogStart: FOG.start,
    fogEnd: FOG.end,
  });
  // noa's setting, under which the newer engines freeze a thawed material again before it is bound.
  if (!Engine.Version.startsWith('6.0.')) scene.performancePriority = ScenePerformancePriority.Intermediate;
  scene.autoClear = true;
  scene.ambientColor.set(0.5, 0.5, 0.5);
  const camera = new TargetCamera('camera', new Vector3(0, CAMERA.height, 0), scene);
  Object.assign(camera, { fov: (CAMERA.degrees * Math.PI) / 180, minZ: CAMERA.near, maxZ: CAMERA.far });
  camera.setTarget(new Vector3(0, CAMERA.height, -1));
  const sun = new DirectionalLight('sun', Vector3.Down(), scene);
  const bolts = new BabylonBolts(scene);
  const material = new StandardMaterial('grey', scene);
  const grey = ALBEDO ** (1 / 2.2);
  material.diffuseColor.set(grey, grey, grey);
  material.ambientColor.set(1, 1, 1);
  material.specularColor.set(0, 0, 0);
  for (const { centre, size } of BOXES) {
    const box = CreateBox('box', { width: size[0], height: size[1], depth: size[2] }, scene);
    box.material = material;
    box.position.fromArray(centre);
  }
  const render = (): void => {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
  (await BabylonFlood.create(engine, OPEN_AIR)).apply(scene);
  await scene.whenReadyAsync();
  material.freeze();
  render();
  return {
    async set(day, list) {
      applyDaylight(scene, { ...day, sun });
      bolts.update(list);
      if (!scene.isReady()) await scene.whenReadyAsync();
    },
    render,
  };
}

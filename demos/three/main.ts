import { Clock, FloodLight, Lightning, stormStrikes, Weather } from 'fulgur';
import { applyFloodLight, ThreeBolts, ThreeSky } from 'fulgur/three';
import { fog, rangeFogFactor } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { PEAK_SECONDS } from '../shell/called-strikes.js';
import { CameraRig } from '../shell/camera-rig.js';
import { addCameraControls, addTimeControl, addWeatherControl } from '../shell/controls.js';
import { addFlashControl } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';
import { blockGeometry, bounds, caveWorld } from './cave.js';
import { Downfall } from './downfall.js';

const shell = new Shell('three.js', {
  mouse: 'Ordinary three.js meshes, lit by the flood. Drag to turn, wheel to zoom, W A S D Q E to fly.',
  touch: 'Ordinary three.js meshes, lit by the flood. Drag to turn, pinch to zoom.',
});
const world = caveWorld();
const clock = new Clock({ time: '19:20' });
const weather = new Weather({ kind: 'storm', seed: 3 });
const rig = new CameraRig(shell, {
  world,
  bounds,
  camera: { position: [6, 6, 22], target: [2, 9.5, 0] },
  isLandscape: true,
  maxDistance: 60,
});
const settings = { frozen: false, travel: 0.12, holdsBolt: false };
/** Behind the hill, which hides its lower part. */
const HELD_STRIKE = { from: [-6, 70, -50], to: [6, 1, -40], seed: 5 };

addWeatherControl(shell.gui, weather, settings);
addTimeControl(shell.gui, clock);
shell.gui.add(settings, 'travel', 0, 1, 0.001).name('Travel').decimals(3).listen();
shell.gui.add(settings, 'frozen').name('Freeze');
shell.gui.add(settings, 'holdsBolt').name('Hold a bolt');
const safety = addFlashControl(shell);
addCameraControls(shell, rig);

shell.run(async ({ device, isSoftware }) => {
  const renderer = await new THREE.WebGPURenderer({ canvas: shell.canvas, device, antialias: true }).init();
  renderer.toneMapping = THREE.AgXToneMapping;
  // The shell starts again on a new device.
  renderer.onDeviceLost = () => {};
  const light = await FloodLight.create(device, { world, bounds });
  const sky = await ThreeSky.create(device, { fineClouds: !isSoftware });
  const bolts = await ThreeBolts.create(device);
  const [lightning, downfall] = [new Lightning(), new Downfall(world)];

  const lit = (options: THREE.MeshLambertNodeMaterialParameters, surface?: 'blocks'): THREE.Material =>
    applyFloodLight(new THREE.MeshLambertNodeMaterial(options), light, { sky: sky.light, lamps: 1.2, surface });
  const shapes = [
    new THREE.TorusKnotGeometry(0.9, 0.3),
    new THREE.SphereGeometry(1.2),
    new THREE.CapsuleGeometry(0.7, 1.4, 8, 16),
  ];
  const material = applyFloodLight(new THREE.MeshStandardNodeMaterial({ color: '#d0d0d0' }), light, { sky: sky.light });
  const travellers = shapes.map((shape) => new THREE.Mesh(shape, material));
  const scene = new THREE.Scene().add(
    new THREE.Mesh(blockGeometry(world, false), lit({ vertexColors: true }, 'blocks')),
    new THREE.Mesh(blockGeometry(world, true), new THREE.MeshBasicNodeMaterial({ vertexColors: true })),
    new THREE.Mesh(new THREE.CircleGeometry(400).rotateX(-Math.PI / 2).translate(0, 1.9, 0), lit({ color: '#5a8737' })),
    ...travellers,
    downfall.group,
    bolts.mesh,
  );
  scene.backgroundNode = sky.background;
  scene.fogNode = fog(sky.background, rangeFogFactor(45, 140));
  const camera = new THREE.PerspectiveCamera(55, 1, 0.2, 1000);

  return {
    frame({ target: { width, height }, elapsed }) {
      const passed = settings.frozen ? 0 : elapsed;
      const isFlying = rig.update(elapsed);
      weather.advance(passed);
      settings.travel = (settings.travel + passed / 24) % 1;
      travellers.forEach((mesh, index) => {
        const turn = 2 * Math.PI * (settings.travel + index / travellers.length);
        mesh.position.set(2.6 * Math.sin(turn), 4, 10 * Math.cos(turn) - 1);
        mesh.rotation.set(2 * turn, 3 * turn, 0);
      });
      const { position, target } = rig.camera;
      if (renderer.getSize(new THREE.Vector2()).distanceTo(new THREE.Vector2(width, height)) > 0)
        renderer.setSize(width, height, false);
      camera.position.fromArray(position);
      camera.lookAt(target[0], target[1], target[2]);
      camera.aspect = width / height;
      camera.updateProjectionMatrix();
      // three has no light meter, so the exposure follows the sun.
      renderer.toneMappingExposure = THREE.MathUtils.lerp(
        2.4,
        1,
        THREE.MathUtils.smoothstep(clock.heavens.sun[1], 0, 0.3),
      );

      const strikes = settings.holdsBolt
        ? [{ ...HELD_STRIKE, time: weather.time - PEAK_SECONDS }]
        : stormStrikes(weather, { centre: [-10, -60], radius: 45, heightAt: () => 2, cloudHeight: 70 });
      const frame = lightning.update({
        strikes,
        time: weather.time,
        elapsed,
        flashes: safety.flashes,
        width: height / 300,
      });
      const encoder = device.createCommandEncoder();
      light.encode(encoder);
      device.queue.submit([encoder.finish()]);
      sky.update(renderer, camera, { clock, weather, flash: frame.flash, elapsed, cloudSteps: isSoftware ? 14 : 32 });
      bolts.update(renderer, camera, frame.bolts);
      downfall.update(weather, position);
      renderer.render(scene, camera);
      return isFlying || !settings.frozen;
    },
    destroy() {
      for (const part of [light, sky, bolts]) part.destroy();
      void renderer.dispose();
    },
  };
});

import { applyDaylight, ThreeBolts } from 'fulgur/three-webgl';
import * as THREE from 'three';
import { ALBEDO, BOXES, CAMERA, FOG, type Stage } from './storm-stage.js';

export function createStage(canvas: HTMLCanvasElement): Stage {
  const renderer = new THREE.WebGLRenderer({ canvas });
  const camera = new THREE.PerspectiveCamera(CAMERA.degrees, canvas.width / canvas.height, CAMERA.near, CAMERA.far);
  camera.position.y = CAMERA.height;
  const sun = new THREE.DirectionalLight();
  const bolts = new ThreeBolts();
  const scene = new THREE.Scene().add(sun, bolts.mesh);
  scene.fog = new THREE.Fog(0xff00ff, FOG.start, FOG.end);
  const material = new THREE.MeshLambertMaterial({ color: new THREE.Color().setScalar(ALBEDO) });
  for (const { centre, size } of BOXES) {
    const box = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
    box.position.fromArray(centre);
    scene.add(box);
  }
  return {
    set(day, list) {
      applyDaylight(scene, { ...day, sun });
      bolts.update(list);
    },
    render: () => renderer.render(scene, camera),
  };
}

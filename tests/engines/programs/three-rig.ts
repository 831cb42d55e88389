import type { Vec3 } from 'fulgur';
import * as THREE from 'three';
import { ALBEDO, AWNING, bounds, clockAt, origin, trianglesOfWorld, type Rig, type Shot } from './ground.js';

export interface ThreeRoute {
  readonly renderer: { shadowMap: { enabled: boolean }; render(scene: THREE.Scene, camera: THREE.Camera): unknown };
  readonly createMatt: (color: THREE.Color) => THREE.Material;
  readonly apply: (material: THREE.Material, options: object) => unknown;
  readonly aimSun: (light: THREE.DirectionalLight, state: object) => void;
  readonly update: (boundsAt: Vec3) => void;
}

export function threeRig({ renderer, createMatt, apply, aimSun, update }: ThreeRoute): Rig {
  const { positions, normals } = trianglesOfWorld();
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(normals, 3));
  const land: THREE.Mesh = Object.assign(new THREE.Mesh(geometry), { receiveShadow: true });
  const awning = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(...AWNING.size)), { castShadow: true });
  awning.position.fromArray(AWNING.middle);
  const [sun, torch, spot] = [new THREE.DirectionalLight(), new THREE.PointLight(), new THREE.SpotLight()];
  Object.assign(sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
  sun.shadow.mapSize.set(128, 128);
  torch.decay = spot.decay = 0;
  const ambient = new THREE.AmbientLight();
  const scene = new THREE.Scene().add(land, awning, sun, torch, spot, spot.target, ambient);
  scene.background = new THREE.Color('#808080');
  const camera = new THREE.PerspectiveCamera(20, 1, 0.1, 200);
  renderer.shadowMap.enabled = true;

  const materials = new Map<string, THREE.Material>();
  const materialOf = ({ material: kind = 'plain', shadows, blockSize }: Shot): THREE.Material => {
    const key = [kind, shadows, blockSize].join();
    if (materials.has(key)) return materials.get(key)!;
    const color = new THREE.Color().setScalar(ALBEDO);
    const material =
      kind === 'physical'
        ? new THREE.MeshStandardMaterial({ color })
        : kind === 'unlit'
          ? new THREE.MeshBasicMaterial({ color })
          : createMatt(color);
    apply(material, { surface: kind === 'physical' ? 'any' : 'blocks', shadows, blockSize, origin });
    return materials.set(key, kind === 'clone' ? material.clone() : material).get(key)!;
  };

  return {
    draw(shot, { eye, degrees }, toScene) {
      land.material = materialOf(shot);
      land.position.fromArray(toScene([0, 0, 0]));
      land.scale.setScalar(shot.blockSize ?? 1);
      camera.position.fromArray(toScene(eye));
      spot.target.position.fromArray(toScene(shot.at));
      camera.lookAt(spot.target.position);
      Object.assign(camera, { fov: degrees }).updateProjectionMatrix();
      awning.visible = sun.castShadow = Boolean(shot.hasShadowMap);
      sun.color.setScalar(1);
      sun.position.fromArray(Array.isArray(shot.sun) ? shot.sun : [0, 1, 0]).multiplyScalar(30);
      sun.intensity = shot.sun === undefined ? 0 : Math.PI;
      if (typeof shot.sun === 'number') aimSun(sun, { clock: clockAt(shot.sun) });
      ambient.intensity = Math.PI * (shot.ambient ?? 0);
      for (const [light, cell] of [
        [torch, shot.torch],
        [spot, shot.spot],
      ] as const) {
        light.position.fromArray(toScene(cell ?? [0, 9, 0]));
        light.intensity = cell ? Math.PI : 0;
      }
      update(shot.boundsAt ?? bounds.origin);
      renderer.render(scene, camera);
    },
  };
}

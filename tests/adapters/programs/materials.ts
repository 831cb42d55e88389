// Each kind of material in one cell of a 3×3 grid, in a sealed room with a red lamp, under three's white lights.
import { FloodLight, VoxelWorld } from 'fulgur';
import * as onWebGpu from 'fulgur/three';
import * as onWebGl from 'fulgur/three-webgl';
import { GlFloodLight } from 'fulgur/webgl';
import * as THREE from 'three';
import { vec3 } from 'three/tsl';
import { MeshLambertNodeMaterial, WebGPURenderer } from 'three/webgpu';

const isWebGl = location.search === '?webgl';
const canvas = document.querySelector('canvas')!;
const world = new VoxelWorld({
  palette: [{ name: 'air' }, { name: 'rock' }, { name: 'lamp', opacity: 0, emission: [15, 0, 0] }],
});
const bounds = { origin: [-6, -6, -6], size: [12, 12, 12] };
world.fill(bounds, 1);
world.fill({ origin: [-5, -5, -5], size: [10, 10, 10] }, 0);
world.setBlock([0, 0, 2], 2);

function withOwnBlue(): THREE.Material {
  if (!isWebGl) return Object.assign(new MeshLambertNodeMaterial(), { emissiveNode: vec3(0, 0, 1) });
  const material = new THREE.MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <emissivemap_fragment>',
      'totalEmissiveRadiance.b = 1.0;',
    );
  };
  return material;
}

const box = new THREE.BoxGeometry(1.5, 1.5, 1.5);
// Only its instance's matrix brings it into the room.
const instanced = new THREE.InstancedMesh(box.clone().translate(0, 100, 0), new THREE.MeshStandardMaterial(), 1);
instanced.setMatrixAt(0, new THREE.Matrix4().makeTranslation(0, -100, 0));
const kinds = [
  THREE.MeshPhysicalMaterial,
  THREE.MeshLambertMaterial,
  THREE.MeshPhongMaterial,
  THREE.MeshToonMaterial,
  THREE.MeshBasicMaterial,
];
const objects = [
  ...kinds.map((Kind) => new THREE.Mesh(box, new Kind())),
  new THREE.Sprite(new THREE.SpriteMaterial()),
  instanced,
  new THREE.Mesh(box, withOwnBlue()),
  new THREE.Mesh(box, new THREE.MeshLambertMaterial()),
];
objects.forEach((object, at) => object.position.set(2 * (at % 3) - 2, 2 - 2 * Math.floor(at / 3), 0));
const scene = new THREE.Scene().add(...objects, new THREE.AmbientLight(), new THREE.DirectionalLight().translateZ(3));
const camera = new THREE.OrthographicCamera(-3, 3, 3, -3).translateZ(4);

async function start(): Promise<{ apply: (target: THREE.Object3D) => unknown; draw: () => void }> {
  if (isWebGl) {
    const renderer = new THREE.WebGLRenderer({ canvas });
    const light = new GlFloodLight(renderer.getContext(), { world, bounds });
    light.update();
    return { apply: (target) => onWebGl.applyFloodLight(target, light), draw: () => renderer.render(scene, camera) };
  }
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  const renderer = await new WebGPURenderer({ canvas, device }).init();
  const [light, encoder] = [await FloodLight.create(device, { world, bounds }), device.createCommandEncoder()];
  light.encode(encoder);
  device.queue.submit([encoder.finish()]);
  return { apply: (target) => onWebGpu.applyFloodLight(target, light), draw: () => renderer.render(scene, camera) };
}

const { apply, draw } = await start();
// Drawn once before, and applied twice: neither may matter.
draw();
apply(scene);
apply(scene);
draw();
onWebGl.removeFloodLight(objects[8]);
try {
  apply(Object.assign(new THREE.Points(), { name: 'sparks' }));
} catch (error) {
  document.body.dataset.refusal = String(error);
}
requestAnimationFrame(function frame() {
  draw();
  requestAnimationFrame(frame);
});

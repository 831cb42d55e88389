import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { Scene } from '@babylonjs/core/scene.js';
import { aimSun, BabylonFlood } from 'fulgur/babylon';
import { ALBEDO, AWNING, bounds, clockAt, offer, origin, trianglesOfWorld, world, type Shot } from './ground.js';

const canvas = document.querySelector('canvas')!;

async function createEngine(): Promise<AbstractEngine> {
  if (location.search !== '?webgpu') {
    const engine = new Engine(canvas, true);
    // As Babylon does by itself on some phones.
    engine.disableUniformBuffers = location.search === '?phone';
    return engine;
  }
  const { WebGPUEngine } = await import('@babylonjs/core/Engines/webgpuEngine.js');
  const engine = new WebGPUEngine(canvas, { antialias: true });
  await engine.initAsync();
  return engine;
}

const engine = await createEngine();
const scene = Object.assign(new Scene(engine), { useRightHandedSystem: true, clearColor: new Color4(0.5, 0.5, 0.5) });
const camera = Object.assign(new TargetCamera('camera', Vector3.Zero(), scene), { minZ: 0.1, maxZ: 200 });
const land = new Mesh('land', scene);
const { positions, normals } = trianglesOfWorld();
const indices = Array.from({ length: positions.length / 3 }, (_, at) => at);
Object.assign(new VertexData(), { positions, normals, indices }).applyToMesh(land);
const awning = CreateBox('awning', { width: AWNING.size[0], height: AWNING.size[1], depth: AWNING.size[2] }, scene);
Object.assign(awning, { position: Vector3.FromArray(AWNING.middle), material: new StandardMaterial('cloth', scene) });
const ambient = Object.assign(new HemisphericLight('sky', Vector3.Up(), scene), { groundColor: Color3.White() });
const sun = Object.assign(new DirectionalLight('sun', Vector3.Down(), scene), { shadowMinZ: 1, shadowMaxZ: 80 });
const torch = new PointLight('torch', Vector3.Zero(), scene);
const spot = new SpotLight('spot', Vector3.Zero(), Vector3.Down(), 2, 0, scene);
new ShadowGenerator(128, sun).addShadowCaster(awning);
const flood = await BabylonFlood.create(engine, { world, bounds });

async function drawWhenReady(): Promise<void> {
  for (let isReady = false; !isReady;) {
    await new Promise((resolve) => setTimeout(resolve));
    isReady = scene.isReady();
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }
}

function createMaterial(kind: Shot['material']): Material {
  const grey = new Color3(ALBEDO, ALBEDO, ALBEDO);
  const material =
    kind === 'physical'
      ? Object.assign(new PBRMaterial(kind, scene), {
          albedoColor: grey,
          metallic: 0,
          roughness: 1,
          usePhysicalLightFalloff: false,
        })
      : Object.assign(new StandardMaterial('matt', scene), {
          diffuseColor: grey.toGammaSpace(),
          specularColor: Color3.Black(),
        });
  return Object.assign(material, { sideOrientation: 1 });
}

// The first is drawn before it is lit, as in a game that is already running.
let unused: Material | undefined = createMaterial('plain');
land.material = unused;
await drawWhenReady();

const materials = new Map<string, Material>();
function materialOf({ material: kind = 'plain', shadows, blockSize }: Shot): Material {
  const key = [kind, shadows, blockSize].join();
  if (materials.has(key)) return materials.get(key)!;
  const material = unused ?? createMaterial(kind);
  unused = undefined;
  flood.apply(material, { surface: kind === 'physical' ? 'any' : 'blocks', shadows, blockSize, origin });
  return materials.set(key, kind === 'clone' ? material.clone('clone')! : material).get(key)!;
}

offer({
  lightAt: (cell) => flood.lightAt(cell),
  async draw(shot, { eye, degrees }, toScene) {
    const place = (cell: readonly number[]): Vector3 => Vector3.FromArray(toScene(cell));
    const isPhysical = shot.material === 'physical';
    Object.assign(land, { material: materialOf(shot), position: place([0, 0, 0]) });
    land.scaling.setAll(shot.blockSize ?? 1);
    Object.assign(camera, { position: place(eye), fov: (degrees * Math.PI) / 180 }).setTarget(place(shot.at));
    awning.isVisible = land.receiveShadows = Boolean(shot.hasShadowMap);
    // Beside a standard material, a PBR one takes π times less of a light.
    const full = isPhysical ? Math.PI : 1;
    sun.intensity = shot.sun === undefined ? 0 : full;
    aimSun(sun, { clock: clockAt(typeof shot.sun === 'number' ? shot.sun : 12) });
    if (typeof shot.sun === 'object')
      Object.assign(sun, { direction: Vector3.FromArray(shot.sun).normalize().negate(), diffuse: Color3.White() });
    sun.position = sun.direction.scale(-30);
    ambient.intensity = (shot.ambient ?? 0) ** (isPhysical ? 1 : 1 / 2.2);
    for (const [light, cell] of [
      [torch, shot.torch],
      [spot, shot.spot],
    ] as const)
      Object.assign(light, { position: place(cell ?? [0, 9, 0]), intensity: cell ? full : 0 });
    spot.direction = place(shot.at).subtract(spot.position).normalize();
    flood.moveTo(shot.boundsAt ?? bounds.origin);
    await drawWhenReady();
  },
});

import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { Scene } from '@babylonjs/core/scene.js';
import { aimSun, BabylonFlood } from 'fulgur/babylon';
import type { Triangles } from '../shell/triangles.js';
import { bounds, CAMERA, caveTriangles, lamps, ROOMS } from './cave.js';
import { BONE_HEIGHTS, characterTriangles, leansAt } from './character.js';
import type { Game, Stage } from './game.js';
import { skyAt } from './sky.js';

function meshOf(name: string, material: Material, { positions, normals, colors }: Triangles, skin = {}): Mesh {
  const mesh = Object.assign(new Mesh(name, material.getScene()), {
    material,
    receiveShadows: true,
    sideOrientation: 1,
  });
  const indices = Array.from({ length: positions.length / 3 }, (_, at) => at);
  Object.assign(new VertexData(), { positions, normals, colors, indices }, skin).applyToMesh(mesh);
  return mesh;
}

function createSkeleton(scene: Scene): Skeleton {
  const skeleton = new Skeleton('figure', 'figure', scene);
  BONE_HEIGHTS.forEach(
    (height, at) => new Bone(`bone ${at}`, skeleton, skeleton.bones[at - 1], Matrix.Translation(0, height, 0)),
  );
  return skeleton;
}

async function createEngine(canvas: HTMLCanvasElement, onWebGpu: boolean): Promise<AbstractEngine> {
  if (!onWebGpu) return new Engine(canvas, true);
  if (!(await WebGPUEngine.IsSupportedAsync))
    throw new Error('This needs WebGPU. The two WebGL engines run without it.');
  const engine = new WebGPUEngine(canvas, { antialias: true });
  await engine.initAsync();
  return engine;
}

export async function start({ canvas, world, clock, worker }: Stage, onWebGpu: boolean): Promise<Game> {
  const engine = await createEngine(canvas, onWebGpu);
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: true });
  const camera = Object.assign(new TargetCamera('camera', Vector3.FromArray(CAMERA.position), scene), {
    fov: (CAMERA.fieldOfView * Math.PI) / 180,
  });
  camera.setTarget(Vector3.FromArray(CAMERA.target));
  const skyLight = Object.assign(new HemisphericLight('sky', Vector3.Up(), scene), {
    diffuse: new Color3(0.05, 0.065, 0.1),
    groundColor: new Color3(0.016, 0.014, 0.01),
    specular: Color3.Black(),
  });
  const sun = Object.assign(new DirectionalLight('sun', Vector3.Down(), scene), {
    position: new Vector3(0, 40, 0),
    shadowMinZ: 1,
    shadowMaxZ: 80,
  });
  const shadows = Object.assign(new ShadowGenerator(1024, sun), {
    usePercentageCloserFiltering: true,
    normalBias: 0.05,
    bias: 0.002,
  });

  // Beside a standard material, a PBR one takes π times less of a light.
  const matt = (name: string): PBRMaterial =>
    Object.assign(new PBRMaterial(name, scene), { metallic: 0, roughness: 0.9, directIntensity: Math.PI });
  const cave = meshOf('cave', matt('rock'), caveTriangles(world));
  const [figure, skin, skeleton] = [characterTriangles(), matt('skin'), createSkeleton(scene)];
  const wood = Object.assign(new StandardMaterial('wood', scene), {
    diffuseColor: Color3.FromHexString('#b98a55'),
    specularColor: Color3.Black(),
  });
  for (const [x] of ROOMS) {
    const character = meshOf('character', skin, figure, {
      matricesIndices: figure.joints,
      matricesWeights: figure.weights,
    });
    Object.assign(character, { skeleton, position: new Vector3(x, 0, 0) });
    Object.assign(CreateBox('crate', {}, scene), {
      material: wood,
      receiveShadows: true,
      position: new Vector3(x - 2.5, 0.5, 2),
      rotation: new Vector3(0, 0.5, 0),
    });
  }
  for (const mesh of scene.meshes) shadows.addShadowCaster(mesh);

  const flood = await BabylonFlood.create(engine, { world, bounds, worker });
  flood.apply(scene, { lamps });
  flood.apply(cave, { surface: 'blocks', lamps });
  let time = 0;
  engine.runRenderLoop(() => {
    leansAt(time).forEach((lean, bone) => skeleton.bones[bone].setRotation(new Vector3(0, 0, lean)));
    const { color, light } = skyAt(clock);
    scene.clearColor = Color4.FromArray([...color, 1]);
    skyLight.intensity = light;
    aimSun(sun, { clock });
    scene.render();
  });
  return {
    draw: (now) => void (time = now),
    moveBounds: (origin) => flood.moveTo(origin),
    resize: (width, height) => engine.setSize(width, height),
  };
}

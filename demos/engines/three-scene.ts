// The game as it would be without Fulgur, from ordinary three.js materials.
import * as THREE from 'three';
import type { Clock, VoxelWorld } from 'fulgur';
import type { Triangles } from '../shell/triangles.js';
import { CAMERA, caveTriangles, ROOMS } from './cave.js';
import { BONE_HEIGHTS, characterTriangles, leansAt } from './character.js';
import type { Game } from './game.js';
import { skyAt } from './sky.js';

export interface ThreeScene {
  readonly scene: THREE.Scene;
  readonly camera: THREE.PerspectiveCamera;
  readonly sun: THREE.DirectionalLight;
  readonly cave: THREE.Object3D;
  readonly things: THREE.Object3D;
  readonly pose: (time: number, clock: Clock) => void;
}

const geometryOf = ({ positions, normals, colors }: Triangles): THREE.BufferGeometry =>
  new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(normals, 3))
    .setAttribute('color', new THREE.Float32BufferAttribute(colors, 4));

function createCharacter(material: THREE.Material): THREE.SkinnedMesh {
  const triangles = characterTriangles();
  const geometry = geometryOf(triangles)
    .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(triangles.joints, 4))
    .setAttribute('skinWeight', new THREE.Float32BufferAttribute(triangles.weights, 4));
  const mesh = new THREE.SkinnedMesh(geometry, material);
  const bones = BONE_HEIGHTS.map((height) => new THREE.Bone().translateY(height));
  bones.forEach((bone, at) => (bones[at - 1] ?? mesh).add(bone));
  mesh.bind(new THREE.Skeleton(bones));
  return mesh;
}

/** Instanced, with one in each room. */
function createCrates(): THREE.InstancedMesh {
  const crates = new THREE.InstancedMesh(
    new THREE.BoxGeometry(),
    new THREE.MeshPhongMaterial({ color: '#b98a55' }),
    ROOMS.length,
  );
  ROOMS.forEach(([x], at) =>
    crates.setMatrixAt(at, new THREE.Matrix4().makeRotationY(0.5).setPosition(x - 2.5, 0.5, 2)),
  );
  return crates;
}

export function createThreeScene(world: VoxelWorld): ThreeScene {
  const cave = new THREE.Mesh(geometryOf(caveTriangles(world)), new THREE.MeshLambertMaterial({ vertexColors: true }));
  const skin = new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.7 });
  const characters = ROOMS.map(([x]) => createCharacter(skin).translateX(x));
  const things = new THREE.Group().add(...characters, createCrates());
  for (const mesh of [cave, ...things.children]) mesh.castShadow = mesh.receiveShadow = true;
  const sun = Object.assign(new THREE.DirectionalLight().translateY(40), { castShadow: true });
  Object.assign(sun.shadow.camera, { left: -18, right: 18, top: 18, bottom: -18, far: 80 });
  Object.assign(sun.shadow, { normalBias: 0.06, mapSize: new THREE.Vector2(1024, 1024) });
  const [skyLight, background] = [new THREE.HemisphereLight('#b8d0ff', '#706858'), new THREE.Color()];
  const scene = new THREE.Scene().add(cave, things, sun, skyLight);
  scene.background = background;
  const camera = new THREE.PerspectiveCamera(CAMERA.fieldOfView);
  camera.position.fromArray(CAMERA.position);
  camera.lookAt(new THREE.Vector3().fromArray(CAMERA.target));
  const pose = (time: number, clock: Clock): void => {
    const { color, light } = skyAt(clock);
    background.setRGB(color[0], color[1], color[2], THREE.SRGBColorSpace);
    skyLight.intensity = light;
    for (const { skeleton } of characters)
      leansAt(time).forEach((lean, bone) => (skeleton.bones[bone].rotation.z = lean));
  };
  return { scene, camera, sun, cave, things, pose };
}

export function fitToCanvas(
  renderer: { setSize(width: number, height: number, styles: boolean): void },
  camera: THREE.PerspectiveCamera,
): Game['resize'] {
  return (width, height) => {
    renderer.setSize(width, height, false);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
  };
}

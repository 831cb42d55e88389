// A game's moments in three's WebGPURenderer, as a careful user would draw them: culled chunks, instanced models, matt
// materials, one shadow map around the eye, and point lights without shadows.
import type { Scene } from 'fulgur/terrain';
import { ClusteredLighting } from 'three/addons/lighting/ClusteredLighting.js';
import { SkyMesh } from 'three/addons/objects/SkyMesh.js';
import { WaterMesh } from 'three/addons/objects/WaterMesh.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import * as THREE from 'three/webgpu';
import { hash } from '../../src/core/hash.js';
import { QUAD_GROUPS } from '../../src/world/quads.js';
import { ballMesh } from '../ball.js';
import { MODELS, type Moment } from './scripts.js';
import { geometryOf, landOf, meshesOf } from './three-blocks.js';

/** In blocks, from the middle of the shadow map. */
const SHADOW_REACH = 100;
const RIPPLES_SIDE = 256;

export interface ThreeOptions {
  readonly size: readonly number[];
  readonly isMultisampled: boolean;
  readonly shadowMapSide: number;
  readonly clustersLights: boolean;
  /** Otherwise the sky is a colour, and the water is matt. */
  readonly hasSkyAndMirror: boolean;
}

function ripples(): THREE.Texture {
  const bytes = Uint8Array.from({ length: 4 * RIPPLES_SIDE ** 2 }, (_, at) => (at & 2 ? 255 : 112 + (hash(at) & 31)));
  return Object.assign(new THREE.DataTexture(bytes, RIPPLES_SIDE, RIPPLES_SIDE), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/** It mirrors in its own xy plane, which is laid at the water's height. */
function mirroringWater(geometry: THREE.BufferGeometry): WaterMesh {
  geometry.computeBoundingBox();
  const height = geometry.boundingBox!.max.y;
  geometry.translate(0, -height, 0).rotateX(Math.PI / 2);
  const water = new WaterMesh(geometry, { waterNormals: ripples(), waterColor: '#17505e', distortionScale: 2 });
  return water.translateY(height).rotateX(-Math.PI / 2);
}

function balls(): THREE.InstancedMesh {
  const { positions, normals, indices, color } = ballMesh();
  const geometry = new THREE.BufferGeometry()
    .setIndex(Array.from(indices!))
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(normals!, 3));
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshLambertNodeMaterial({ color: color as string }), MODELS);
  return Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
}

function shadowedSun(mapSide: number): THREE.DirectionalLight {
  const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
  const reach = SHADOW_REACH;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach });
  sun.shadow.mapSize.set(mapSide, mapSide);
  sun.shadow.normalBias = 0.1;
  return sun;
}

export class ThreeGame {
  readonly renderer: THREE.WebGPURenderer;
  readonly #scene = new THREE.Scene();
  readonly #camera: THREE.PerspectiveCamera;
  readonly #sun: THREE.DirectionalLight;
  readonly #ambient = new THREE.HemisphereLight('#bdf', '#654');
  readonly #balls = balls();
  readonly #torches: THREE.PointLight[] = [];
  readonly #sky = new SkyMesh();

  /** Await `renderer.init()` before drawing. */
  constructor(device: GPUDevice, { world, bounds }: Scene, options: ThreeOptions) {
    const [width, height] = options.size;
    const canvas = new OffscreenCanvas(width, height);
    this.renderer = new THREE.WebGPURenderer({ device, canvas, antialias: options.isMultisampled });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    if (options.clustersLights) this.renderer.lighting = new ClusteredLighting();
    this.#sun = shadowedSun(options.shadowMapSide);
    this.#camera = new THREE.PerspectiveCamera(55, width / height, 0.1, 1000);

    const meshes = meshesOf(world, bounds);
    const lakes = mergeGeometries(meshes.map((mesh) => geometryOf(mesh, QUAD_GROUPS.water)));
    this.#scene.add(...landOf(world, meshes), this.#balls, this.#sun, this.#sun.target, this.#ambient);
    if (options.hasSkyAndMirror) {
      this.#sky.scale.setScalar(900);
      // After the land, so that it shades only what is left.
      this.#sky.renderOrder = 9;
      this.#sky.cloudCoverage.value = 0;
      this.#scene.add(this.#sky, mirroringWater(lakes));
    } else {
      this.#scene.background = new THREE.Color('#0a1020');
      this.#scene.add(new THREE.Mesh(lakes, new THREE.MeshLambertNodeMaterial({ color: '#17505e' })));
    }
  }

  draw({ camera, clock, places, lights }: Moment): void {
    this.#camera.fov = camera.fieldOfView!;
    this.#camera.updateProjectionMatrix();
    this.#camera.position.fromArray(camera.position);
    this.#camera.lookAt(new THREE.Vector3().fromArray(camera.target));

    const { sun, moon } = clock.heavens;
    const isDay = sun[1] > 0;
    const towardsKey = new THREE.Vector3().fromArray(isDay ? sun : moon);
    this.#sky.sunPosition.value.fromArray(sun);
    this.#sun.target.position.fromArray(camera.target);
    this.#sun.position.fromArray(camera.target).addScaledVector(towardsKey, 2 * SHADOW_REACH);
    this.#sun.intensity = isDay ? 3 : 0.3;
    this.#ambient.intensity = isDay ? 1 : 0.1;

    const transform = new THREE.Matrix4();
    places.forEach(([x, y, z], index) => this.#balls.setMatrixAt(index, transform.makeTranslation(x, y, z)));
    this.#balls.instanceMatrix.needsUpdate = true;
    lights.forEach(({ position, color, range }, index) => {
      this.#torches[index] ??= new THREE.PointLight(color as string, 10, range);
      this.#torches[index].position.fromArray(position);
      if (!this.#torches[index].parent) this.#scene.add(this.#torches[index]);
    });
    this.renderer.render(this.#scene, this.#camera);
  }
}

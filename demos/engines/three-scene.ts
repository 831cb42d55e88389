// The game as three.js draws it without Fulgur's light, for either renderer.
import type { Daylight, Pixels } from 'fulgur';
import * as THREE from 'three';
import type { Figure } from '../shell/walking/figure.js';
import { FIELD_OF_VIEW } from '../shell/walking/player.js';
import { Backdrop, FAR_PLANE } from './backdrop.js';
import { TORCH, type Frame, type Game } from './game.js';
import { LandMeshes, type Geometry, type Layer } from './land-meshes.js';
import { GLOW, NEAR_PLANE } from './view.js';

type Part = THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial | THREE.MeshLambertMaterial>;

interface Renderer {
  toneMapping: THREE.ToneMapping;
  toneMappingExposure: number;
  readonly shadowMap: { enabled: boolean };
  setSize(width: number, height: number, styles: boolean): void;
}

const textureOf = ({ data, width, height }: Pixels, hasMipmaps = false): THREE.Texture =>
  Object.assign(new THREE.DataTexture(data, width, height), {
    colorSpace: THREE.SRGBColorSpace,
    minFilter: hasMipmaps ? THREE.NearestMipmapLinearFilter : THREE.NearestFilter,
    generateMipmaps: hasMipmaps,
    needsUpdate: true,
  });

const geometryOf = ({ positions, normals, uvs, indices }: Geometry): THREE.BufferGeometry =>
  new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(normals, 3))
    .setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2))
    .setIndex(indices);

function meshOfBackdrop({ positions, colors, indices }: Backdrop): THREE.Mesh {
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('color', new THREE.BufferAttribute(colors, 4))
    .setIndex(new THREE.BufferAttribute(indices, 1));
  const material = new THREE.MeshBasicMaterial({
    vertexColors: true,
    transparent: true,
    depthWrite: false,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    fog: false,
  });
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false, renderOrder: -1 });
}

/** Gives a group a mesh for each figure, and hides the rest. */
function pose(group: THREE.Group, figures: readonly Figure[], isLit: boolean): void {
  for (const { look } of figures.slice(group.children.length)) {
    const material = new (isLit ? THREE.MeshLambertMaterial : THREE.MeshBasicMaterial)({
      map: textureOf(look.texture),
    });
    group.add(
      Object.assign(new THREE.Mesh(geometryOf(look), material), { matrixAutoUpdate: false, castShadow: isLit }),
    );
  }
  group.visible = figures.length > 0;
  figures.forEach(({ transform, color = [1, 1, 1] }, at) => {
    const part = group.children[at] as Part;
    part.matrix.fromArray(transform);
    part.material.color.fromArray(color);
  });
}

export class ThreeScene {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, NEAR_PLANE, FAR_PLANE);
  readonly sun = new THREE.DirectionalLight();
  readonly villager = new THREE.Group();
  readonly materials: Record<Layer, THREE.Material>;
  readonly #renderer: Renderer;
  readonly #fog = new THREE.FogExp2(0);
  readonly #torch = new THREE.Group();
  readonly #torchLight = new THREE.PointLight(new THREE.Color().fromArray(TORCH.color), 0, TORCH.range);
  readonly #land: LandMeshes;
  readonly #chunks = new Map<string, THREE.Mesh>();
  readonly #backdrop: Backdrop;
  readonly #backdropMesh: THREE.Mesh;

  constructor(renderer: Renderer, game: Game) {
    this.#renderer = renderer;
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    renderer.shadowMap.enabled = true;
    this.#land = new LandMeshes(game.world);
    this.#backdrop = new Backdrop(game.world, game.weather);
    this.#backdropMesh = meshOfBackdrop(this.#backdrop);
    const map = textureOf(this.#land.atlas.colors, true);
    const emissiveMap = textureOf(this.#land.atlas.glow);
    this.materials = {
      solid: new THREE.MeshLambertMaterial({
        map,
        alphaTest: 0.4,
        emissiveMap,
        emissive: 'white',
        emissiveIntensity: GLOW,
      }),
      clear: new THREE.MeshLambertMaterial({ map, transparent: true, depthWrite: false }),
    };
    // The shadow map holds only the villager, so it can be small.
    this.sun.castShadow = true;
    Object.assign(this.sun.shadow.camera, { left: -2.5, right: 2.5, top: 2.5, bottom: -2.5, far: 60 });
    pose(this.villager, game.villager.figures(), true);
    this.scene.fog = this.#fog;
    this.scene.add(this.sun, this.sun.target, this.villager, this.#torch, this.#torchLight, this.#backdropMesh);
  }

  resize(width: number, height: number): void {
    this.#renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  update({ camera, exposure, fogDensity, villager, torch }: Frame, daylight: Daylight): void {
    this.camera.position.fromArray(camera.position);
    this.camera.lookAt(new THREE.Vector3().fromArray(camera.target));
    // three's ACES curve brightens by 1 / 0.6 on its own.
    this.#renderer.toneMappingExposure = 0.6 * exposure;
    this.#fog.density = fogDensity;
    pose(this.villager, villager.figures, true);
    this.sun.target.position.fromArray(villager.position);
    this.sun.position.fromArray(daylight.sun.direction).multiplyScalar(5).add(this.sun.target.position);
    pose(this.#torch, torch.figures, false);
    this.#torchLight.position.fromArray(torch.position);
    this.#torchLight.intensity = torch.intensity;
    this.#backdrop.paint(daylight, camera.position);
    for (const attribute of Object.values(this.#backdropMesh.geometry.attributes)) attribute.needsUpdate = true;
    this.#updateLand();
  }

  #updateLand(): void {
    for (const { key, layer, geometry } of this.#land.update()) {
      this.#chunks.get(key)?.removeFromParent().geometry.dispose();
      this.#chunks.delete(key);
      if (geometry.indices.length === 0) continue;
      const mesh = Object.assign(new THREE.Mesh(geometryOf(geometry), this.materials[layer]), { receiveShadow: true });
      this.#chunks.set(key, mesh);
      this.scene.add(mesh);
    }
  }
}

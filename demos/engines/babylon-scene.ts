// The game as Babylon.js draws it without Fulgur's light, on either engine.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { ImageProcessingPostProcess } from '@babylonjs/core/PostProcesses/imageProcessingPostProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Daylight, Pixels } from 'fulgur';
import type { Figure } from '../shell/walking/figure.js';
import { FIELD_OF_VIEW } from '../shell/walking/player.js';
import { Backdrop, FAR_PLANE } from './backdrop.js';
import { TORCH, type Frame, type Game } from './game.js';
import { LandMeshes, type Geometry, type Layer } from './land-meshes.js';
import { GLOW, NEAR_PLANE } from './view.js';

/** A PBR material raises the fog's factor to the power of 2.2, and measures by distance where three measures by depth. */
const FOG_SCALE = 0.87 / Math.sqrt(2.2);

function textureOf(scene: Scene, { data, width, height }: Pixels, hasMipmaps = false): RawTexture {
  const sampling = Constants.TEXTURE_NEAREST_NEAREST_MIPLINEAR;
  const texture = RawTexture.CreateRGBATexture(
    data,
    width,
    height,
    scene,
    hasMipmaps,
    false,
    sampling,
    undefined,
    0,
    true,
  );
  return Object.assign(texture, { hasAlpha: true, anisotropicFilteringLevel: 1 });
}

/** Without highlights, and with point lights that fade as three's do. */
const matt = (scene: Scene, properties: Partial<PBRMaterial>): PBRMaterial =>
  Object.assign(
    new PBRMaterial('matt', scene),
    { metallic: 0, roughness: 1, metallicF0Factor: 0, specularIntensity: 0, useGLTFLightFalloff: true },
    properties,
  );

function meshOf(material: PBRMaterial, { positions, normals, uvs, indices }: Geometry): Mesh {
  const mesh = Object.assign(new Mesh('mesh', material.getScene()), { material, sideOrientation: 1 });
  Object.assign(new VertexData(), { positions, normals, uvs, indices }).applyToMesh(mesh);
  return mesh;
}

function meshOfBackdrop(scene: Scene, { positions, colors, indices }: Backdrop): Mesh {
  const mesh = new Mesh('backdrop', scene);
  Object.assign(new VertexData(), { positions, colors, indices }).applyToMesh(mesh, true);
  const material = matt(scene, { unlit: true, disableLighting: true, backFaceCulling: false, fogEnabled: false });
  return Object.assign(mesh, { material, hasVertexAlpha: true, alphaIndex: -1, alwaysSelectAsActiveMesh: true });
}

/** Gives a node a mesh for each figure, or hides it if there are none. */
function pose(node: TransformNode, figures: readonly Figure[], isLit: boolean): void {
  const scene = node.getScene();
  for (const { look } of figures.slice(node.getChildren().length)) {
    const albedoTexture = textureOf(scene, look.texture);
    const material = matt(scene, { albedoTexture, unlit: !isLit, disableLighting: !isLit, transparencyMode: 0 });
    meshOf(material, look).parent = node;
  }
  node.setEnabled(figures.length > 0);
  const parts = node.getChildMeshes();
  figures.forEach(({ transform, color = [1, 1, 1] }, at) => {
    parts[at].freezeWorldMatrix(Matrix.FromArray(transform));
    (parts[at].material as PBRMaterial).albedoColor.fromArray(color);
  });
}

/** The scene is drawn in linear light, and tone-mapped afterwards. */
function createCamera(scene: Scene, antialias: boolean): TargetCamera {
  const camera = new TargetCamera('eye', Vector3.Zero(), scene);
  Object.assign(camera, { fov: (FIELD_OF_VIEW * Math.PI) / 180, minZ: NEAR_PLANE, maxZ: FAR_PLANE });
  const type = Constants.TEXTURETYPE_HALF_FLOAT;
  Object.assign(new ImageProcessingPostProcess('tone mapping', 1, camera, undefined, undefined, false, type), {
    samples: antialias ? 4 : 1,
    toneMappingEnabled: true,
    toneMappingType: ImageProcessingConfiguration.TONEMAPPING_ACES,
  });
  return camera;
}

export class BabylonScene {
  readonly scene: Scene;
  readonly sun: DirectionalLight;
  readonly villager: TransformNode;
  readonly materials: Record<Layer, PBRMaterial>;
  readonly #camera: TargetCamera;
  readonly #torch: TransformNode;
  readonly #torchLight: PointLight;
  readonly #land: LandMeshes;
  readonly #chunks = new Map<string, Mesh>();
  readonly #backdrop: Backdrop;
  readonly #backdropMesh: Mesh;

  constructor(engine: AbstractEngine, game: Game, antialias: boolean) {
    const scene = Object.assign(new Scene(engine), { useRightHandedSystem: true, fogMode: Scene.FOGMODE_EXP2 });
    // The page handles the pointer.
    scene.detachControl();
    this.scene = scene;
    this.#camera = createCamera(scene, antialias);
    this.#land = new LandMeshes(game.world);
    this.#backdrop = new Backdrop(game.world, game.weather);
    this.#backdropMesh = meshOfBackdrop(scene, this.#backdrop);
    const albedoTexture = textureOf(scene, this.#land.atlas.colors, true);
    const emissiveTexture = textureOf(scene, this.#land.atlas.glow);
    const emissiveColor = new Color3(GLOW, GLOW, GLOW);
    this.materials = {
      solid: matt(scene, {
        albedoTexture,
        emissiveTexture,
        emissiveColor,
        transparencyMode: PBRMaterial.MATERIAL_ALPHATEST,
      }),
      clear: matt(scene, {
        albedoTexture,
        useAlphaFromAlbedoTexture: true,
        transparencyMode: PBRMaterial.MATERIAL_ALPHABLEND,
      }),
    };
    this.sun = new DirectionalLight('sun', Vector3.Down(), scene);
    // A PBR material divides a light by π.
    Object.assign(this.sun, { intensity: Math.PI, position: new Vector3(0, 60, 0), shadowMinZ: 1, shadowMaxZ: 140 });
    this.#torchLight = new PointLight('torch', Vector3.Zero(), scene);
    Object.assign(this.#torchLight, { diffuse: Color3.FromArray(TORCH.color), range: TORCH.range });
    this.#torch = new TransformNode('torch', scene);
    this.villager = new TransformNode('villager', scene);
    pose(this.villager, game.villager.figures(), true);
    // The shadow map holds only the villager, so it can be small.
    const shadows = Object.assign(new ShadowGenerator(256, this.sun), { usePercentageCloserFiltering: true });
    for (const part of this.villager.getChildMeshes()) shadows.addShadowCaster(part);
  }

  update({ camera, exposure, fogDensity, villager, torch }: Frame, daylight: Daylight): void {
    this.#camera.position.fromArray(camera.position);
    this.#camera.setTarget(Vector3.FromArray(camera.target));
    this.scene.imageProcessingConfiguration.exposure = exposure;
    this.scene.fogDensity = FOG_SCALE * fogDensity;
    pose(this.villager, villager.figures, true);
    pose(this.#torch, torch.figures, false);
    this.#torchLight.position.fromArray(torch.position);
    this.#torchLight.intensity = torch.intensity;
    this.#backdrop.paint(daylight, camera.position);
    this.#backdropMesh.updateVerticesData('position', this.#backdrop.positions);
    this.#backdropMesh.updateVerticesData('color', this.#backdrop.colors);
    this.#updateLand();
  }

  #updateLand(): void {
    for (const { key, layer, geometry } of this.#land.update()) {
      this.#chunks.get(key)?.dispose();
      this.#chunks.delete(key);
      if (geometry.indices.length === 0) continue;
      this.#chunks.set(key, Object.assign(meshOf(this.materials[layer], geometry), { receiveShadows: true }));
    }
  }
}

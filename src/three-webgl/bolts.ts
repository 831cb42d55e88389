import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  DataTexture,
  DoubleSide,
  FloatType,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  RGBAFormat,
  ShaderMaterial,
  Vector4,
  type Camera,
  type WebGLRenderer,
} from 'three';
import type { Bolt } from '../bolts/bolt.js';
import { boltFragmentGlsl, boltVertexGlsl } from '../engines/bolt-glsl.js';
import { BoltKnots, type EngineBoltsOptions } from '../engines/bolt-knots.js';
import { ownMaterials } from '../engines/own-materials.js';

function createMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    name: 'bolts',
    uniforms: { knots: { value: null }, viewport: { value: new Vector4() } },
    vertexShader: `
      #include <common>
      #include <logdepthbuf_pars_vertex>
      ${boltVertexGlsl()}
      void main() {
        gl_Position = placeBoltCorner(projectionMatrix * modelViewMatrix);
        #include <logdepthbuf_vertex>
      }`,
    fragmentShader: `
      #include <logdepthbuf_pars_fragment>
      ${boltFragmentGlsl()}
      void main() {
        #include <logdepthbuf_fragment>
        vec4 bolt = shadeBolt();
        gl_FragColor = toScreenBlend(linearToOutputTexel(bolt).rgb, bolt.a);
      }`,
    // On encoded colours, screen blending is near to adding light.
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcColorFactor,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    toneMapped: false,
  });
}

function readViewport(renderer: WebGLRenderer, camera: Camera, viewport: Vector4): void {
  // Each eye of an ArrayCamera has its own.
  if (camera.viewport) viewport.copy(camera.viewport);
  else renderer.getCurrentViewport(viewport);
  // It is empty until the renderer is first given a size or a target.
  if (viewport.width === 0) renderer.getViewport(viewport);
}

/** Bolts in a scene of three's WebGLRenderer, hidden by whatever stands in front of them. */
export class ThreeBolts {
  /** Add it to the scene. `update` sets its position. */
  readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #knots: BoltKnots;
  #texture: DataTexture | undefined;

  constructor(options: EngineBoltsOptions = {}) {
    this.#knots = new BoltKnots(options);
    const material = createMaterial();
    ownMaterials.add(material);
    this.mesh = Object.assign(new Mesh(new BufferGeometry(), material), { frustumCulled: false, visible: false });
    this.mesh.raycast = () => {};
    this.mesh.onBeforeRender = (renderer, _scene, camera) => {
      readViewport(renderer, camera, material.uniforms.viewport.value);
      material.uniformsNeedUpdate = true;
    };
    this.#allocate();
  }

  /** Shows these bolts from now on, with widths in pixels, to any camera. */
  update(bolts: readonly Bolt[]): void {
    const knots = this.#knots;
    knots.set(bolts);
    this.mesh.visible = knots.indexCount > 0;
    if (this.#texture!.image.data !== knots.texels) this.#allocate();
    if (!this.mesh.visible) return;
    this.#texture!.needsUpdate = true;
    this.mesh.geometry.setDrawRange(0, knots.indexCount);
    this.mesh.position.fromArray(knots.origin);
  }

  destroy(): void {
    this.#knots.destroy();
    this.mesh.removeFromParent();
    for (const owned of [this.mesh.geometry, this.mesh.material, this.#texture]) owned?.dispose();
  }

  #allocate(): void {
    const { texels, width, height } = this.#knots;
    const { positions, indices } = this.#knots.createQuads();
    this.#texture?.dispose();
    this.#texture = new DataTexture(texels, width, height, RGBAFormat, FloatType);
    this.mesh.material.uniforms.knots.value = this.#texture;
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setIndex(new BufferAttribute(indices, 1));
  }
}

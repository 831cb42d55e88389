// Lights the materials of three's WebGPURenderer. It copies an ordinary material's own properties to the node material
// that it draws with, so both kinds take the same changes.
import * as TSL from 'three/tsl';
import type { LightingModel, Material, Node, NodeBuilder, NodeMaterial } from 'three/webgpu';
import type { BouncedLight } from '../bounce/bounced-light.js';
import { checkFields } from '../core/fields.js';
import {
  FORM_CONTRAST,
  MESH_LIGHT_FIELDS,
  SUNLIT_SKY,
  type MeshLight,
  type MeshLightOptions,
} from '../engines/mesh-light.js';
import { lightableIn, patchMaterial, type Lightable, type MaterialKind } from '../engines/three-objects.js';
import type { FloodLight } from '../flood/flood-light.js';
import { bounceNode, checkBounce } from './bounce.js';
import { checkNode, checkNodeOptions, FloodNodes, type FloodNodeOptions } from './flood.js';
import { dimLights, lightsByRays, sunsByFlood, type Shares } from './lights.js';
import { classicRendererError, onlyOn } from './same-device.js';
import { checkThree } from './version.js';

export interface FloodMaterialOptions extends FloodNodeOptions, MeshLightOptions<Material> {
  /** The light of the open sky, such as a `ThreeSky`'s `light`. Default: none besides three's own lights, or for a basic or sprite material white. */
  readonly sky?: Node<'vec3'>;
  /** Where it is solved, it replaces the flood's light and three's ambient light. */
  readonly bounce?: BouncedLight;
}

interface Lighting {
  /** What a white surface shows. */
  readonly incoming: Node<'vec3'>;
  /** The share of three's ambient light that reaches it. */
  readonly ambient: Node<'float'>;
  /** Those of its other lights, anew for each shader. */
  readonly shares: () => Shares;
}

type Patchable = Partial<NodeMaterial>;
type WithOcclusion = NodeMaterial & { aoNode: Node<'float'> | null };

let patchCount = 0;

/** Otherwise a multisampled sliver would take its light from far outside itself. */
const atCentroid = (node: Node<'vec3'>): Node<'vec3'> =>
  TSL.varying(node.add(0)).setInterpolation('perspective', 'centroid');

function lightingOf(
  kind: MaterialKind,
  light: FloodLight,
  meshLight: MeshLight,
  options: FloodMaterialOptions,
): Lighting {
  const { isBlocks, lamps } = meshLight;
  const { sky, bounce } = options;
  const shadows = meshLight.shadows && kind === 'lit';
  const nodes = new FloodNodes(light, { ...meshLight, shadows });
  const point = kind === 'sprite' ? TSL.modelPosition : atCentroid(TSL.positionWorld);
  const position = options.position ? nodes.fromCells(options.position) : nodes.fromScene(point);
  const normal = kind === 'sprite' ? TSL.vec3(0, 1, 0) : TSL.normalWorldGeometry;
  const flood = nodes.flood(position, normal).toVar();
  const shares = (): Shares =>
    shadows
      ? lightsByRays(point, (toLight) => nodes.shadow({ position, normal, toLight, sky: flood.x }))
      : sunsByFlood(TSL.smoothstep(0, SUNLIT_SKY, flood.x));
  const form = (kind === 'lit' ? TSL.normalWorld : normal).y.mul(FORM_CONTRAST).add(1 - FORM_CONTRAST);
  const fromSky = (sky ?? TSL.vec3(Number(kind !== 'lit'))).mul(flood.x);
  const incoming = flood.yzw.mul(form).mul(lamps).add(fromSky);
  if (!bounce) return { incoming, ambient: flood.x, shares };
  const inCells = { position: nodes.toCells(position), normal, isBlocks, sky, lamps };
  const bounced = onlyOn(light.resources.device, bounceNode(bounce, inCells)).toVar();
  return { incoming: TSL.mix(incoming, bounced.rgb, bounced.w), ambient: flood.x.mul(bounced.w.oneMinus()), shares };
}

/** The material's own method, or else that of the node material which `self` is. */
function inherited<Result>(material: Patchable, name: string): (self: NodeMaterial, builder: NodeBuilder) => Result {
  const own: unknown = Reflect.get(material, name);
  return (self, builder) =>
    Reflect.apply((own ?? Reflect.get(Object.getPrototypeOf(self) as object, name)) as () => Result, self, [
      builder,
    ]) as Result;
}

/** Only methods change, so that `copy` takes no light along, and the game may go on setting the material's nodes. */
function changesToLit(material: Patchable, { incoming, ambient, shares }: Lighting): object {
  const outgoingOf = inherited<Node<'vec3'>>(material, 'setupLighting');
  const modelOf = inherited<LightingModel>(material, 'setupLightingModel');
  const setupOcclusion = inherited<void>(material, 'setupAmbientOcclusion');
  return {
    setupLighting(this: NodeMaterial, builder: NodeBuilder): Node {
      return TSL.vec3(outgoingOf(this, builder)).add(TSL.diffuseColor.rgb.mul(incoming));
    },
    setupLightingModel(this: NodeMaterial, builder: NodeBuilder): LightingModel {
      return dimLights(modelOf(this, builder), shares());
    },
    setupAmbientOcclusion(this: WithOcclusion, builder: NodeBuilder): void {
      const own = this.aoNode;
      this.aoNode = ambient.mul(own ?? TSL.materialAO);
      setupOcclusion(this, builder);
      this.aoNode = own;
    },
  };
}

function changesToUnlit(material: Patchable, { incoming }: Lighting): object {
  const outgoingOf = inherited<Node<'vec3'>>(material, 'setupLighting');
  return {
    setupLighting(this: NodeMaterial, builder: NodeBuilder): Node {
      return TSL.vec3(outgoingOf(this, builder)).mul(incoming);
    },
  };
}

/**
 * Adds lamp and sky light to a material, or to all those of an object and its descendants. Blocks stop three's own lights,
 * and its ambient light stays out of places that the sky misses.
 *
 * @example
 * const light = await FloodLight.create(device, { world, bounds }); // On three's own device.
 * applyFloodLight(scene, light);
 * light.encode(encoder); // In each frame. Submit it before three renders.
 */
export function applyFloodLight<Target extends Lightable>(
  target: Target,
  light: FloodLight,
  options: FloodMaterialOptions = {},
): Target {
  checkThree();
  const { sky, bounce, skip } = checkFields('options', options, {
    ...MESH_LIGHT_FIELDS,
    position: 'other',
    sky: 'other',
    bounce: 'other',
  });
  const meshLight = checkNodeOptions(light, options);
  if (sky !== undefined) checkNode('sky', sky);
  if (bounce !== undefined) checkBounce(bounce);
  const lightings: Partial<Record<MaterialKind, Lighting>> = {};
  const patch = patchCount++;
  for (const [first, kind] of lightableIn(target, skip)) {
    const lighting = (lightings[kind] ??= lightingOf(kind, light, meshLight, options));
    patchMaterial(first, (material) => {
      const keyOf = Reflect.get(material, 'customProgramCacheKey');
      // An ordinary material's key leaves out its nodes.
      const nodes = Object.values(material).flatMap((value: Node | undefined) => (value?.isNode ? value.id : []));
      return {
        ...(kind === 'lit' ? changesToLit : changesToUnlit)(material as Patchable, lighting),
        // three refreshes the uniforms only of a material that has a node.
        fulgurNode: TSL.float(0),
        // Only WebGLRenderer calls this, and it would draw the material unlit.
        onBeforeCompile: () => {
          throw classicRendererError();
        },
        customProgramCacheKey: () => `${keyOf.call(material)} fulgur ${patch} ${nodes.join()}`,
      };
    });
  }
  return target;
}

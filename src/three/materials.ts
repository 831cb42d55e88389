// Lights the materials of three's WebGPURenderer. It copies an ordinary material's own properties to the node material
// that it draws with, so both kinds take the same changes.
import {
  diffuseColor,
  float,
  materialAO,
  materialEmissive,
  mix,
  modelPosition,
  normalWorld,
  normalWorldGeometry,
  positionWorld,
  smoothstep,
  varying,
  vec3,
} from 'three/tsl';
import type { LightingModel, Material, Node, NodeBuilder, NodeMaterial } from 'three/webgpu';
import type { BouncedLight } from '../bounce/bounced-light.js';
import {
  checkMeshLight,
  FORM_CONTRAST,
  MESH_LIGHT_FIELDS,
  SUNLIT_SKY,
  type MeshLightOptions,
} from '../canvas/mesh-light.js';
import { lightableIn, patchMaterial, type Lightable, type MaterialKind } from '../canvas/three-objects.js';
import { checkFields } from '../core/fields.js';
import type { FloodLight } from '../flood/flood-light.js';
import { bounceNode, checkBounce } from './bounce.js';
import { checkNode, samplerOf, type FloodNodeOptions } from './flood.js';
import { classicRendererError, onlyOn } from './same-device.js';

export interface FloodMaterialOptions extends FloodNodeOptions, MeshLightOptions<Material> {
  /** The light of the open sky, such as a `ThreeSky`'s `light`. Default: none besides three's own lights, or for a basic or sprite material white. */
  readonly sky?: Node<'vec3'>;
  /** Where it is solved, it replaces the flood's light and three's ambient light. */
  readonly bounce?: BouncedLight;
}

interface Lighting {
  /** What a white surface shows. */
  readonly incoming: Node<'vec3'>;
  /** The shares of three's ambient and directional lights that reach it. */
  readonly ambient: Node<'float'>;
  readonly sunlit: Node<'float'>;
}

type Patchable = Partial<NodeMaterial> & { emissiveNode?: Node<'vec3'> | null; aoNode?: Node<'float'> | null };

let patchCount = 0;

/** Otherwise a multisampled sliver would take its light from far outside itself. */
const atCentroid = (node: Node<'vec3'>): Node<'vec3'> =>
  varying(node.add(0)).setInterpolation('perspective', 'centroid');

function lightingOf(kind: MaterialKind, light: FloodLight, options: FloodMaterialOptions): Lighting {
  const { isBlocks, lamps } = checkMeshLight(options);
  const { sky, bounce, position = kind === 'sprite' ? modelPosition : atCentroid(positionWorld) } = options;
  const normal = kind === 'sprite' ? vec3(0, 1, 0) : normalWorldGeometry;
  const flood = samplerOf(light)(position, normal, isBlocks).toVar();
  const form = (kind === 'lit' ? normalWorld : normal).y.mul(FORM_CONTRAST).add(1 - FORM_CONTRAST);
  const incoming = flood.yzw
    .mul(form)
    .mul(lamps)
    .add((sky ?? vec3(Number(kind !== 'lit'))).mul(flood.x));
  const sunlit = smoothstep(0, SUNLIT_SKY, flood.x);
  if (!bounce) return { incoming, ambient: flood.x, sunlit };
  const bounced = onlyOn(light.device, bounceNode(bounce, { position, normal, isBlocks, sky, lamps })).toVar();
  return { incoming: mix(incoming, bounced.rgb, bounced.w), ambient: flood.x.mul(bounced.w.oneMinus()), sunlit };
}

/** The material's own method, or else that of the node material which `self` is. */
function inherited<Name extends 'setupLighting' | 'setupLightingModel'>(
  material: Patchable,
  name: Name,
): (self: NodeMaterial, builder: NodeBuilder) => ReturnType<NodeMaterial[Name]> {
  const own = material[name];
  return (self, builder) =>
    Reflect.apply(own ?? (Object.getPrototypeOf(self) as NodeMaterial)[name], self, [builder]) as ReturnType<
      NodeMaterial[Name]
    >;
}

function changesToLit(material: Patchable, { incoming, ambient, sunlit }: Lighting): object {
  const modelOf = inherited(material, 'setupLightingModel');
  return {
    emissiveNode: vec3(material.emissiveNode ?? materialEmissive).add(diffuseColor.rgb.mul(incoming)),
    aoNode: ambient.mul(material.aoNode ?? materialAO),
    setupLightingModel(this: NodeMaterial, builder: NodeBuilder): LightingModel {
      const model = modelOf(this, builder);
      const direct = model.direct.bind(model);
      model.direct = (input, ...rest) => {
        const { light } = input.lightNode as { light?: object };
        const isSun = light && ('isDirectionalLight' in light || 'isSunLight' in light);
        direct(isSun ? { ...input, lightColor: vec3(input.lightColor as Node<'vec3'>).mul(sunlit) } : input, ...rest);
      };
      return model;
    },
  };
}

function changesToUnlit(material: Patchable, { incoming }: Lighting): object {
  const outgoingOf = inherited(material, 'setupLighting');
  return {
    // three refreshes the uniforms only of a material that has a node.
    fulgurNode: float(0),
    setupLighting(this: NodeMaterial, builder: NodeBuilder): Node {
      return vec3(outgoingOf(this, builder) as Node<'vec3'>).mul(incoming);
    },
  };
}

/**
 * Adds lamp and sky light to a material, or to all those of an object and its descendants. It keeps three's ambient and
 * directional lights out of places that the sky misses.
 */
export function applyFloodLight<Target extends Lightable>(
  target: Target,
  light: FloodLight,
  options: FloodMaterialOptions = {},
): Target {
  const { sky, position, bounce, skip } = checkFields('options', options, {
    ...MESH_LIGHT_FIELDS,
    position: 'other',
    sky: 'other',
    bounce: 'other',
  });
  for (const [name, node] of Object.entries({ sky, position })) if (node !== undefined) checkNode(name, node);
  if (bounce !== undefined) checkBounce(bounce);
  const [lighting, patch] = [
    {
      lit: lightingOf('lit', light, options),
      unlit: lightingOf('unlit', light, options),
      sprite: lightingOf('sprite', light, options),
    },
    patchCount++,
  ];
  for (const [material, kind] of lightableIn(target, skip)) {
    patchMaterial(material, () => {
      const patchable = material as Patchable;
      const keyOf = Reflect.get(material, 'customProgramCacheKey');
      // An ordinary material's key leaves out its nodes.
      const nodes = Object.values(material).flatMap((value: Node | undefined) => (value?.isNode ? value.id : []));
      return {
        ...(kind === 'lit' ? changesToLit : changesToUnlit)(patchable, lighting[kind]),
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

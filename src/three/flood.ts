// Lights three's materials from a FloodLight's texture, on the GPU.
import {
  diffuseColor,
  ivec3,
  materialAO,
  materialEmissive,
  normalWorld,
  normalWorldGeometry,
  positionWorld,
  texture3D,
  uniform,
  vec3,
  wgslFn,
} from 'three/tsl';
import { RedIntegerFormat, UnsignedIntType, Vector3, type Node, type NodeMaterial } from 'three/webgpu';
import onFace from '../../wgsl/three/flood_face.wgsl';
import atPoint from '../../wgsl/three/flood_point.wgsl';
import { wrapCell, type Box } from '../core/box.js';
import { checkChoice, checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { FloodLight } from '../flood/flood-light.js';
import { externalTexture } from './external.js';

export interface FloodNodeOptions {
  /** `any` (the default) suits every mesh. `blocks` adds ambient occlusion, for faces that lie along the grid. */
  readonly surface?: 'any' | 'blocks';
  /** In cells. Default: the world position. */
  readonly position?: Node<'vec3'>;
}

export interface FloodMaterialOptions extends FloodNodeOptions {
  /** The light of the open sky, such as a `ThreeSky`'s `light`. Default: none besides three's own ambient lights. */
  readonly sky?: Node<'vec3'>;
  /** The radiance of a white surface at lamp level 15. Default 1. */
  readonly lamps?: number;
}

const NODE_FIELDS: Fields<FloodNodeOptions> = { surface: 'string', position: 'other' };
const MATERIAL_FIELDS: Fields<FloodMaterialOptions> = { ...NODE_FIELDS, sky: 'other', lamps: 'number' };

/** Flood light has no direction. Dimming what faces down keeps a mesh's form readable. */
const FORM_CONTRAST = 0.3;

function checkNode(name: string, node: Node<'vec3'>): Node<'vec3'> {
  if (node.isNode) return node;
  throw invalidArgument(name, node, 'a TSL node');
}

type Sampler = (position: Node<'vec3'>, surface: 'any' | 'blocks') => Node<'vec4'>;

/** One for each light, so that its materials share the texture and the uniforms. */
const samplers = /* @__PURE__ */ new WeakMap<FloodLight, Sampler>();
/** three includes code once for each node that holds it, and WGSL allows no name twice. */
let functions: Record<'any' | 'blocks', ReturnType<typeof wgslFn>> | undefined;

function createSampler(light: FloodLight): Sampler {
  functions ??= { any: wgslFn(atPoint.code), blocks: wgslFn(onFace.code) };
  const followWindow = (read: (window: Box) => Vec3): Node => {
    const value = new Vector3();
    return ivec3(uniform(value).onRenderUpdate(() => value.fromArray(read(light.window))));
  };
  const shared = {
    light: texture3D(externalTexture(light.texture, { type: UnsignedIntType, format: RedIntegerFormat })),
    origin: followWindow(({ origin }) => origin),
    size: followWindow(({ size }) => size),
    wrap: followWindow(({ origin, size }) => wrapCell(origin, size)),
    normal: normalWorldGeometry,
  };
  return (position, surface) => functions![surface]({ ...shared, position }) as Node<'vec4'>;
}

/** The flood at a surface, as linear brightness from 0 to 1: `x` is the sky's, and `yzw` the lamps' colour. */
export function floodNode(light: FloodLight, options: FloodNodeOptions = {}): Node<'vec4'> {
  if (!(light instanceof FloodLight)) throw invalidArgument('light', light, 'a FloodLight');
  const { surface = 'any', position = positionWorld } = checkFields('options', options, NODE_FIELDS);
  checkChoice('surface', surface, ['any', 'blocks']);
  if (!samplers.has(light)) samplers.set(light, createSampler(light));
  return samplers.get(light)!(checkNode('position', position), surface);
}

/** Adds lamp and sky light to a node material, and keeps three's ambient light out of places that the sky misses. */
export function applyFloodLight<Material extends NodeMaterial>(
  material: Material,
  light: FloodLight,
  options: FloodMaterialOptions = {},
): Material {
  if (!material?.isNodeMaterial || !('emissive' in material))
    throw invalidArgument('material', material?.type, 'a lit node material, such as a MeshStandardNodeMaterial');
  const { sky, lamps: lampLight = 1, ...nodeOptions } = checkFields('options', options, MATERIAL_FIELDS);
  const flood = floodNode(light, nodeOptions).toVar();
  const form = normalWorld.y.mul(FORM_CONTRAST).add(1 - FORM_CONTRAST);
  const lamps = flood.yzw.mul(form).mul(checkNumber('lamps', lampLight, 0));
  const incoming = sky === undefined ? lamps : lamps.add(checkNode('sky', sky).mul(flood.x));
  const own = material as { emissiveNode?: Node<'vec3'> | null; aoNode: Node<'float'> | null };
  own.emissiveNode = vec3(own.emissiveNode ?? materialEmissive).add(diffuseColor.rgb.mul(incoming));
  own.aoNode = flood.x.mul(own.aoNode ?? materialAO);
  material.needsUpdate = true;
  return material;
}

// A FloodLight's texture as a node.
import { ivec3, normalWorldGeometry, positionWorld, texture3D, uniform, wgslFn } from 'three/tsl';
import { RedIntegerFormat, UnsignedIntType, Vector3, type Material, type Node } from 'three/webgpu';
import onFace from '../../wgsl/three/flood_face.wgsl';
import atPoint from '../../wgsl/three/flood_point.wgsl';
import { checkMeshLight, type MeshLightOptions } from '../canvas/mesh-light.js';
import { wrapCell, type Box } from '../core/box.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { FloodLight } from '../flood/flood-light.js';
import { externalTexture } from './external.js';
import { onlyOn } from './same-device.js';

export interface FloodNodeOptions extends Pick<MeshLightOptions<Material>, 'surface'> {
  /** In cells. Default: the world position. */
  readonly position?: Node<'vec3'>;
}

export function checkNode(name: string, node: Node<'vec3'>): Node<'vec3'> {
  if (node.isNode) return node;
  throw invalidArgument(name, node, 'a TSL node');
}

type Sampler = (position: Node<'vec3'>, normal: Node<'vec3'>, isBlocks: boolean) => Node<'vec4'>;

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
  };
  return (position, normal, isBlocks) =>
    onlyOn(light.device, functions![isBlocks ? 'blocks' : 'any']({ ...shared, position, normal }) as Node<'vec4'>);
}

export function samplerOf(light: FloodLight): Sampler {
  if (!(light instanceof FloodLight)) throw invalidArgument('light', light, 'a FloodLight');
  if (!samplers.has(light)) samplers.set(light, createSampler(light));
  return samplers.get(light)!;
}

/** The flood at a surface, as linear brightness from 0 to 1: `x` is the sky's, and `yzw` the lamps' colour. */
export function floodNode(light: FloodLight, options: FloodNodeOptions = {}): Node<'vec4'> {
  const { position = positionWorld } = checkFields('options', options, { surface: 'string', position: 'other' });
  return samplerOf(light)(checkNode('position', position), normalWorldGeometry, checkMeshLight(options).isBlocks);
}

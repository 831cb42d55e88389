// A FloodLight, and the shadows of its blocks, as nodes.
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { Material, Node } from 'three/webgpu';
import floodOnMesh from '../../wgsl/engines/flood_on_mesh.wgsl';
import shadowOnMesh from '../../wgsl/engines/shadow_on_mesh.wgsl';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import {
  checkMeshLight,
  PLACEMENT_FIELDS,
  type MeshLight,
  type MeshLightOptions,
  type Placement,
} from '../engines/mesh-light.js';
import {
  FLOOD_TEXTURES,
  gpuSurroundingsOf,
  SHADOW_TEXTURES,
  type Surroundings,
  type TextureName,
} from '../engines/surroundings.js';
import { FloodLight } from '../flood/flood-light.js';
import { followTexture } from './external.js';
import { onlyOn } from './same-device.js';
import { checkThree } from './version.js';

export interface FloodNodeOptions extends Placement, Pick<MeshLightOptions<Material>, 'surface'> {
  /** In cells, for a scene that `blockSize` and `origin` cannot place. Default: from the world position. */
  readonly position?: Node<'vec3'>;
}

export function checkNode(name: string, node: Node<'vec3'>): Node<'vec3'> {
  if (node.isNode) return node;
  throw invalidArgument(name, node, 'a TSL node');
}

/** A `position` does not say where three's lights are among the cells, so no rays are cast with one. */
export function checkNodeOptions(light: FloodLight, options: FloodNodeOptions & MeshLightOptions<Material>): MeshLight {
  if (!(light instanceof FloodLight)) throw invalidArgument('light', light, 'a FloodLight');
  const { position, blockSize, origin, shadows } = options;
  if (position === undefined) return checkMeshLight(options);
  checkNode('position', position);
  if (blockSize === undefined && origin === undefined && !shadows)
    return checkMeshLight({ ...options, shadows: false });
  throw new FulgurError('invalid-argument', 'position cannot go with blockSize, origin or shadows. Leave it out.');
}

type WgslFunction = ReturnType<typeof TSL.wgslFn>;
/** three includes code once for each node that holds it, and WGSL allows no name twice. */
let functions: Record<'flood' | 'shadow', WgslFunction> | undefined;
/** One node for each texture, so that a material binds it once. */
const textureNodes = /* @__PURE__ */ new WeakMap<FloodLight, Partial<Record<TextureName, Node>>>();

/** The nodes of one light in one placement. Their positions are in cells from the anchor. */
export class FloodNodes {
  readonly #light: FloodLight;
  readonly #surroundings: Surroundings<GPUTexture>;
  readonly #meshLight: MeshLight;
  readonly #matrices: Record<'place' | 'flood' | 'blocks', Node>;
  /** In the scene, with blocks to a unit in `w`, and in the world. */
  readonly #anchors: readonly [Node<'vec4'>, Node<'vec4'>];

  constructor(light: FloodLight, meshLight: MeshLight) {
    functions ??= { flood: TSL.wgslFn(floodOnMesh.code), shadow: TSL.wgslFn(shadowOnMesh.code) };
    const surroundings = gpuSurroundingsOf(light);
    surroundings.prepare(meshLight.shadows);
    const { matrices } = surroundings;
    const [place, flood, blocks] = [0, 1, 2].map(() => TSL.uniform(new THREE.Matrix4()));
    // Every shader that reads one of them reads this one.
    place.onRenderUpdate(() => {
      surroundings.follow();
      place.value.fromArray(matrices.placeFor(meshLight));
      flood.value.fromArray(matrices.flood);
      blocks.value.fromArray(matrices.blocks);
    });
    this.#light = light;
    this.#surroundings = surroundings;
    this.#meshLight = meshLight;
    this.#matrices = { place, flood, blocks };
    this.#anchors = [place.mul(TSL.vec4(1, 0, 0, 0)), place.mul(TSL.vec4(0, 1, 0, 0))];
  }

  fromScene(point: Node<'vec3'>): Node<'vec3'> {
    return point.sub(this.#anchors[0].xyz).mul(this.#anchors[0].w);
  }

  fromCells(cells: Node<'vec3'>): Node<'vec3'> {
    return cells.sub(this.#anchors[1].xyz);
  }

  toCells(position: Node<'vec3'>): Node<'vec3'> {
    return position.add(this.#anchors[1].xyz);
  }

  flood(position: Node<'vec3'>, normal: Node<'vec3'>): Node<'vec4'> {
    const { place, flood } = this.#matrices;
    const isBlocks = TSL.bool(this.#meshLight.isBlocks);
    const found = functions!.flood({ ...this.#textures(FLOOD_TEXTURES), place, flood, position, normal, isBlocks });
    return onlyOn(this.#light.resources.device, found as Node<'vec4'>);
  }

  /** The inputs are those of wgsl/engines/shadow_on_mesh.wgsl. */
  shadow(inputs: Record<'position' | 'normal' | 'toLight' | 'sky', Node>): Node<'vec3'> {
    const textures = this.#textures([...FLOOD_TEXTURES, ...SHADOW_TEXTURES]);
    const share = functions!.shadow({ ...textures, ...this.#matrices, ...inputs }) as Node<'vec3'>;
    return onlyOn(this.#light.resources.device, TSL.vec4(share, 1)).rgb;
  }

  #textures(names: readonly TextureName[]): Record<string, Node> {
    const known = textureNodes.get(this.#light) ?? {};
    textureNodes.set(this.#light, known);
    for (const name of names) known[name] ??= followTexture(() => this.#surroundings.texture(name));
    return Object.fromEntries(names.map((name) => [name, known[name]!]));
  }
}

/** The flood at a surface, as linear brightness from 0 to 1: `x` is the sky's, and `yzw` the lamps' colour. */
export function floodNode(light: FloodLight, options: FloodNodeOptions = {}): Node<'vec4'> {
  checkThree();
  const { position } = checkFields('options', options, { ...PLACEMENT_FIELDS, surface: 'string', position: 'other' });
  const nodes = new FloodNodes(light, checkNodeOptions(light, { ...options, shadows: false }));
  return nodes.flood(
    position ? nodes.fromCells(position) : nodes.fromScene(TSL.positionWorld),
    TSL.normalWorldGeometry,
  );
}

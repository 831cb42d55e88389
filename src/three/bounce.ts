// A BouncedLight's textures as a node.
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { Node } from 'three/webgpu';
import onMesh from '../../wgsl/three/bounce.wgsl';
import { BouncedLight } from '../bounce/bounced-light.js';
import { invalidArgument } from '../core/errors.js';
import { followTexture } from './external.js';

export interface BouncePoint {
  readonly position: Node<'vec3'>;
  readonly normal: Node<'vec3'>;
  readonly isBlocks: boolean;
  readonly lamps: number;
  /** In place of the light's own colour for it. */
  readonly sky: Node<'vec3'> | undefined;
}

/** three includes code once for each node that holds it, and WGSL allows no name twice. */
let sample: ((inputs: Record<string, Node>) => Node) | undefined;

export function checkBounce(bounce: BouncedLight): BouncedLight {
  if (bounce instanceof BouncedLight) return bounce;
  throw invalidArgument('bounce', bounce, 'a BouncedLight');
}

/** What a white surface shows, but for the sun's direct light, and in `w` how much of that is known. */
export function bounceNode(
  bounce: BouncedLight,
  { position, normal, isBlocks, sky, lamps }: BouncePoint,
): Node<'vec4'> {
  const followColor = (source: 'sky' | 'sun'): Node => {
    const value = new THREE.Vector3();
    return TSL.uniform(value).onRenderUpdate(() => value.fromArray(bounce.colors[source]));
  };
  sample ??= TSL.wgslFn(onMesh.code);
  return sample!({
    index: followTexture(() => bounce.indexTexture),
    light: followTexture(() => bounce.lightTexture),
    position,
    normal,
    sky: sky ?? followColor('sky'),
    sun: followColor('sun'),
    lamps: TSL.float(lamps),
    isBlocks: TSL.float(Number(isBlocks)),
  }) as Node<'vec4'>;
}

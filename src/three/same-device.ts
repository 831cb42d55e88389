// three can sample Fulgur's textures only on the device that they are on. Elsewhere it would draw black, or fail in its own code.
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { Node, NodeBuilder, Renderer } from 'three/webgpu';
import { FulgurError, invalidArgument } from '../core/errors.js';

const FOR_WEBGL = 'On WebGL, use WebGLRenderer with fulgur/three-webgl.';

export const classicRendererError = (): FulgurError =>
  new FulgurError('invalid-argument', `fulgur/three needs three's WebGPURenderer. ${FOR_WEBGL}`);

function problemWith(renderer: Renderer, device: GPUDevice): FulgurError | undefined {
  if ('isWebGLRenderer' in Object(renderer)) return classicRendererError();
  if (!renderer?.backend) return invalidArgument('renderer', renderer, "three's WebGPURenderer");
  const backend: { isWebGPUBackend?: boolean; device?: GPUDevice; parameters?: { device?: GPUDevice } } =
    renderer.backend as object;
  if (!backend.isWebGPUBackend)
    return new FulgurError(
      'invalid-argument',
      `three is on its WebGL backend, and fulgur/three needs WebGPU. Leave out forceWebGL. ${FOR_WEBGL}`,
    );
  // Until `init`, three only knows the device that it was given.
  if ((backend.device ?? backend.parameters?.device) === device) return undefined;
  return new FulgurError(
    'invalid-argument',
    'three and Fulgur are on different devices. Give both the same one: new WebGPURenderer({ device }).',
  );
}

export function checkRenderer(renderer: Renderer, device: GPUDevice): void {
  const problem = problemWith(renderer, device);
  if (problem) throw problem;
}

/** The same node, but `render` throws if the renderer cannot use it. three only logs what is thrown while it builds. */
export function onlyOn(device: GPUDevice, node: Node<'vec4'>): Node<'vec4'> {
  return TSL.Fn(({ renderer }: NodeBuilder) =>
    problemWith(renderer, device)
      ? TSL.uniform(new THREE.Vector4()).onObjectUpdate(() => checkRenderer(renderer, device))
      : node,
  )();
}

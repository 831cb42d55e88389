// The flood on either of Babylon's engines, as a texture that it can bind.
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import type { Box } from '../core/box.js';
import { invalidArgument } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { FloodLight } from '../flood/flood-light.js';
import { GlFloodLight, type GlFloodLightOptions } from '../webgl/gl-flood-light.js';

/** It lasts until its context is lost. */
export interface FloodSource {
  readonly light: { readonly window: Box; moveTo(origin: Vec3): void; destroy(): void };
  readonly texture: InternalTexture;
  update(): void;
}

async function onWebGpu(
  engine: WebGPUEngine,
  canvas: HTMLCanvasElement,
  { world, bounds }: GlFloodLightOptions,
): Promise<FloodSource> {
  // Babylon does not give out its device, but its canvas does.
  const device = canvas.getContext('webgpu')?.getConfiguration()?.device;
  if (!device) throw invalidArgument('engine', engine, 'started: call `await engine.initAsync()` first');
  const light = await FloodLight.create(device, { world, bounds });
  const texture = Object.assign(engine.wrapWebGPUTexture(light.texture), {
    is3D: true,
    depth: light.texture.depthOrArrayLayers,
    type: Constants.TEXTURETYPE_UNSIGNED_INTEGER,
    samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE,
  });
  // This is what makes its view.
  engine.updateWrappedWebGPUTexture(texture, light.texture);
  const update = (): void => {
    const encoder = device.createCommandEncoder();
    light.encode(encoder);
    device.queue.submit([encoder.finish()]);
  };
  return { light, texture, update };
}

function onWebGl(engine: Engine, canvas: HTMLCanvasElement, options: GlFloodLightOptions): FloodSource {
  const gl = canvas.getContext('webgl2');
  if (!gl) throw invalidArgument('engine', engine, 'on WebGL 2 or WebGPU, not on WebGL 1');
  const light = new GlFloodLight(gl, options);
  // Wrapping sets a 2D texture's filters, so an empty one goes first.
  const placeholder = gl.createTexture();
  const texture = engine.wrapWebGLTexture(placeholder, false, Constants.TEXTURE_NEAREST_SAMPLINGMODE);
  engine.updateWrappedWebGLTexture(Object.assign(texture, { is2DArray: true }), light.texture);
  gl.deleteTexture(placeholder);
  return { light, texture, update: () => light.update() };
}

export async function createSource(engine: AbstractEngine, options: GlFloodLightOptions): Promise<FloodSource> {
  const canvas = engine?.getRenderingCanvas?.();
  if (!canvas) throw invalidArgument('engine', engine, 'a Babylon.js Engine or WebGPUEngine with a canvas');
  return engine.isWebGPU
    ? onWebGpu(engine as WebGPUEngine, canvas, options)
    : onWebGl(engine as Engine, canvas, options);
}

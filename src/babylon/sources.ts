// The flood on either of Babylon's engines, as textures that it can bind.
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { invalidArgument } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { glSurroundingsOf, gpuSurroundingsOf, type Surroundings, type TextureName } from '../engines/surroundings.js';
import { checkVersion } from '../engines/versions.js';
import { FloodLight } from '../flood/flood-light.js';
import { GlFloodLight, type GlFloodLightOptions } from '../webgl/gl-flood-light.js';

/** It lasts until its context is lost. */
export interface FloodSource {
  readonly light: FloodLight | GlFloodLight;
  readonly surroundings: Pick<Surroundings<unknown>, 'matrices' | 'prepare'>;
  texture(name: TextureName): ThinTexture;
  update(origin: Vec3): void;
}

/** Fulgur frees its own textures, so the wrappers are only dropped. */
function wrapping<Texture extends object>(
  surroundings: Surroundings<Texture>,
  wrap: (texture: Texture) => InternalTexture,
): FloodSource['texture'] {
  const wrappers = new WeakMap<Texture, ThinTexture>();
  return (name) => {
    const texture = surroundings.texture(name);
    if (!wrappers.has(texture)) wrappers.set(texture, new ThinTexture(wrap(texture)));
    return wrappers.get(texture)!;
  };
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
  const surroundings = gpuSurroundingsOf(light);
  const texture = wrapping(surroundings, (own) => {
    const wrapped = Object.assign(engine.wrapWebGPUTexture(own), {
      is3D: own.dimension === '3d',
      depth: own.depthOrArrayLayers,
      type: Constants.TEXTURETYPE_UNSIGNED_INTEGER,
      samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE,
    });
    // This is what makes its view.
    engine.updateWrappedWebGPUTexture(wrapped, own);
    return wrapped;
  });
  const update = (origin: Vec3): void => {
    light.moveTo(origin);
    const encoder = device.createCommandEncoder();
    light.encode(encoder);
    device.queue.submit([encoder.finish()]);
    surroundings.follow();
  };
  return { light, surroundings, texture, update };
}

function onWebGl(engine: Engine, canvas: HTMLCanvasElement, options: GlFloodLightOptions): FloodSource {
  const gl = canvas.getContext('webgl2');
  if (!gl) throw invalidArgument('engine', engine, 'on WebGL 2 or WebGPU, not on WebGL 1');
  const light = new GlFloodLight(gl, options);
  const surroundings = glSurroundingsOf(light);
  const texture = wrapping(surroundings, (own) => {
    // Wrapping sets a 2D texture's filters, so an empty one goes first.
    const placeholder = gl.createTexture();
    const wrapped = engine.wrapWebGLTexture(placeholder, false, Constants.TEXTURE_NEAREST_SAMPLINGMODE);
    wrapped._hardwareTexture!.set(own);
    wrapped.is2DArray = true;
    gl.deleteTexture(placeholder);
    return wrapped;
  });
  const update = (origin: Vec3): void => {
    light.moveTo(origin);
    light.update();
  };
  return { light, surroundings, texture, update };
}

export async function createSource(engine: AbstractEngine, options: GlFloodLightOptions): Promise<FloodSource> {
  const canvas = engine?.getRenderingCanvas?.();
  if (!canvas) throw invalidArgument('engine', engine, 'a Babylon.js Engine or WebGPUEngine with a canvas');
  const { Version: version } = engine.constructor as typeof AbstractEngine;
  checkVersion('fulgur/babylon', 'Babylon.js', version, '6.0');
  if (!engine.isWebGPU) return onWebGl(engine as Engine, canvas, options);
  checkVersion('Under WebGPUEngine, fulgur/babylon', 'Babylon.js', version, '9.37', 'Under Engine it works from 6.0.');
  return onWebGpu(engine as WebGPUEngine, canvas, options);
}

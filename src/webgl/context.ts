import { invalidArgument } from '../core/errors.js';
import { withTexture } from './upload-state.js';

export function checkContext(gl: WebGL2RenderingContext | WebGLRenderingContext): WebGL2RenderingContext {
  if (typeof (gl as WebGL2RenderingContext)?.texStorage3D === 'function') return gl as WebGL2RenderingContext;
  throw invalidArgument('gl', gl, 'a WebGL 2 context');
}

/** A 2D array without filtering, which a texture of integers does not allow. */
export function createIntegerTexture(
  gl: WebGL2RenderingContext,
  format: number,
  [width, height, layers]: readonly number[],
): WebGLTexture {
  const texture = gl.createTexture();
  withTexture(gl, texture, () => {
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, format, width, height, layers);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D_ARRAY, filter, gl.NEAREST);
  });
  return texture;
}

import type { TexelStore } from '../grid/texel-store.js';
import { createIntegerTexture } from './context.js';
import { withTexture } from './upload-state.js';

/** Every texture is an `RGBA32UI` 2D array, a flat one too, so that one kind of sampler serves them all. */
export class GlTexelStore implements TexelStore<WebGLTexture> {
  readonly maxSide: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #bytes = new Map<WebGLTexture, number>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    // A lost context answers null.
    this.maxSide = (gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) as number | null) ?? 256;
  }

  get byteLength(): number {
    return [...this.#bytes.values()].reduce((sum, bytes) => sum + bytes, 0);
  }

  create(_name: string, [width, height, layers = 1]: readonly number[]): WebGLTexture {
    const texture = createIntegerTexture(this.#gl, this.#gl.RGBA32UI, [width, height, layers]);
    this.#bytes.set(texture, 16 * width * height * layers);
    return texture;
  }

  write(texture: WebGLTexture, origin: readonly number[], size: readonly number[], texels: Uint32Array): void {
    const gl = this.#gl;
    const [x, y, z = 0] = origin;
    const [width, height, layers = 1] = size;
    withTexture(gl, texture, () =>
      gl.texSubImage3D(
        gl.TEXTURE_2D_ARRAY,
        0,
        x,
        y,
        z,
        width,
        height,
        layers,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        texels,
      ),
    );
  }

  release(texture: WebGLTexture): void {
    this.#bytes.delete(texture);
    // Deleting one from before a loss of the context is an error.
    if (this.#gl.isTexture(texture)) this.#gl.deleteTexture(texture);
  }

  destroy(): void {
    for (const texture of this.#bytes.keys()) this.release(texture);
  }
}

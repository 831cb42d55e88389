/** By context: the unpack settings that have been read, and have not been changed since. */
const knownSettings = /* @__PURE__ */ new WeakMap<WebGL2RenderingContext, Map<number, number>>();

/**
 * Chrome asks its GPU process for the row length and the image height, and so waits for every command before. A wrapper
 * around the context's `pixelStorei` tells when they must be asked for again.
 */
function watchSettings(gl: WebGL2RenderingContext): Map<number, number> {
  const known = new Map<number, number>();
  const pixelStorei = gl.pixelStorei.bind(gl);
  gl.pixelStorei = (name, value) => {
    if (known.get(name) !== value) known.delete(name);
    pixelStorei(name, value);
  };
  gl.canvas.addEventListener('webglcontextlost', () => known.clear());
  knownSettings.set(gl, known);
  return known;
}

/** Runs `upload` with the texture bound, and leaves the state as it was, since an engine keeps its own copy of that. */
export function withTexture(gl: WebGL2RenderingContext, texture: WebGLTexture, upload: () => void): void {
  const slowToRead: number[] = [gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT];
  const settings = [
    ...slowToRead,
    gl.UNPACK_FLIP_Y_WEBGL,
    gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    gl.UNPACK_SKIP_PIXELS,
    gl.UNPACK_SKIP_ROWS,
    gl.UNPACK_SKIP_IMAGES,
    gl.UNPACK_ALIGNMENT,
  ];
  const known = knownSettings.get(gl) ?? watchSettings(gl);
  const before = settings.map((name) => known.get(name) ?? (gl.getParameter(name) as number));
  const [boundTexture, boundBuffer] = [gl.TEXTURE_BINDING_2D_ARRAY, gl.PIXEL_UNPACK_BUFFER_BINDING].map(
    (name) => gl.getParameter(name) as WebGLTexture | null,
  );
  const wantedOf = (name: number): number => (name === gl.UNPACK_ALIGNMENT ? 4 : 0);
  const others = settings.filter((name, at) => Number(before[at]) !== wantedOf(name));
  for (const name of others) gl.pixelStorei(name, wantedOf(name));
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
  upload();
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, boundTexture);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, boundBuffer);
  for (const name of others) gl.pixelStorei(name, before[settings.indexOf(name)]);
  if (!gl.isContextLost()) slowToRead.forEach((name, at) => known.set(name, before[at]));
}

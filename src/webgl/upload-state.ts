/** Runs `upload` with the texture bound, and leaves the state as it was, since an engine keeps its own copy of that. */
export function withTexture(gl: WebGL2RenderingContext, texture: WebGLTexture, upload: () => void): void {
  const settings = [
    gl.UNPACK_FLIP_Y_WEBGL,
    gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    gl.UNPACK_ROW_LENGTH,
    gl.UNPACK_IMAGE_HEIGHT,
    gl.UNPACK_SKIP_PIXELS,
    gl.UNPACK_SKIP_ROWS,
    gl.UNPACK_SKIP_IMAGES,
    gl.UNPACK_ALIGNMENT,
  ];
  const before = settings.map((name) => gl.getParameter(name) as number);
  const [boundTexture, boundBuffer] = [gl.TEXTURE_BINDING_2D_ARRAY, gl.PIXEL_UNPACK_BUFFER_BINDING].map(
    (name) => gl.getParameter(name) as WebGLTexture | null,
  );
  for (const name of settings) gl.pixelStorei(name, name === gl.UNPACK_ALIGNMENT ? 4 : 0);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
  upload();
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, boundTexture);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, boundBuffer);
  settings.forEach((name, at) => gl.pixelStorei(name, before[at]));
}

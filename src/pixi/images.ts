// The picture behind a PixiJS texture, as a light layer can take it.
import { Texture, type Renderer, type TextureSource } from 'pixi.js';
import type { SpriteImage } from '../canvas/sprite-image.js';
import { invalidArgument } from '../core/errors.js';

const copies = /* @__PURE__ */ new WeakMap<TextureSource, SpriteImage>();

function copyOf(source: TextureSource, renderer: Renderer): SpriteImage {
  const { resource, pixelWidth, pixelHeight } = source;
  const isBytes = resource instanceof Uint8Array && resource.length === 4 * pixelWidth * pixelHeight;
  if (isBytes) return new ImageData(Uint8ClampedArray.from(resource), pixelWidth, pixelHeight);
  return renderer.extract.canvas(new Texture({ source })) as HTMLCanvasElement;
}

/** One from bytes, such as `Texture.WHITE`, or one that PixiJS has drawn, is copied when first seen. */
export function imageOf(name: string, texture: Texture, renderer: Renderer): SpriteImage {
  if (!(texture instanceof Texture)) throw invalidArgument(name, texture, 'a Texture');
  const { source } = texture;
  if (source.resource && !ArrayBuffer.isView(source.resource)) return source.resource;
  if (!copies.has(source)) copies.set(source, copyOf(source, renderer));
  return copies.get(source)!;
}

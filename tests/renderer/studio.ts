import { Renderer, type Frame, type Pixels, type RendererOptions } from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { onTestFinished } from 'vitest';
import { device, submit } from '../support/gpu.js';

export interface Studio {
  readonly renderer: Renderer;
  /** Submits a frame without reading it. */
  draw(frame: Omit<Frame, 'target'>): void;
  shoot(frame: Omit<Frame, 'target'>): Promise<Pixels>;
}

/** A renderer and a target, for the length of one test. */
export async function createStudio(
  options: Omit<RendererOptions, 'format'>,
  size: readonly number[] = [128, 128],
): Promise<Studio> {
  const renderer = await Renderer.create(device, { ...options, format: 'rgba8unorm' });
  const target = createPictureTarget(device, size);
  onTestFinished(() => [renderer, target].forEach((owned) => owned.destroy()));
  const draw = (frame: Omit<Frame, 'target'>): void =>
    submit((encoder) => renderer.encode(encoder, { ...frame, target }));
  const shoot = (frame: Omit<Frame, 'target'>): Promise<Pixels> => {
    draw(frame);
    return readPicture(device, target);
  };
  return { renderer, draw, shoot };
}

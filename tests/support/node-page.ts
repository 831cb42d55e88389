// Lets a program that is written for a page run in Node. Only the page is a stand-in: the GPU is real.
import type { Pixels } from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { onTestFinished, vi } from 'vitest';
import { device } from './gpu.js';

export interface NodePage {
  /** Runs the callbacks that wait for an animation frame, at a time in milliseconds. Returns how many there were. */
  frame(now: number): number;
  /** What the canvas shows. */
  picture(): Promise<Pixels>;
}

/** For one test: a page with the shared device, a canvas of `size`, and `files` to fetch. */
export function standInForPage(size: readonly number[], files: Record<string, Uint8Array> = {}): NodePage {
  const texture = createPictureTarget(device, size);
  onTestFinished(() => texture.destroy());
  let isConfigured = false;
  const context = {
    configure: (given: GPUCanvasConfiguration) =>
      void (isConfigured = given.device === device && given.format === texture.format),
    getCurrentTexture(): GPUTexture {
      if (!isConfigured) throw new Error('The context is not configured.');
      return texture;
    },
  };
  const adapter = { requestDevice: async () => device };
  const gpu = { requestAdapter: async () => adapter, getPreferredCanvasFormat: () => texture.format };
  const waiting: FrameRequestCallback[] = [];
  vi.stubGlobal('navigator', { gpu });
  vi.stubGlobal('document', { querySelector: () => ({ getContext: () => context }) });
  vi.stubGlobal('requestAnimationFrame', (callback: FrameRequestCallback) => waiting.push(callback));
  vi.stubGlobal('fetch', async (name: string) => new Response(files[name].slice()));
  return {
    frame: (now) => waiting.splice(0).map((callback) => callback(now)).length,
    picture: () => readPicture(device, texture),
  };
}

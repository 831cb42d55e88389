// Draws frames at a size that the adapter can keep up with, and rests on a sharp one when nothing moves.
import { AdaptiveResolution } from '../shell/resolution.js';
import type { Shell } from '../shell/shell.js';

export interface Animation {
  resize(width: number, height: number): void;
  /** Returns true while the picture changes by itself. */
  frame(elapsed: number): boolean;
}

/** An engine's own context or device does not tell this in the same way, so a spare context is asked. */
export function isSoftware(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  const about = gl?.getExtension('WEBGL_debug_renderer_info');
  const name = String(about && gl?.getParameter(about.UNMASKED_RENDERER_WEBGL));
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** Resolves when the frame has been drawn. Waiting keeps a slow adapter from falling behind the input. */
async function finished(canvas: HTMLCanvasElement): Promise<void> {
  const gl = canvas.getContext('webgl2');
  if (gl) return gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const device = canvas.getContext('webgpu')?.getConfiguration()?.device;
  // The engine deals with a lost device.
  await device?.queue.onSubmittedWorkDone().catch(() => {});
}

export async function animate(shell: Shell, isSlow: boolean, animation: Animation): Promise<never> {
  const { canvas } = shell;
  const resolution = new AdaptiveResolution(isSlow);
  let [frames, lastFrame, isMoving, isSharp] = [0, performance.now(), true, false];
  for (;;) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    const milliseconds = now - lastFrame;
    const isResting: boolean = !isMoving && shell.isQuietSince(lastFrame);
    if (isResting && isSharp) continue;
    if (frames > 0 && !isSharp) resolution.record(milliseconds, canvas.width);
    const full = shell.size.map((side) => Math.ceil(side * Math.min(devicePixelRatio, isSlow ? 1 : 2)));
    const [width, height] = isResting ? full : resolution.sizeFor(full);
    if (width !== canvas.width || height !== canvas.height || frames === 0) animation.resize(width, height);
    isMoving = animation.frame(isSharp ? 0 : Math.min(milliseconds / 1000, 0.5));
    [lastFrame, isSharp] = [now, isResting && !isMoving];
    if (isSlow) await finished(canvas);
    Object.assign(document.body.dataset, { ready: 'true', frames: ++frames, resting: isSharp });
  }
}

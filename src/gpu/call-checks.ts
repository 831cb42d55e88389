// The arguments of every part's `encode` and `draw`. They are checked first, also in a frame with nothing to do.
import { invalidArgument } from '../core/errors.js';
import type { PassTimer } from './pass-timer.js';
import type { View } from './view.js';

export function checkEncoding(encoder: GPUCommandEncoder, timer?: PassTimer): void {
  if (typeof encoder?.beginComputePass !== 'function') throw invalidArgument('encoder', encoder, 'a GPUCommandEncoder');
  if (timer && typeof timer.pass !== 'function') throw invalidArgument('timer', timer, 'a PassTimer');
}

export function checkPass(pass: GPURenderPassEncoder): void {
  if (typeof pass?.draw !== 'function') throw invalidArgument('pass', pass, 'a GPURenderPassEncoder');
}

export function checkView(view: View): void {
  if (!view?.bindGroup) throw invalidArgument('view', view, 'a View');
}

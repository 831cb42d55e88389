// What keeps a frame that throws from losing work.

/** Runs `record`. If it throws, its commands may never be submitted, so the part will do all its work again. */
export function recordOrUndo(part: { invalidate(): void }, record: () => void): void {
  try {
    record();
  } catch (error) {
    part.invalidate();
    throw error;
  }
}

/** Ends the pass even if `draw` throws, so that the caller's other commands in that encoder can still be submitted. */
export function drawAndEnd(pass: GPURenderPassEncoder, draw: (pass: GPURenderPassEncoder) => void): void {
  try {
    draw(pass);
  } finally {
    pass.end();
  }
}

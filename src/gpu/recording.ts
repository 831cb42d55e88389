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

export interface PointerHandlers {
  /** A press that ended where it began. */
  click?(point: number[], event: PointerEvent): void;
  /** Offered each press. Return a function to take the drag that may follow. */
  grab?(point: number[], event: PointerEvent): ((point: number[]) => void) | undefined;
  /** Any drag that was not taken. */
  drag(moved: number[], event: PointerEvent): void;
  /** Above 1 to move away. */
  zoom(factor: number, point: number[]): void;
  /** After any of the above. */
  changed(): void;
}

const CLICK_PIXELS = 4;

/** Tells clicks from drags, and pinches from both. */
export function watchPointer(canvas: HTMLElement, handlers: PointerHandlers): void {
  const pointers = new Map<number, number[]>();
  let travelled = 0;
  let taken: ((point: number[]) => void) | undefined;
  const spread = (): number => {
    const [a, b] = [...pointers.values()];
    return Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pointers.size > 1 ? Infinity : 0;
    taken = handlers.grab?.([event.offsetX, event.offsetY], event);
    handlers.changed();
  });
  canvas.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const point = [event.offsetX, event.offsetY];
    const before = pointers.size === 2 ? spread() : 0;
    pointers.set(event.pointerId, point);
    travelled += Math.hypot(point[0] - last[0], point[1] - last[1]);
    if (before > 0) handlers.zoom(before / spread(), point);
    else if (taken) taken(point);
    else if (travelled > CLICK_PIXELS) handlers.drag([point[0] - last[0], point[1] - last[1]], event);
    handlers.changed();
  });
  canvas.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && travelled <= CLICK_PIXELS && !taken)
      handlers.click?.([event.offsetX, event.offsetY], event);
    handlers.changed();
  });
  canvas.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    handlers.zoom(Math.exp(Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 150) * 0.0012), [
      event.offsetX,
      event.offsetY,
    ]);
    handlers.changed();
  };
  canvas.addEventListener('wheel', wheel, { passive: false });
}

/** The codes of the keys that are held down, except while typing in a field. */
export function watchKeys(changed: () => void): ReadonlySet<string> {
  const held = new Set<string>();
  addEventListener('keydown', (event) => {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey) return;
    held.add(event.code);
    changed();
  });
  addEventListener('keyup', (event) => held.delete(event.code), { capture: true });
  addEventListener('blur', () => held.clear());
  return held;
}

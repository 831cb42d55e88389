export interface Click {
  /** The right button, or a finger that was held still. */
  readonly isSecondary: boolean;
  readonly altKey: boolean;
}

export interface PointerHandlers {
  /** A press that ended where it began, whether or not `grab` took it. */
  click?(point: number[], click: Click): void;
  /** Offered each press. Return a function to take the drag that may follow. */
  grab?(point: number[], event: PointerEvent): ((point: number[]) => void) | undefined;
  /** Any drag that was not taken. */
  drag(moved: number[], event: PointerEvent): void;
  /** Two fingers that move together. */
  slide(moved: number[]): void;
  /** Above 1 to move away. */
  zoom(factor: number, point: number[]): void;
  /** After any of the above. */
  changed(): void;
}

const CLICK_PIXELS = 4;
/** A finger wobbles more than a mouse. */
const TAP_PIXELS = 10;
const HOLD_MILLISECONDS = 500;

const pointOf = ({ offsetX, offsetY }: MouseEvent): number[] => [offsetX, offsetY];
const between = (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Tells clicks from drags, and pinches from both. */
export function watchPointer(canvas: HTMLElement, handlers: PointerHandlers): void {
  const pointers = new Map<number, number[]>();
  let press = { point: [0, 0], time: 0 };
  let isClick = false;
  let taken: ((point: number[]) => void) | undefined;
  const spread = (): number => {
    const [a, b] = [...pointers.values()];
    return between(a, b) || 1;
  };
  const middle = (): number[] => {
    const [a, b = a] = [...pointers.values()];
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    press = { point: pointOf(event), time: event.timeStamp };
    pointers.set(event.pointerId, press.point);
    isClick = pointers.size === 1;
    taken = isClick ? handlers.grab?.(press.point, event) : undefined;
    handlers.changed();
  });
  canvas.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const point = pointOf(event);
    const moved = [point[0] - last[0], point[1] - last[1]];
    const before = pointers.size === 2 ? spread() : 0;
    const anchor = middle();
    pointers.set(event.pointerId, point);
    isClick &&= between(point, press.point) <= (event.pointerType === 'mouse' ? CLICK_PIXELS : TAP_PIXELS);
    if (isClick) return;
    if (before > 0) {
      handlers.zoom(before / spread(), anchor);
      handlers.slide(moved.map((pixels) => pixels / 2));
    } else if (taken) taken(point);
    else handlers.drag(moved, event);
    handlers.changed();
  });
  canvas.addEventListener('pointerup', (event) => {
    const { button, altKey, pointerType, timeStamp } = event;
    const wasHeld = pointerType !== 'mouse' && timeStamp - press.time >= HOLD_MILLISECONDS;
    if (pointers.delete(event.pointerId) && isClick && (button === 0 || button === 2))
      handlers.click?.(pointOf(event), { isSecondary: button === 2 || wasHeld, altKey });
    handlers.changed();
  });
  canvas.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    handlers.zoom(Math.exp(Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 150) * 0.0012), pointOf(event));
    handlers.changed();
  };
  canvas.addEventListener('wheel', wheel, { passive: false });
}

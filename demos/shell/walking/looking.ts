// The mouse and a finger on the picture. A drag always looks around, and a click takes the mouse to do so without one.
import type { Actions } from './actions.js';

const RADIANS_PER_PIXEL = { locked: 0.0025, dragged: 0.005 };
const CLICK_PIXELS = 4;

export function watchLooking(canvas: HTMLElement, actions: Actions): void {
  let drag: { id: number; x: number; y: number; length: number } | undefined;
  let hasBeenLocked = false;
  const isLocked = (): boolean => document.pointerLockElement === canvas;
  const use = (button: number): void => {
    if (button === 0) actions.breakBlock();
    if (button === 2) actions.placeBlock();
  };
  const lock = async (): Promise<void> => {
    try {
      await canvas.requestPointerLock();
      hasBeenLocked = true;
    } catch {
      // Where the mouse can never be taken, a click must still break. Just after Esc, a refusal is only for a moment.
      if (!hasBeenLocked) use(0);
    }
  };

  // A second button that goes down gives no pointer event.
  canvas.addEventListener('mousedown', ({ button }) => isLocked() && use(button));
  canvas.addEventListener('pointerdown', ({ pointerId, clientX, clientY }) => {
    if (isLocked()) return;
    canvas.setPointerCapture(pointerId);
    drag = { id: pointerId, x: clientX, y: clientY, length: 0 };
  });
  canvas.addEventListener('pointermove', ({ pointerId, clientX, clientY, movementX, movementY }) => {
    if (isLocked()) actions.turn(movementX * RADIANS_PER_PIXEL.locked, -movementY * RADIANS_PER_PIXEL.locked);
    if (drag?.id !== pointerId) return;
    const [right, down] = [clientX - drag.x, clientY - drag.y];
    drag = { id: pointerId, x: clientX, y: clientY, length: drag.length + Math.hypot(right, down) };
    actions.turn(right * RADIANS_PER_PIXEL.dragged, -down * RADIANS_PER_PIXEL.dragged);
  });
  canvas.addEventListener('pointerup', ({ pointerId, pointerType, button }) => {
    if (drag?.id !== pointerId) return;
    const isClick = drag.length <= CLICK_PIXELS && pointerType === 'mouse';
    drag = undefined;
    if (isClick && button === 0) void lock();
    else if (isClick) use(button);
  });
  canvas.addEventListener('pointercancel', () => (drag = undefined));
}

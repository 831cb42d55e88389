// Hands the mouse, fingers and keys to the open tab's tool.
import type { LightMap } from 'fulgur';
import { onKey } from '../shell/keys.js';
import { watchPointer } from '../shell/pointer.js';
import type { Shell } from '../shell/shell.js';
import { finishPolygon } from './tools/shapes.js';
import type { Drag, Editor, Press } from './tools/tool.js';
import { TOOLS } from './tools/tools.js';

const MOUSE_REACH_PIXELS = 12;
const FINGER_REACH_PIXELS = 22;

/** One pointer's stay on the picture. */
interface Gesture {
  readonly press: Press;
  /** An undo or another tab may put another map in its place, which ends the gesture. */
  readonly map: LightMap;
  /** Whether the tool has been offered the press. */
  isOffered: boolean;
  drag?: Drag;
}

export function watchInput(shell: Shell, editor: Editor, changed: () => void): void {
  const { workspace, state } = editor;
  const { view } = state;
  const attempt = (action: () => unknown): void => void shell.attempt(action);
  let gesture: Gesture | undefined;

  const offer = (offered: Gesture): void => {
    if (offered.isOffered || offered.map !== workspace.map) return;
    offered.isOffered = true;
    attempt(() => (offered.drag = TOOLS[state.tab].press(editor, offered.press)));
  };
  const grab = (pixel: number[], event: PointerEvent): ((pixel: number[]) => void) | undefined => {
    gesture = undefined;
    if (event.button === 1 || event.shiftKey) return undefined;
    const isFinger = event.pointerType === 'touch';
    const reach = (isFinger ? FINGER_REACH_PIXELS : MOUSE_REACH_PIXELS) / view.zoom;
    const press = { point: view.toMap(pixel), reach, isSecondary: event.button === 2 };
    const begun: Gesture = (gesture = { press, map: workspace.map, isOffered: false });
    // A finger may be the first of two, so it does nothing until it moves or lifts.
    if (!isFinger) offer(begun);
    let last = pixel;
    return (next) => {
      offer(begun);
      if (!begun.drag) view.pan([next[0] - last[0], next[1] - last[1]]);
      else if (gesture === begun && begun.map === workspace.map) attempt(() => begun.drag!(view.toMap(next)));
      last = next;
    };
  };
  const click = (): void => {
    if (!gesture) return;
    offer(gesture);
    const { drag, press } = gesture;
    if (!drag) attempt(() => TOOLS[state.tab].click?.(editor, press));
  };
  watchPointer(shell.canvas, {
    grab,
    click,
    drag: (moved) => view.pan(moved),
    slide: (moved) => view.pan(moved),
    zoom: (factor, pixel) => view.zoomAt(pixel, factor),
    changed,
  });

  const end = (settle: () => void): void => {
    if (!gesture) return;
    gesture = undefined;
    settle();
    changed();
  };
  const takeBack = (): void => {
    state.lantern.goal = undefined;
    if (gesture?.drag) end(() => workspace.revert());
    gesture = undefined;
  };
  shell.canvas.addEventListener('pointerdown', ({ isPrimary }) => isPrimary || takeBack());
  for (const type of ['pointerup', 'pointercancel'])
    shell.canvas.addEventListener(type, () => end(() => workspace.commit()));
  shell.canvas.addEventListener('pointermove', ({ offsetX, offsetY, pointerType }) => {
    state.hover = pointerType === 'touch' ? undefined : view.toMap([offsetX, offsetY]);
    if (state.carried && state.hover) state.carried = { ...state.carried, position: state.hover };
    if (state.carried || state.sketch) shell.redraw();
  });

  const pressKey = ({ key, target }: KeyboardEvent): void => {
    if (key === 'Escape') {
      if (gesture) takeBack();
      else state.letGo();
    } else if (key === 'Enter' && target === shell.canvas) finishPolygon(editor);
    else if (key === 'Delete' || key === 'Backspace') {
      gesture = undefined;
      if (!state.sketch?.points.pop()) TOOLS[state.tab].removeSelected?.(editor);
    } else return;
    workspace.commit();
    changed();
  };
  onKey((event) => attempt(() => pressKey(event)));
}

import { grabLantern } from './walk.js';
import { shifted, type Editor, type Tool } from './tool.js';

export function carryNewLight({ state, say }: Editor): void {
  state.letGo();
  state.carried = { position: state.view.middle, color: '#ffd9a0', radius: 200, luminosity: 1.8 };
  say('Click or tap to place the light.');
}

export function removeLight({ workspace, state, say }: Editor): void {
  if (state.light === undefined) return;
  workspace.map.lights.remove(state.light);
  state.light = undefined;
  say('Removed the light.');
}

export const lightsTool: Tool = {
  help: {
    mouse: 'Drag a light to move it, right-click to remove it.',
    touch: 'Tap a light to edit it, drag to move it.',
  },
  press(editor, press) {
    const { workspace, state, say } = editor;
    const { lights } = workspace.map;
    const { point, reach, isSecondary } = press;
    if (isSecondary) return undefined;
    const placed =
      state.carried && lights.add({ ...state.carried, position: point.map(Math.round), layer: state.layer });
    const handle = placed ?? lights.pick(point, reach, state.layer);
    if (handle === undefined) return grabLantern(editor, press);
    state.letGo();
    state.light = handle;
    const { name = 'a light', position } = lights.get(handle);
    say(placed ? 'Placed a light.' : `Selected ${name}.`);
    return (to) => lights.move(handle, shifted(position, point, to));
  },
  click(editor, { point, reach, isSecondary }) {
    const { workspace, state, say } = editor;
    const removed = isSecondary && !state.carried ? workspace.map.lights.pick(point, reach, state.layer) : undefined;
    state.letGo();
    state.light = removed;
    if (removed === undefined) say('Nothing is selected.');
    else removeLight(editor);
  },
  removeSelected: removeLight,
};

import { distance, shifted, type Drag, type Editor, type Press, type Tool } from './tool.js';

const PIXELS_PER_SECOND = 170;

export function grabLantern({ state: { lantern }, say }: Editor, { point, reach }: Press): Drag | undefined {
  const { position } = lantern;
  if (distance(point, position) > reach) return undefined;
  say('Drag the lantern anywhere.');
  return (to) => lantern.place(shifted(position, point, to));
}

/** Walks the lantern by the keys that are held, or to its goal. Returns true while it is under way. */
export function walkLantern({ workspace, state, say }: Editor, keys: ReadonlySet<string>, seconds: number): boolean {
  const { lantern, layer } = state;
  const held = (...codes: string[]): number => Number(codes.some((code) => keys.has(code)));
  const heading = [
    held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
    held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'),
  ];
  const isSteered = heading.some(Boolean);
  if (!isSteered && !lantern.goal) return false;
  const reached = isSteered
    ? lantern.walk(workspace.map, layer, heading, PIXELS_PER_SECOND * seconds)
    : lantern.approachGoal(workspace.map, layer, PIXELS_PER_SECOND * seconds);
  state.view.follow(lantern.position);
  if (reached !== layer) {
    state.enterLayer(reached);
    say(`Now on the layer ${state.layer}.`);
  }
  return true;
}

export const walkTool: Tool = {
  help: {
    mouse: 'Click where the lantern should walk, or drag it over walls.',
    touch: 'Tap where the lantern should walk, or drag it over walls.',
  },
  press(editor, press) {
    if (press.isSecondary) return undefined;
    const lead: Drag = (point) => (editor.state.lantern.goal = point);
    const carry = grabLantern(editor, press);
    if (!carry) lead(press.point);
    return carry ?? lead;
  },
};

// What the pointer and the keys do.
import type { Tile } from 'fulgur';
import { onKey, watchKeys, type ReadKeys } from '../shell/keys.js';
import { watchPointer } from '../shell/pointer.js';
import type { Shell } from '../shell/shell.js';
import type { EditorState } from './state.js';
import type { Workspace } from './workspace.js';

const PICK_PIXELS = 14;
const WALK_SPEED = 170;
const WALKER_RADIUS = 8;

export class Tools {
  /** Called when the selection or the layer changes. */
  onChange = (): void => {};
  readonly #shell: Shell;
  readonly #workspace: Workspace;
  readonly #state: EditorState;
  readonly #readKeys: ReadKeys;

  constructor(shell: Shell, workspace: Workspace, state: EditorState) {
    [this.#shell, this.#workspace, this.#state] = [shell, workspace, state];
    this.#readKeys = watchKeys(() => shell.redraw());
    watchPointer(shell.canvas, {
      grab: (pixel, event) => this.#grab(pixel, event),
      click: (pixel, { isSecondary }) => isSecondary && state.tab === 'Lights' && this.#removeAt(pixel),
      drag: (moved) => (state.centre = state.centre.map((value, axis) => value - moved[axis] / state.zoom)),
      zoom: (factor, pixel) => this.#zoom(factor, pixel),
      changed: () => shell.redraw(),
    });
    shell.canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
      if (!state.carried) return;
      state.carried = { ...state.carried, position: state.toMap([offsetX, offsetY]) };
      shell.redraw();
    });
    shell.canvas.addEventListener('pointerup', () => workspace.commit());
    onKey((event) => void shell.attempt(() => this.#press(event)));
  }

  carryNewLight(): void {
    this.#state.carried = { position: this.#state.centre, color: '#ffd9a0', radius: 200, luminosity: 1.8 };
    this.#shell.say('Click to place the light.');
  }

  removeSelected(): void {
    if (this.#state.selected === undefined) return;
    this.#workspace.map.lights.remove(this.#state.selected);
    this.#workspace.commit();
    this.#select(undefined, 'Removed the light.');
  }

  travel(steps: number): void {
    const [done, verb] = steps < 0 ? ['Undone.', 'undo'] : ['Redone.', 'redo'];
    this.#shell.say(this.#workspace.travel(steps) ? done : `Nothing to ${verb}.`);
  }

  /** Walks the lantern by the keys that are held. Returns true if any is. */
  walk(elapsed: number): boolean {
    const [state, { map }] = [this.#state, this.#workspace];
    const keys = this.#readKeys(elapsed);
    const held = (...codes: string[]): number => Number(codes.some((code) => keys.held.has(code)));
    const heading = [
      held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
      held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'),
    ];
    if (Math.hypot(...heading) === 0) return false;
    // A pixel at a time, so that a slow frame skips no wall and no stair.
    for (let step = 0; step < (WALK_SPEED * keys.seconds) / Math.hypot(...heading); step++) {
      for (const axis of [0, 1]) {
        const ahead = state.walker.with(axis, state.walker[axis] + WALKER_RADIUS * heading[axis]);
        if (!map.getTile(map.tileAt(ahead), state.layer).solid)
          state.walker = state.walker.with(axis, state.walker[axis] + heading[axis]);
      }
      const layer = map.layerAt(state.walker, state.layer);
      if (layer === state.layer) continue;
      state.layer = layer;
      this.#select(undefined, `Now on the layer ${layer}.`);
    }
    const slack = this.#shell.size.map((side) => (0.3 * side) / state.zoom);
    state.centre = state.centre.map((value, axis) =>
      Math.min(Math.max(value, state.walker[axis] - slack[axis]), state.walker[axis] + slack[axis]),
    );
    return true;
  }

  #select(handle: number | undefined, message: string): void {
    this.#state.selected = handle;
    this.#shell.say(message);
    this.onChange();
  }

  #lightAt(pixel: readonly number[]): number | undefined {
    const state = this.#state;
    return this.#workspace.map.lights.pick(state.toMap(pixel), PICK_PIXELS / state.zoom, state.layer);
  }

  #grab(pixel: number[], { button, shiftKey }: PointerEvent): ((pixel: number[]) => void) | undefined {
    const [state, { lights }] = [this.#state, this.#workspace.map];
    if (button === 1 || shiftKey) return undefined;
    if (state.tab !== 'Lights') return this.#paintFrom(pixel, button === 0);
    if (button !== 0) return undefined;
    const placed =
      state.carried &&
      lights.add({ ...state.carried, position: state.toMap(pixel).map(Math.round), layer: state.layer });
    const handle = placed ?? this.#lightAt(pixel);
    if (handle === undefined) return undefined;
    state.carried = undefined;
    this.#select(handle, placed ? 'Placed a light.' : `Selected ${lights.get(handle).name ?? 'a light'}.`);
    const offset = state.toMap(pixel).map((value, axis) => lights.get(handle).position[axis] - value);
    return (moved) => {
      // An undo in the middle of a drag ends it.
      if (state.selected === handle)
        lights.move(
          handle,
          state.toMap(moved).map((value, axis) => Math.round(value + offset[axis])),
        );
    };
  }

  #paintFrom(pixel: number[], adds: boolean): (pixel: number[]) => void {
    const state = this.#state;
    const brush: Tile =
      state.tab === 'Regions'
        ? { region: adds ? state.region : undefined }
        : { solid: adds && !state.changeTo, changeTo: adds ? state.changeTo : undefined };
    let last = pixel;
    const paintTo = (next: number[]): void => {
      const { map } = this.#workspace;
      const steps = Math.ceil((2 * Math.hypot(next[0] - last[0], next[1] - last[1])) / (map.tileSize * state.zoom)) + 1;
      for (let step = 1; step <= steps; step++) {
        map.setTile(
          map.tileAt(state.toMap(last.map((value, axis) => value + ((next[axis] - value) * step) / steps))),
          brush,
          state.layer,
        );
      }
      last = next;
    };
    const safely = (next: number[]): void => void this.#shell.attempt(() => paintTo(next));
    safely(pixel);
    return safely;
  }

  #removeAt(pixel: number[]): void {
    const state = this.#state;
    state.selected = state.carried ? undefined : this.#lightAt(pixel);
    state.carried = undefined;
    if (state.selected === undefined) this.#select(undefined, 'Nothing is selected.');
    else this.removeSelected();
  }

  #zoom(factor: number, pixel: number[]): void {
    const state = this.#state;
    const anchor = state.toMap(pixel);
    state.zoom = Math.min(Math.max(state.zoom / factor, 0.05), 8);
    const drifted = state.toMap(pixel);
    state.centre = state.centre.map((value, axis) => value + anchor[axis] - drifted[axis]);
  }

  #press({ key }: KeyboardEvent): void {
    if (key === 'Delete' || key === 'Backspace') this.removeSelected();
    if (key === 'Escape') this.#state.carried = undefined;
  }
}

import type { Help } from '../../shell/shell.js';
import type { EditorState } from '../state.js';
import type { Workspace } from '../workspace.js';

export interface Editor {
  readonly workspace: Workspace;
  readonly state: EditorState;
  readonly say: (text: string) => void;
}

export type Point = readonly number[];
export type Drag = (point: Point) => void;

export interface Press {
  readonly point: Point;
  /** How near, in the map's pixels, counts as on a handle. */
  readonly reach: number;
  /** The right button. */
  readonly isSecondary: boolean;
}

/** What the pointer does under one tab. Its edits are committed when the pointer lifts. */
export interface Tool {
  readonly help: Help;
  /** Return a function to take the drag, which otherwise pans. */
  press(editor: Editor, press: Press): Drag | undefined;
  /** A press that was not taken, and ended where it began. */
  click?(editor: Editor, press: Press): void;
  removeSelected?(editor: Editor): void;
}

export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** `place`, moved as far as the pointer has from `from` to `to`. */
export const shifted = (place: Point, from: Point, to: Point): number[] =>
  place.map((value, axis) => value + Math.round(to[axis] - from[axis]));

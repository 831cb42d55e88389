import { layerOfChange } from './map-edits.js';
import type { Editor } from './tools/tool.js';

/** -1 to undo and 1 to redo. It goes to the layer on which that shows. */
export function travel({ workspace, state, say }: Editor, steps: -1 | 1): void {
  const [done, verb] = steps < 0 ? ['Undone', 'undo'] : ['Redone', 'redo'];
  // The corners of an unfinished polygon are the latest edits.
  if (steps < 0 && state.sketch?.points.pop()) return say(`${done}.`);
  workspace.commit();
  const before = workspace.level.map;
  if (!workspace.travel(steps)) return say(`Nothing to ${verb}.`);
  const { map, level } = workspace;
  const layer = map.layers.length > 1 ? layerOfChange(before, level.map, state.layer) : state.layer;
  say(layer === state.layer ? `${done}.` : `${done}, on the layer ${layer}.`);
  state.enterLayer(layer);
}

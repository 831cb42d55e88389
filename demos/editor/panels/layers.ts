import { plainChoices, type Form } from '../form.js';
import { removeLayer, renameLayer, resizeTiles } from '../map-edits.js';
import { unusedName } from '../names.js';
import type { Editor } from '../tools/tool.js';

export function addActiveLayerRow(form: Form, { workspace, state }: Editor): void {
  form.choice(
    'Active layer',
    () => plainChoices(workspace.map.layers),
    () => state.layer,
    (layer) => state.enterLayer(layer),
  );
}

export function addLayerRows(form: Form, { workspace, state, say }: Editor): void {
  const add = (): void => {
    const name = unusedName('layer', workspace.map.layers);
    workspace.map.addLayer(name);
    state.enterLayer(name);
    say(`Added “${name}”, and made it the active layer.`);
  };
  const remove = (): void => {
    const name = state.layer;
    workspace.replaceMap(removeLayer(workspace.map, name));
    say(`Removed “${name}” and all on it. Undo brings it back.`);
  };
  form.text(
    'Layer name',
    () => state.layer,
    (typed) => workspace.replaceMap(renameLayer(workspace.map, state.layer, typed)),
  );
  form.button('New layer', add);
  form.button('Remove the layer', remove);
  form.number(
    'Tile size',
    [1, 4096],
    () => workspace.map.tileSize,
    (size) => workspace.replaceMap(resizeTiles(workspace.map, size)),
  );
}

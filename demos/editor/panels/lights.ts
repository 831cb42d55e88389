import { BUILT_IN_LIGHT_TEXTURES, type Light2D, type Light2DInput } from 'fulgur';
import { hexOf } from '../colors.js';
import { optionalChoices, type Form } from '../form.js';
import { checkOptionalName } from '../names.js';
import { carryNewLight, removeLight } from '../tools/lights.js';
import type { Editor } from '../tools/tool.js';

export function addLightRows(form: Form, editor: Editor): void {
  const { workspace, state } = editor;
  const light = (): Light2D => workspace.map.lights.get(state.light!);
  const update = (changes: Partial<Light2DInput>): void => workspace.map.lights.update(state.light!, changes);
  form.button('New light', () => carryNewLight(editor));

  const rows = form.when(() => state.light !== undefined);
  type Field<Value> = { [Key in keyof Light2D]-?: Light2D[Key] extends Value ? Key : never }[keyof Light2D];
  const slider = (label: string, field: Field<number>, ...range: number[]): void =>
    rows.slider(
      label,
      range,
      () => light()[field],
      (value) => update({ [field]: value }),
    );
  const checkbox = (label: string, field: Field<boolean>): void =>
    rows.checkbox(
      label,
      () => light()[field],
      (value) => update({ [field]: value }),
    );

  rows.button('Remove the light', () => removeLight(editor));
  rows.text(
    'Name',
    () => light().name ?? '',
    (typed) => update({ name: checkOptionalName(typed) }),
  );
  rows.color(
    'Colour',
    () => hexOf(light().color),
    (color) => update({ color }),
  );
  slider('Radius', 'radius', 8, 1200, 1);
  slider('Scale', 'scale', 0, 8);
  slider('Luminosity', 'luminosity', 0, 6);
  slider('Falloff', 'falloff', 0.5, 12);
  slider('Height', 'height', 1, 400, 1);
  rows.choice(
    'Texture',
    () => optionalChoices('None', BUILT_IN_LIGHT_TEXTURES, light().texture),
    () => light().texture,
    (texture) => update({ texture }),
  );
  slider('Cone', 'cone', 1, 360, 1);
  slider('Direction', 'direction', -180, 180, 1);
  slider('Flicker', 'flicker', 0, 1);
  checkbox('Shadows', 'shadows');
  slider('Softness', 'softness', 1, 40);
  checkbox('On at dusk', 'onAtDusk');
  rows.choice(
    'On layer',
    () => optionalChoices('Every layer', workspace.map.layers, undefined),
    () => light().layer,
    (layer) => update({ layer }),
  );
}

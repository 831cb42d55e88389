import type { Occluder, OccluderInput } from 'fulgur';
import { brightened, hexOf, MAX_STRENGTH, strengthOf } from '../colors.js';
import { optionalChoices, type Form } from '../form.js';
import { checkOptionalName } from '../names.js';
import { finishPolygon, removeCorner, removeShape, startSketch } from '../tools/shapes.js';
import type { Editor } from '../tools/tool.js';

const FIRST_GLOW = '#ffb060';

export function addShapeRows(form: Form, editor: Editor): void {
  const { workspace, state, say } = editor;
  const shape = (): Occluder => workspace.map.occluders.get(state.shape!);
  const update = (changes: OccluderInput): void => workspace.map.updateOccluder(state.shape!, changes);

  const idle = form.when(() => !state.sketch);
  idle.button('New polygon', () => startSketch(editor, 'polygon'));
  idle.button('New circle', () => startSketch(editor, 'circle'));
  form.when(() => state.sketch?.kind === 'polygon').button('Finish the polygon', () => finishPolygon(editor));
  form
    .when(() => state.sketch !== undefined)
    .button('Cancel', () => {
      state.letGo();
      say('Nothing was added.');
    });

  const rows = form.when(() => state.shape !== undefined);
  rows.button('Remove the shape', () => removeShape(editor));
  rows.text(
    'Name',
    () => shape().name ?? '',
    (typed) => update({ name: checkOptionalName(typed) }),
  );
  rows
    .when(() => !shape().points)
    .slider(
      'Radius',
      [1, 400, 1],
      () => shape().radius!,
      (radius) => update({ radius }),
    );
  rows.color(
    'Colour',
    () => hexOf(shape().color ?? '#000000'),
    (color) => update({ color }),
  );
  rows.checkbox(
    'Glows',
    () => shape().glow !== undefined,
    (glows) => update({ glow: glows ? FIRST_GLOW : undefined }),
  );
  const glowing = rows.when(() => shape().glow !== undefined);
  const glowColor = (): string => hexOf(shape().glow!);
  const strength = (): number => strengthOf(shape().glow!);
  glowing.color('Glow', glowColor, (hex) => update({ glow: brightened(hex, strength()) }));
  glowing.slider('Strength', [1, MAX_STRENGTH, 0.1], strength, (value) =>
    update({ glow: brightened(glowColor(), value) }),
  );
  rows.choice(
    'On layer',
    () => optionalChoices('Every layer', workspace.map.layers, undefined),
    () => shape().layer,
    (layer) => update({ layer }),
  );
  rows.when(() => state.corner !== undefined).button('Remove the corner', () => removeCorner(editor));
}

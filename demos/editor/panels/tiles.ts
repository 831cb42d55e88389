import { MAX_STRENGTH } from '../colors.js';
import { plainChoices, type Form } from '../form.js';
import type { Brush } from '../state.js';
import type { Editor } from '../tools/tool.js';

const KINDS = [
  ['Wall', 'wall'],
  ['Stained glass', 'glass'],
  ['Glow', 'glow'],
  ['Stair', 'stair'],
] as const;

export function addTileRows(form: Form, { workspace, state }: Editor): void {
  const { brush } = state;
  const otherLayers = (): string[] => workspace.map.layers.filter((layer) => layer !== state.layer);
  const choose = (kind: Brush['kind']): void => {
    const otherLayer = otherLayers().at(0);
    if (kind === 'stair' && otherLayer === undefined) throw new Error('A stair leads to another layer. Add one first.');
    if (kind === 'stair') brush.stairTo ??= otherLayer;
    brush.kind = kind;
    brush.erases = false;
  };
  const rowsFor = (kind: Brush['kind']): Form => form.when(() => brush.kind === kind);
  form.choice(
    'Paint',
    () => KINDS,
    () => brush.kind,
    choose,
  );
  rowsFor('wall').color(
    'Colour',
    () => brush.wallColor,
    (hex) => (brush.wallColor = hex),
  );
  rowsFor('glass').color(
    'Colour',
    () => brush.glassColor,
    (hex) => (brush.glassColor = hex),
  );
  rowsFor('glow').color(
    'Colour',
    () => brush.glowColor,
    (hex) => (brush.glowColor = hex),
  );
  rowsFor('glow').slider(
    'Strength',
    [1, MAX_STRENGTH, 0.1],
    () => brush.glowStrength,
    (value) => (brush.glowStrength = value),
  );
  rowsFor('stair').choice(
    'Leads to',
    () => plainChoices(otherLayers()),
    () => brush.stairTo,
    (layer) => (brush.stairTo = layer),
  );
  form.checkbox(
    'Erase',
    () => brush.erases,
    (erases) => (brush.erases = erases),
  );
}

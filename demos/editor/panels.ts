// The controls of each tab. They are built again whenever what they show is another thing.
import { BUILT_IN_LIGHT_TEXTURES, DAY_PHASES, type Light2DInput, type RegionInput } from 'fulgur';
import type GUI from 'lil-gui';
import type { Controller } from 'lil-gui';
import type { Shell } from '../shell/shell.js';
import { hexOf } from './colors.js';
import type { EditorState } from './state.js';
import type { Tools } from './tools.js';
import type { Workspace } from './workspace.js';

export interface PanelContext {
  readonly shell: Shell;
  readonly workspace: Workspace;
  readonly state: EditorState;
  readonly tools: Tools;
  readonly rebuild: () => void;
}

const NONE = '—';
const orNone = (value: unknown): unknown => (value === NONE || value === '' ? undefined : value);
const label = (field: string): string =>
  field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());
/** The choices, with a value that a file brought even if it is not among them. */
const withCurrent = (
  choices: readonly (string | number)[],
  current: string | number | undefined,
): (string | number)[] => [...new Set([NONE, ...choices, current ?? NONE])];

/** Changes show at once, and become one step to undo when the control is let go. */
function live({ shell, workspace }: PanelContext, control: Controller, apply: (changes: object) => void): void {
  control
    .name(label(control.property))
    .onChange((value: unknown) => void shell.attempt(() => apply({ [control.property]: orNone(value) })))
    .onFinishChange(() => workspace.commit());
}

function unusedName(stem: string, taken: readonly string[]): string {
  let number = 1;
  while (taken.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

function lightsPanel(gui: GUI, context: PanelContext): void {
  const {
    shell,
    state,
    tools,
    workspace: { map },
  } = context;
  gui.add(state, 'previewsNight').name('Preview night');
  shell.button('New light', () => tools.carryNewLight(), gui);
  const handle = state.selected;
  if (handle === undefined) return;
  const light = map.lights.get(handle);
  const values = {
    ...light,
    color: hexOf(light.color),
    name: light.name ?? '',
    texture: light.texture ?? NONE,
    layer: light.layer ?? NONE,
  };
  const controls = [
    gui.add(values, 'name'),
    gui.addColor(values, 'color'),
    gui.add(values, 'radius', 8, 1200, 1),
    gui.add(values, 'scale', 0, 8),
    gui.add(values, 'luminosity', 0, 6),
    gui.add(values, 'falloff', 0.5, 12),
    gui.add(values, 'texture', withCurrent(BUILT_IN_LIGHT_TEXTURES, light.texture)),
    gui.add(values, 'cone', 1, 360, 1),
    gui.add(values, 'direction', -180, 180, 1),
    gui.add(values, 'flicker', 0, 1),
    gui.add(values, 'shadows'),
    gui.add(values, 'softness', 1, 40),
    gui.add(values, 'onAtDusk'),
    gui.add(values, 'layer', withCurrent(map.layers, light.layer)),
  ];
  for (const control of controls)
    live(context, control, (changes: Partial<Light2DInput>) => map.lights.update(handle, changes));
  shell.button('Remove the light', () => tools.removeSelected(), gui);
}

function regionsPanel(gui: GUI, context: PanelContext): void {
  const { shell, state, workspace, rebuild } = context;
  const { map } = workspace;
  const finish = (edit: () => void) => async (): Promise<void> => {
    await shell.attempt(edit);
    state.fitTo(map);
    workspace.commit();
    rebuild();
  };
  const names = [...map.regions.keys()];
  shell.button(
    'New region',
    finish(() => map.addRegion({ name: (state.region = unusedName('Region', names)), ambient: '#404060' })),
    gui,
  );
  const region = map.regions.get(state.region!);
  if (!region) return;
  const values = {
    ...region,
    ownAmbient: region.ambient !== undefined,
    color: hexOf(region.color),
    ambient: hexOf(region.ambient ?? '#404060'),
    time: region.time ?? NONE,
    weather: region.weather ?? NONE,
  };
  const update = (changes: Partial<RegionInput>): void => map.updateRegion(region.name, changes);
  gui.add(state, 'region', names).name('Paint with').onChange(rebuild);
  const rename = (): void => {
    update({ name: values.name });
    state.region = values.name;
  };
  gui.add(values, 'name').name('Name').onFinishChange(finish(rename));
  live(context, gui.addColor(values, 'color'), update);
  gui
    .add(values, 'ownAmbient')
    .name('Own ambient')
    .onChange(finish(() => update({ ambient: values.ownAmbient ? values.ambient : undefined })));
  if (values.ownAmbient) live(context, gui.addColor(values, 'ambient'), update);
  live(context, gui.add(values, 'time', withCurrent(DAY_PHASES, region.time)), update);
  live(context, gui.add(values, 'weather', withCurrent(state.weather.kinds, region.weather)), update);
  shell.button(
    'Remove the region',
    finish(() => map.removeRegion(region.name)),
    gui,
  );
}

function tilesPanel(gui: GUI, { shell, state, workspace, rebuild }: PanelContext): void {
  const { map } = workspace;
  const brushes = ['Wall', ...map.layers.map((layer) => `Stair to ${layer}`)];
  gui
    .add({ brush: brushes[map.layers.indexOf(state.changeTo!) + 1] }, 'brush', brushes)
    .name('Paint')
    .onChange((brush: string) => (state.changeTo = map.layers[brushes.indexOf(brush) - 1]));
  const addLayer = (): void => {
    const name = unusedName('layer', map.layers);
    map.addLayer(name);
    state.layer = name;
    workspace.commit();
    rebuild();
  };
  shell.button('New layer', addLayer, gui);
}

export const PANELS = { Lights: lightsPanel, Regions: regionsPanel, Tiles: tilesPanel };

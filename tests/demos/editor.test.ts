import fc from 'fast-check';
import { LightMap, loadLightMap, saveLightMap } from 'fulgur';
import { expect, test } from 'vitest';
import { boundsOf } from '../../demos/editor/bounds.js';
import { brightened, hexOf, strengthOf } from '../../demos/editor/colors.js';
import { Daylight } from '../../demos/editor/daylight.js';
import { Lantern } from '../../demos/editor/lantern.js';
import { levelOf } from '../../demos/editor/level.js';
import { removeLayer, renameLayer } from '../../demos/editor/map-edits.js';
import { checkName } from '../../demos/editor/names.js';
import { EditorState, type Tab } from '../../demos/editor/state.js';
import { carryNewLight } from '../../demos/editor/tools/lights.js';
import { startSketch } from '../../demos/editor/tools/shapes.js';
import type { Editor, Point } from '../../demos/editor/tools/tool.js';
import { TOOLS } from '../../demos/editor/tools/tools.js';
import { travel } from '../../demos/editor/undo.js';
import { View } from '../../demos/editor/view.js';
import { Workspace } from '../../demos/editor/workspace.js';

function editorOf(map = new LightMap({ layers: ['down', 'up'] })): Editor {
  const workspace = new Workspace(levelOf(map));
  const state = new EditorState(new View(() => [800, 600]));
  workspace.onReplaced = (before) => state.carryOver(before, workspace.map);
  workspace.onReplaced();
  return { workspace, state, say: () => {} };
}

/** A click, or a drag if there is a point to go to. */
function use(editor: Editor, tab: Tab, point: Point, to?: Point, isSecondary = false): void {
  const press = { point, reach: 8, isSecondary };
  const drag = TOOLS[tab].press(editor, press);
  if (to) drag?.(to);
  else if (!drag) TOOLS[tab].click?.(editor, press);
  editor.workspace.commit();
}

test('undo walks back through any edits and redo forward again, and the selection is always real', () => {
  const point = fc.tuple(fc.nat(100), fc.nat(100));
  const edits: ((editor: Editor, from: Point, to: Point) => void)[] = [
    (editor, from, to) => use(editor, 'Tiles', from, to),
    (editor, from, to) => use(editor, 'Shapes', from, to),
    (editor, from) => use(editor, 'Shapes', from, undefined, true),
    (editor, from, to) => {
      startSketch(editor, 'circle');
      use(editor, 'Shapes', from, to);
    },
    (editor, from, to) => {
      carryNewLight(editor);
      use(editor, 'Lights', from, to);
    },
    ({ workspace }, [x]) => workspace.commit({ background: x % 2 ? { id: `${x}`, file: new Blob() } : undefined }),
    ({ workspace }) => workspace.commit({ bounce: !workspace.level.bounce }),
    ({ workspace, state }, [x]) => workspace.replaceMap(renameLayer(workspace.map, state.layer, `layer ${x}`)),
  ];
  const property = fc.property(fc.array(fc.tuple(fc.nat(edits.length - 1), point, point)), (steps) => {
    const editor = editorOf();
    const { workspace, state } = editor;
    const levels = [workspace.level];
    for (const [edit, from, to] of steps) {
      edits[edit](editor, from, to);
      if (workspace.level !== levels.at(-1)) levels.push(workspace.level);
    }
    const visits = [-1, 1].flatMap((way) =>
      (way < 0 ? levels.toReversed() : levels).slice(1).map((level) => ({ way, level })),
    );
    for (const { way, level } of visits) {
      workspace.travel(way as -1 | 1);
      const { map } = workspace;
      expect({ ...workspace.level, map: saveLightMap(map) }).toEqual(level);
      expect(state.layer).toBe(map.layers[0]);
      expect([undefined, ...new Map(map.lights.entries()).keys()]).toContain(state.light);
      expect([undefined, ...new Map(map.occluders.entries()).keys()]).toContain(state.shape);
    }
    expect(workspace.travel(1)).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('undo brings back the background, and keeps the selection and the brush', () => {
  const map = new LightMap();
  for (const [index, name] of ['a', 'b', 'c'].entries()) {
    map.lights.add({ position: [100 * index, 0], name });
    map.addRegion({ name });
  }
  const editor = editorOf(map);
  const { workspace, state } = editor;
  const background = { id: 'cave', file: new Blob() };
  workspace.commit({ background });
  workspace.commit({ background: undefined });
  use(editor, 'Lights', [0, 0], undefined, true);
  use(editor, 'Lights', [100, 0], [150, 0]);
  workspace.map.updateRegion('c', { name: (state.brush.region = 'renamed') });
  for (let step = 0; step < 4; step++) workspace.travel(-1);
  expect(workspace.level.background).toBe(background);
  expect(workspace.map.lights.get(state.light!)).toMatchObject({ name: 'b', position: [100, 0] });
  expect(state.brush.region).toBe('c');
});

test('a layer takes its lights, shapes and stairs along when it is renamed or removed', () => {
  const map = new LightMap({ layers: ['down', 'up'] });
  map.setTile([0, 0], { changeTo: 'up' });
  map.setTile([1, 1], { glow: '#fff' }, 'up');
  for (const layer of ['up', undefined]) {
    map.lights.add({ position: [0, 0], layer });
    map.addOccluder({ centre: [0, 0], radius: 4, layer });
  }
  expect(saveLightMap(renameLayer(map, 'up', ' attic '))).toBe(saveLightMap(map).replaceAll('"up"', '"attic"'));
  const rest = removeLayer(map, 'up');
  expect([rest.layers, rest.lights.size, rest.occluders.size, rest.getTile([0, 0]).changeTo]).toEqual([
    ['down'],
    1,
    1,
    undefined,
  ]);
  expect(() => removeLayer(rest, 'down')).toThrow('A level needs at least one layer.');
  expect(() => renameLayer(map, 'up', 'down')).toThrow('Another layer is already called “down”.');
});

test.each([
  ['', 'A region needs a name.'],
  ['  ', 'A region needs a name.'],
  ['x'.repeat(201), 'A name can have at most 200 characters.'],
])('a bad name gets plain words: %#', (typed, message) => {
  expect(() => checkName('region', typed)).toThrow(message);
});

test('a stroke follows a region that is renamed under it', () => {
  const map = new LightMap();
  map.addRegion({ name: 'old' });
  const editor = editorOf(map);
  const drag = TOOLS.Regions.press(editor, { point: [0, 0], reach: 8, isSecondary: false })!;
  editor.workspace.map.updateRegion('old', { name: (editor.state.brush.region = 'new') });
  drag([159, 0]);
  expect(editor.workspace.map.tilesOf().regions.runs()).toEqual([{ x: 0, y: 0, length: 5, value: 'new' }]);
});

test('walls, glass and stairs replace each other, and glow lies over any', () => {
  const editor = editorOf();
  const paint = (brush: Partial<EditorState['brush']>): unknown => {
    Object.assign(editor.state.brush, brush);
    use(editor, 'Tiles', [5, 5]);
    return loadLightMap(editor.workspace.level.map).getTile([0, 0]);
  };
  const glow = [3, 0, 0];
  expect(paint({ kind: 'wall', wallColor: '#00ff00' })).toEqual({ solid: true, color: '#00ff00' });
  expect(paint({ kind: 'glow', glowColor: '#f00', glowStrength: 3 })).toEqual({ solid: true, color: '#00ff00', glow });
  expect(paint({ erases: true })).toEqual({ solid: true, color: '#00ff00' });
  paint({ erases: false });
  expect(paint({ kind: 'glass', glassColor: '#0000ff' })).toEqual({ solid: false, filter: '#0000ff', glow });
  expect(paint({ kind: 'stair', stairTo: 'up' })).toEqual({ solid: false, changeTo: 'up', glow });
  expect(paint({ erases: true })).toEqual({ solid: false });
  expect([hexOf(brightened('#ff7a2a', 16)), strengthOf(brightened('#ff7a2a', 16))]).toEqual(['#ff7a2a', 16]);
});

test('the stair brush leads back from the layer that it led to, and never to its own', () => {
  const editor = editorOf(new LightMap({ layers: ['cellar', 'hall', 'attic'] }));
  const { state, workspace } = editor;
  state.enterLayer('hall');
  Object.assign(state.brush, { kind: 'stair', stairTo: 'attic' });
  use(editor, 'Tiles', [5, 5]);
  state.enterLayer('attic');
  use(editor, 'Tiles', [5, 5]);
  const ends = ['hall', 'attic'].map((layer) => workspace.map.getTile([0, 0], layer).changeTo);
  expect(ends).toEqual(['attic', 'hall']);

  state.brush.stairTo = 'cellar';
  workspace.replaceMap(removeLayer(workspace.map, 'attic'));
  expect([state.layer, state.brush.kind]).toEqual(['cellar', 'wall']);
});

test('undo and redo go to the layer on which they show', () => {
  const editor = editorOf();
  const { state, workspace } = editor;
  const edits = [
    (): void => use(editor, 'Tiles', [5, 5]),
    (): unknown => workspace.map.lights.add({ position: [0, 0], layer: 'up' }),
    (): unknown => workspace.map.addOccluder({ centre: [0, 0], radius: 4, layer: 'up' }),
    (): unknown => workspace.map.lights.add({ position: [0, 0] }),
    (): void => workspace.replaceMap(removeLayer(workspace.map, 'up')),
  ];
  for (const edit of edits) {
    state.enterLayer('up');
    edit();
    workspace.commit();
  }
  const layerAfter = (steps: -1 | 1): string => {
    state.enterLayer('down');
    travel(editor, steps);
    return state.layer;
  };
  expect(([-1, -1, -1, -1, -1, 1] as const).map(layerAfter)).toEqual(['up', 'down', 'up', 'up', 'up', 'up']);
});

test('a polygon is drawn, reshaped, moved and removed', () => {
  const editor = editorOf();
  const { occluders } = editor.workspace.map;
  const corners = (): string => occluders.get(editor.state.shape!).points!.join(' ');
  startSketch(editor, 'polygon');
  for (const point of [
    [0, 0],
    [100, 0],
    [100, 0],
    [0, 100],
    [2, 2],
  ])
    use(editor, 'Shapes', point);
  expect(corners()).toBe('0,0 100,0 0,100');
  use(editor, 'Shapes', [50, 50], [90, 90]);
  expect(corners()).toBe('0,0 100,0 90,90 0,100');
  for (const corner of [
    [0, 0],
    [100, 0],
  ])
    use(editor, 'Shapes', corner, undefined, true);
  use(editor, 'Shapes', [70, 70], [80, 70]);
  expect(corners()).toBe('110,0 100,90 10,100');
  use(editor, 'Shapes', [80, 70], undefined, true);
  expect(occluders.size).toBe(0);
});

test.each([1, 3])('stairs %i tiles long that lie on both layers act once, on entering', (length) => {
  const map = new LightMap({ layers: ['down', 'up'] });
  for (let x = 1; x <= length; x++) {
    map.setTile([x, 0], { changeTo: 'up' }, 'down');
    map.setTile([x, 0], { changeTo: 'down' }, 'up');
  }
  const lantern = new Lantern();
  lantern.place([16, 16]);
  const layers = ['down'];
  for (const heading of [1, -1])
    for (let step = 0; step < 150; step++) layers.push(lantern.walk(map, layers.at(-1)!, [heading, 0], 1));
  expect(layers.filter((layer, index) => layer !== layers[index - 1])).toEqual(['down', 'up', 'down']);
});

test.each([4, 32])('walls of %i pixels stop the lantern, but it can leave one and be carried over one', (tileSize) => {
  const map = new LightMap({ tileSize });
  for (const x of [0, 1, 4]) map.setTile([x, 0], { solid: true });
  const editor = editorOf(map);
  const { lantern } = editor.state;
  lantern.place([1, 2]);
  use(editor, 'Walk', [500, 2]);
  lantern.approachGoal(map, 'ground', 1000);
  expect([map.tileAt(lantern.position), lantern.goal]).toEqual([[3, 0], undefined]);
  use(editor, 'Walk', lantern.position, [500, 2]);
  expect(lantern.position).toEqual([500, 2]);
});

test('shapes on its layer stop the lantern, however thin, and it can leave one', () => {
  const map = new LightMap({ layers: ['down', 'up'] });
  map.addOccluder({ centre: [0, 0], radius: 20 });
  map.addOccluder({ centre: [60, 0], radius: 10, layer: 'up' });
  map.addOccluder({
    points: [
      [100.2, -9],
      [100.4, -9],
      [100.4, 9],
      [100.2, 9],
    ],
  });
  const lantern = new Lantern();
  lantern.walk(map, 'down', [1, 0], 200);
  expect(lantern.position).toEqual([92, 0]);
});

test('the hour in the controls is the hour in the picture', () => {
  let tab: Tab = 'Lights';
  const daylight = new Daylight(() => tab);
  const shown = (): unknown[] => [Math.round(daylight.hours), daylight.clock.phase, daylight.previewsNight];
  expect(shown()).toEqual([23, 'night', true]);
  tab = 'Tiles';
  expect(shown()).toEqual([12, 'day', false]);
  tab = 'Lights';
  daylight.isHeld = false;
  expect(shown()).toEqual([23, 'night', false]);
  daylight.hours = 9;
  expect(shown()).toEqual([9, 'day', false]);
});

test('the view fits a background or a far-off map beside the panel', () => {
  const view = new View(
    () => [800, 600],
    () => 300,
  );
  view.fit({ left: 0, top: 0, right: 2000, bottom: 1000 });
  expect([view.toMap([0, 300]), view.toMap([500, 300])]).toEqual([
    [0, 500],
    [2000, 500],
  ]);
  const map = new LightMap();
  map.lights.add({ position: [90_000, -7000] });
  view.fit(boundsOf(map));
  expect(view.middle.map(Math.round)).toEqual([90_000, -7000]);
});

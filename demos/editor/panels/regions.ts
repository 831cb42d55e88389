import { DAY_PHASES, type Region, type RegionInput, type Weather } from 'fulgur';
import { hexOf } from '../colors.js';
import { optionalChoices, plainChoices, type Form } from '../form.js';
import { checkName, unusedName } from '../names.js';
import type { Editor } from '../tools/tool.js';

const FIRST_AMBIENT = '#404060';
const MARKS = ['#4f9dff', '#ffab40', '#69f0ae', '#ff6e9c', '#b388ff', '#ffe066'];

export function addRegionRows(form: Form, { workspace, state: { brush }, say }: Editor, weather: Weather): void {
  const names = (): string[] => [...workspace.map.regions.keys()];
  const region = (): Region => workspace.map.regions.get(brush.region!)!;
  const update = (changes: Partial<RegionInput>): void => workspace.map.updateRegion(brush.region!, changes);
  const add = (): void => {
    const name = unusedName('Region', names());
    workspace.map.addRegion({ name, color: MARKS[names().length % MARKS.length], ambient: FIRST_AMBIENT });
    brush.region = name;
    brush.erases = false;
  };
  const rename = (typed: string): void => {
    const name = checkName(
      'region',
      typed,
      names().filter((other) => other !== brush.region),
    );
    update({ name });
    brush.region = name;
  };
  const remove = (): void => {
    workspace.map.removeRegion(brush.region!);
    brush.region = names()[0];
    say('Removed the region.');
  };

  form.button('New region', add);
  const rows = form.when(() => brush.region !== undefined);
  rows.choice(
    'Paint with',
    () => plainChoices(names()),
    () => brush.region,
    (name) => (brush.region = name),
  );
  rows.checkbox(
    'Erase',
    () => brush.erases,
    (erases) => (brush.erases = erases),
  );
  rows.text('Name', () => region().name, rename);
  rows.color(
    'Mark',
    () => hexOf(region().color),
    (color) => update({ color }),
  );
  const hasAmbient = (): boolean => region().ambient !== undefined;
  rows.checkbox('Own ambient', hasAmbient, (isOwn) => update({ ambient: isOwn ? FIRST_AMBIENT : undefined }));
  rows.when(hasAmbient).color(
    'Ambient',
    () => hexOf(region().ambient!),
    (ambient) => update({ ambient }),
  );
  rows.choice(
    'Own time',
    () => optionalChoices<NonNullable<Region['time']>>('None', DAY_PHASES, region().time),
    () => region().time,
    (time) => update({ time }),
  );
  rows.choice(
    'Own weather',
    () => optionalChoices('None', weather.kinds, region().weather),
    () => region().weather,
    (kind) => update({ weather: kind }),
  );
  rows.button('Remove the region', remove);
}

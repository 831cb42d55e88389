// Levels, and files in and out.
import { loadLightMap, MAX_LIGHT_MAP_BYTES, saveLightMap } from 'fulgur';
import { messageOf } from '../../shell/dom.js';
import { acceptDrops, download, pickFile } from '../../shell/files.js';
import type { Shell } from '../../shell/shell.js';
import type { Backdrop } from '../backdrop.js';
import { finishTyping, type Form } from '../form.js';
import { emptyLevel, levelOf, newId } from '../level.js';
import { unusedName } from '../names.js';
import { checkWhole, isPicture, typeOfPicture } from '../pictures.js';
import type { Levels } from '../storage/levels.js';
import type { Workspace } from '../workspace.js';

const MAX_PICTURE_BYTES = 64 * 2 ** 20;

export interface LevelContext {
  readonly shell: Shell;
  readonly workspace: Workspace;
  readonly levels: Levels;
  readonly backdrop: Backdrop;
}

/** Resolves to whether the browser has stored the result. */
async function takeIn({ workspace, levels, backdrop }: LevelContext, file: File): Promise<boolean> {
  const limit = isPicture(file) ? MAX_PICTURE_BYTES : MAX_LIGHT_MAP_BYTES;
  if (file.size > limit) throw new Error(`It is larger than ${limit / 2 ** 20} MiB.`);
  if (!isPicture(file)) {
    const level = levelOf(loadLightMap(await file.arrayBuffer()));
    return levels.add(
      file.name
        .replace(/\.json$/i, '')
        .slice(0, 100)
        .trim() || 'Level',
      level,
    );
  }
  // A `File` stays tied to the disk, and fails once that changes.
  const copy = new Blob([await file.arrayBuffer()], { type: typeOfPicture(file) });
  const background = { id: newId(), file: copy };
  await checkWhole(copy);
  await backdrop.prepare(background);
  workspace.commit({ background });
  return levels.save();
}

async function openFile(context: LevelContext, file: File): Promise<void> {
  finishTyping();
  try {
    if (await takeIn(context, file)) context.shell.say(`Opened ${file.name}.`);
  } catch (error) {
    context.shell.say(`${file.name} was not opened. ${messageOf(error)}`);
  }
}

export function addLevelRows(form: Form, context: LevelContext): void {
  const { shell, workspace, levels } = context;
  const open = (file: File): Promise<void> => openFile(context, file);
  const choose = (id: string): Promise<void> =>
    levels.open(id).then(
      () => shell.say(`Opened “${levels.current.name}”.`),
      (error: unknown) => shell.say(`That level was not opened. ${messageOf(error)}`),
    );
  const leaveFor = async (go: () => Promise<unknown>): Promise<void> => {
    const { id, name } = levels.current;
    await go();
    const isKept = levels.current.id !== id && levels.names.has(id);
    if (levels.isSaved)
      shell.say(`Opened “${levels.current.name}”.${isKept ? ` “${name}” is kept in the Level list.` : ''}`);
  };
  const remove = async (): Promise<void> => {
    const { name } = levels.current;
    if (!confirm(`Delete “${name}” from this browser? This cannot be undone.`)) return;
    await levels.removeCurrent();
    shell.say(`Deleted “${name}”.`);
  };
  const removeBackground = (): void => {
    workspace.commit({ background: undefined });
    shell.say('Removed the background.');
  };
  const choices = (): [string, string][] =>
    Array.from(levels.names, ([id, name]): [string, string] => [name, id]).sort(([a], [b]) =>
      a.localeCompare(b, undefined, { numeric: true }),
    );
  const hasBackground = (): boolean => workspace.level.background !== undefined;

  form.choice('Level', choices, () => levels.current.id, choose);
  form.text(
    'Level name',
    () => levels.current.name,
    (typed) => levels.rename(typed),
  );
  form.button('New level', () =>
    leaveFor(() => levels.add(unusedName('Level', [...levels.names.values()]), emptyLevel())),
  );
  form.button('Open a light map', () => pickFile(shell, '.json', open));
  form.button('Save', () => download(`${levels.current.name}.json`, saveLightMap(workspace.map)));
  form.button('Open a background', () => pickFile(shell, 'image/*', open));
  form.when(hasBackground).button('Remove the background', removeBackground);
  form
    .when(() => !hasBackground())
    .checkbox(
      'Town art',
      () => workspace.level.showsTown,
      (showsTown) => workspace.commit({ showsTown }),
    );
  form.button('Back to the built-in map', () => leaveFor(() => levels.openTown()));
  form.button('Delete the level', remove);
  acceptDrops(shell, open);
}

// Files in and out: the light map, and a picture to light.
import { loadLightMap, MAX_LIGHT_MAP_BYTES, saveLightMap } from 'fulgur';
import * as stored from 'idb-keyval';
import { messageOf } from '../shell/dom.js';
import { acceptDrops, download, pickFile } from '../shell/files.js';
import type { Shell } from '../shell/shell.js';
import type { EditorState } from './state.js';
import { townMap } from './town.js';
import type { Workspace } from './workspace.js';

const BACKGROUND_KEY = 'fulgur-editor-background';
const MAX_PICTURE_BYTES = 64 * 2 ** 20;

export function addFileControls(shell: Shell, workspace: Workspace, state: EditorState): void {
  const setBackground = async (picture: Blob | undefined): Promise<void> => {
    state.background = picture && (await createImageBitmap(picture));
    await stored.set(BACKGROUND_KEY, picture);
  };
  const open = async (file: File): Promise<void> => {
    const isPicture = file.type.startsWith('image/');
    try {
      const limit = isPicture ? MAX_PICTURE_BYTES : MAX_LIGHT_MAP_BYTES;
      if (file.size > limit) throw new Error(`It is larger than ${limit} bytes.`);
      if (isPicture) await setBackground(file);
      else workspace.replace(loadLightMap(await file.arrayBuffer()));
      shell.say(`Opened ${file.name}.`);
    } catch (error) {
      shell.say(`${file.name} was not opened. ${messageOf(error)}`);
    }
  };

  const folder = shell.gui.addFolder('File').close();
  shell.button('Save', () => download('light-map.json', saveLightMap(workspace.map)), folder);
  shell.button('Open a light map', () => pickFile(shell, '.json', open), folder);
  shell.button('Open a background', () => pickFile(shell, 'image/*', open), folder);
  shell.button('Remove the background', () => setBackground(undefined), folder);
  shell.button('Back to the built-in map', () => workspace.replace(townMap()), folder);
  acceptDrops(shell, open);
  void shell.attempt(async () => setBackground(await stored.get<Blob>(BACKGROUND_KEY)));
}

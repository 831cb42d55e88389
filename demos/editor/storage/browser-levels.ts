// Ties the levels to this browser: its storage, its other tabs, and the closing of the page.
import * as firstRelease from 'idb-keyval';
import type { Shell } from '../../shell/shell.js';
import { finishTyping } from '../form.js';
import type { Workspace } from '../workspace.js';
import { browserDatabase } from './database.js';
import { findLeftovers, FIRST_BACKGROUND_KEY, type FirstBackground, type Leftover } from './leftovers.js';
import { Levels } from './levels.js';
import { Shelf } from './shelf.js';

const firstBackground: FirstBackground = {
  get: async () => firstRelease.get<Blob>(FIRST_BACKGROUND_KEY),
  delete: () => firstRelease.del(FIRST_BACKGROUND_KEY),
};

function guardLeaving(levels: Levels, workspace: Workspace): void {
  /** Returns false if leaving now would lose work. */
  const secure = (): boolean => {
    finishTyping();
    workspace.commit();
    try {
      return levels.isSaved || levels.leaveNotes(localStorage);
    } catch {
      return false;
    }
  };
  addEventListener('beforeunload', (event) => secure() || event.preventDefault());
  // A phone may close a hidden page without another word.
  document.addEventListener('visibilitychange', () => document.hidden && secure());
}

/** `started` resolves once the stored work is open. `changed` hears of each change to the list. */
export function openLevels(
  shell: Shell,
  workspace: Workspace,
  changed: () => void,
): { levels: Levels; started: Promise<void> } {
  const shelf = new Shelf(browserDatabase());
  const levels = new Levels(shelf, workspace, shell.say);
  const tabs = new BroadcastChannel('fulgur-editor');
  tabs.addEventListener('message', () => void shell.attempt(() => levels.catchUp()));
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel takes none
  levels.onWritten = () => tabs.postMessage('written');

  // The tab's history outlasts a reload, so each tab comes back to its own level.
  const openId = (): string | undefined => (history.state as { level?: string } | null)?.level;
  let isStarted = false;
  levels.onChanged = () => {
    if (isStarted && openId() !== levels.current.id) history.replaceState({ level: levels.current.id }, '');
    changed();
  };
  const leftovers = async (): Promise<Leftover[]> => findLeftovers(localStorage, firstBackground, shelf);
  const started = shell.attempt(async () => {
    await levels.start(
      leftovers().catch(() => []),
      openId(),
    );
    isStarted = true;
    document.body.dataset.opened = 'true';
    levels.onChanged();
  });
  guardLeaving(levels, workspace);
  return { levels, started };
}

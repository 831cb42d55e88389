import fc from 'fast-check';
import { loadLightMap, saveLightMap } from 'fulgur';
import { expect, test } from 'vitest';
import { emptyLevel, townLevel } from '../../demos/editor/level.js';
import type { Database } from '../../demos/editor/storage/database.js';
import { findLeftovers, FIRST_BACKGROUND_KEY } from '../../demos/editor/storage/leftovers.js';
import { Levels } from '../../demos/editor/storage/levels.js';
import { Shelf, type Header } from '../../demos/editor/storage/shelf.js';
import { Workspace } from '../../demos/editor/workspace.js';
import { storedWork, type StoredWork } from '../support/editor.js';

const TOWN = townLevel();

interface Tab {
  readonly levels: Levels;
  readonly workspace: Workspace;
  readonly news: string[];
}

function withBlobs(entries: Record<string, unknown> = {}): Map<string, unknown> {
  const revive = (value: unknown): unknown => {
    const [, type, base64] = (typeof value === 'string' && /^data:(.*?);base64,(.*)/.exec(value)) || [];
    return base64 ? new Blob([Buffer.from(base64, 'base64')], { type }) : value;
  };
  return new Map(Object.entries(entries).map(([key, value]) => [key, revive(value)]));
}

/** The storage that a browser's tabs share. */
class Browser {
  isFull = false;
  readonly local: Map<string, string>;
  readonly firstDatabase: Map<string, unknown>;
  entries: Map<string, unknown>;
  #turn: Promise<unknown> = Promise.resolve();

  constructor({ localStorage, databases }: StoredWork = { localStorage: {}, databases: {} }) {
    this.local = new Map(Object.entries(localStorage));
    this.firstDatabase = withBlobs(databases['keyval-store']?.entries);
    this.entries = withBlobs(databases['fulgur-editor']?.entries);
  }

  get storage(): Storage {
    const { local } = this;
    return {
      length: local.size,
      key: (index) => [...local.keys()][index],
      getItem: (key) => local.get(key) ?? null,
      setItem: (key, value) => void local.set(key, value),
      removeItem: (key) => void local.delete(key),
      clear: () => local.clear(),
    };
  }

  get maps(): string[] {
    return [...this.entries].filter(([key]) => key.startsWith('map:')).map(([, text]) => text as string);
  }

  readonly #database: Database = (work) => {
    const result = this.#turn.then(async () => {
      const entries = new Map(this.entries);
      const done = await work({
        keys: async () => [...entries.keys()],
        get: async <Value>(key: string) => entries.get(key) as Value,
        set: (key, value) => {
          if (this.isFull) throw new Error('The disk is full.');
          entries.set(key, value);
        },
        delete: (key) => entries.delete(key),
      });
      this.entries = entries;
      return done;
    });
    this.#turn = result.catch(() => {});
    return result;
  };

  async openTab(wantedId?: string): Promise<Tab> {
    const [shelf, workspace, news] = [new Shelf(this.#database), new Workspace(TOWN), [] as string[]];
    const levels = new Levels(shelf, workspace, (text) => news.push(text));
    const firstBackground = {
      get: async () => this.firstDatabase.get(FIRST_BACKGROUND_KEY) as Blob | undefined,
      delete: async () => void this.firstDatabase.delete(FIRST_BACKGROUND_KEY),
    };
    await levels.start(findLeftovers(this.storage, firstBackground, shelf), wantedId);
    return { levels, workspace, news };
  }
}

function addLight({ workspace, levels }: Tab, name: string): Promise<boolean> {
  workspace.map.lights.add({ position: [0, 0], name });
  workspace.commit();
  return levels.save();
}

const lightNames = ({ workspace }: Tab): unknown[] =>
  Array.from(workspace.map.lights.entries(), ([, { name }]) => name);
const levelNames = ({ levels }: Tab): string[] => [...levels.names.values()].sort();

test('two tabs that take turns build one level', async () => {
  const browser = new Browser();
  const [first, second] = [await browser.openTab(), await browser.openTab()];
  await addLight(first, 'first');
  await second.levels.catchUp();
  await addLight(second, 'second');
  const reloaded = await browser.openTab();
  expect(lightNames(reloaded).slice(-2)).toEqual(['first', 'second']);
  expect(levelNames(reloaded)).toEqual(['Town']);
});

test('a tab that missed the work of another keeps its own as a copy, and says so', async () => {
  const browser = new Browser();
  const [first, second] = [await browser.openTab(), await browser.openTab()];
  await addLight(first, 'first');
  await addLight(second, 'second');
  await addLight(second, 'third');
  expect(second.news).toEqual(['Another tab changed “Town” too. This work is kept as “Town (copy)”.']);
  expect(levelNames(second)).toEqual(['Town', 'Town (copy)']);
  expect(lightNames(await browser.openTab(first.levels.current.id)).at(-1)).toBe('first');
  expect(lightNames(await browser.openTab(second.levels.current.id)).slice(-2)).toEqual(['second', 'third']);
});

test('no order of edits, news, reloads and changes of level in two tabs loses a light', async () => {
  const actions = fc.constantFrom('edit', 'edit', 'catch up', 'reload', 'new level', 'switch', 'full', 'room');
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(1), actions, fc.boolean()), { size: 'medium', maxLength: 20 }),
    async (steps) => {
      const browser = new Browser();
      await (await browser.openTab()).levels.add('Small', emptyLevel());
      const tabs = [await browser.openTab(), await browser.openTab()];
      const added: string[] = [];
      for (const [index, action, waits] of steps) {
        const { levels } = tabs[index];
        if (action === 'full' || action === 'room') browser.isFull = action === 'full';
        else if (action === 'new level') await levels.add('Level', emptyLevel());
        else if (action === 'switch') await levels.open([...levels.names.keys()][0]);
        else if (action === 'reload') {
          await levels.save();
          levels.leaveNotes(browser.storage);
          tabs[index] = await browser.openTab(levels.current.id);
        } else {
          if (action === 'edit') added.push(`light ${added.length}.`);
          const done = action === 'edit' ? addLight(tabs[index], added.at(-1)!) : levels.catchUp();
          if (waits) await done;
        }
      }
      browser.isFull = false;
      for (const { levels } of tabs) await levels.save();
      await browser.openTab();
      expect(added.filter((name) => !browser.maps.some((map) => map.includes(name)))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the built-in map opens beside an edited one, and only once', async () => {
  const browser = new Browser();
  const tab = await browser.openTab();
  await addLight(tab, 'mine');
  const mine = tab.levels.current.id;
  await tab.levels.openTown();
  await tab.levels.openTown();
  const reloaded = await browser.openTab(tab.levels.current.id);
  expect(reloaded.workspace.level.map).toBe(TOWN.map);
  expect(levelNames(reloaded)).toEqual(['Town', 'Town 2']);
  await reloaded.levels.open(mine);
  expect(lightNames(reloaded)).toContain('mine');
});

test('work that the database refuses is reported, outlasts a change of level, and is noted on leaving', async () => {
  const browser = new Browser();
  const tab = await browser.openTab();
  browser.isFull = true;
  expect(await addLight(tab, 'mine')).toBe(false);
  expect(tab.news.at(-1)).toBe('The browser is not keeping your work, so save it to a file. The disk is full.');
  await tab.levels.add('Other', emptyLevel());
  await tab.levels.open('town');
  expect(lightNames(tab)).toContain('mine');
  expect(tab.levels.leaveNotes(browser.storage)).toBe(true);
  tab.workspace.commit({ background: { id: 'new', file: new Blob(['picture']) } });
  await tab.levels.save();
  expect(tab.levels.leaveNotes(browser.storage), 'a picture fits in no note').toBe(false);

  browser.isFull = false;
  const reloaded = await browser.openTab('town');
  expect(lightNames(reloaded)).toContain('mine');
  expect([levelNames(reloaded), browser.local.size]).toEqual([['Other', 'Town'], 0]);
});

test('deleting a level leaves the others, and the town once there is none', async () => {
  const browser = new Browser();
  const tab = await browser.openTab();
  await tab.levels.add('Cave', emptyLevel());
  await tab.levels.add('Keep', { ...emptyLevel(), background: { id: 'a', file: new Blob(['picture']) } });
  expect(() => tab.levels.rename(' Cave ')).toThrow('Another level is already called “Cave”.');
  await tab.levels.removeCurrent();
  expect([levelNames(tab), browser.entries.size]).toEqual([['Cave'], 2]);
  await tab.levels.removeCurrent();
  expect([levelNames(tab), browser.entries.size]).toEqual([['Town'], 0]);
});

test('a new name is a step to undo and redo, also in another tab, and is stored each time', async () => {
  const browser = new Browser();
  const [tab, other] = [await browser.openTab(), await browser.openTab()];
  await addLight(tab, 'mine');
  await other.levels.catchUp();
  tab.levels.rename('Harbour');
  const storedAfter = async ({ workspace, levels }: Tab, steps: -1 | 1): Promise<unknown[]> => {
    workspace.travel(steps);
    await levels.save();
    const reloaded = await browser.openTab();
    return [levelNames(reloaded), lightNames(reloaded).at(-1)];
  };
  expect(await storedAfter(tab, -1)).toEqual([['Town'], 'mine']);
  expect(await storedAfter(tab, 1)).toEqual([['Harbour'], 'mine']);
  await other.levels.catchUp();
  expect(await storedAfter(other, -1)).toEqual([['Town'], 'mine']);
});

test('a tab says once that another has deleted its level, and an edit stores that again, whole', async () => {
  const browser = new Browser();
  const first = await browser.openTab();
  await first.levels.add('Keep', { ...emptyLevel(), background: { id: 'a', file: new Blob(['picture']) } });
  const second = await browser.openTab();
  await first.levels.removeCurrent();
  await second.levels.catchUp();
  await second.levels.catchUp();
  expect(second.news).toEqual([expect.stringMatching(/^Another tab has deleted “Keep”/)]);
  await addLight(second, 'mine');
  const reloaded = await browser.openTab();
  expect([lightNames(reloaded), reloaded.workspace.level.background?.id]).toEqual([['mine'], 'a']);
});

test("the first release's map and background become one level, and leave only once that is stored", async () => {
  const fixture = storedWork('first-release');
  const browser = new Browser(fixture);
  const file = browser.firstDatabase.get(FIRST_BACKGROUND_KEY);
  const map = saveLightMap(loadLightMap(fixture.localStorage['fulgur-editor']));
  const whole = { map, background: { id: 'first', file }, showsTown: true, bounce: false };
  browser.isFull = true;
  expect((await browser.openTab()).workspace.level).toEqual(whole);
  expect([browser.local.size, browser.firstDatabase.size]).toEqual([1, 1]);

  browser.isFull = false;
  await Promise.all([browser.openTab(), browser.openTab()]);
  const tab = await browser.openTab();
  expect(tab.workspace.level).toEqual(whole);
  expect([levelNames(tab), browser.local.size, browser.firstDatabase.size]).toEqual([['My level'], 0, 0]);
  const { layers } = tab.workspace.map;
  expect([lightNames(tab).at(-1), tab.workspace.map.getTile([19, 12]).region, layers.at(-1)]).toEqual([
    'My lamp',
    'Region 1',
    'layer 1',
  ]);
});

test('the stored levels and the note of the kept fixture open whole', async () => {
  const fixture = storedWork('shelf-1');
  const tab = await new Browser(fixture).openTab();
  expect([levelNames(tab), tab.levels.current.name, tab.news]).toEqual([['Crypt', 'Town'], 'Crypt', []]);
  const { map, level } = tab.workspace;
  const [note] = Object.values(fixture.localStorage).map((text) => JSON.parse(text) as { map: string });
  expect(level.map).toBe(saveLightMap(loadLightMap(note.map)));
  expect([lightNames(tab), map.occluders.size, map.tilesOf().glows.runs().length]).toEqual([['Typed last'], 1, 1]);
  expect([level.showsTown, level.bounce, level.background?.file.type]).toEqual([false, true, 'image/svg+xml']);
  await tab.levels.open('town');
  expect([lightNames(tab).at(-1), tab.workspace.level.showsTown]).toEqual(['In town', true]);
});

test('work that this release cannot read is passed over and kept', async () => {
  const browser = new Browser({ localStorage: { 'fulgur-editor': '{"version": 9}' }, databases: {} });
  const tab = await browser.openTab();
  expect(tab.news).toEqual([expect.stringMatching(/^“My level” could not be opened, and is kept as it is.*version 9/)]);
  await addLight(tab, 'mine');
  expect(browser.maps).toContain('{"version": 9}');

  browser.entries.set('level:town', { ...(browser.entries.get('level:town') as Header), version: 2 });
  const older = await browser.openTab('town');
  expect(older.news[0]).toMatch(/A newer editor has stored it/);
  await addLight(older, 'later');
  expect(browser.maps.filter((map) => map.includes('mine'))).toHaveLength(1);
});

// Keeps the manual true: its examples run and give what they say, and its links lead somewhere.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { format } from 'node:util';
import { decode } from 'fast-png';
import type { Pixels } from 'fulgur';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { model, voxFile } from '../formats/vox-writer.js';
import { lendDevice } from '../support/gpu.js';
import { meanColor, meanValue, pixelAt, pixelsIn } from '../support/pictures.js';

const ROOT = join(import.meta.dirname, '../..');
const readText = (path: string): string => readFileSync(join(ROOT, path), 'utf8');
const readPng = (path: string): Pixels => decode(readFileSync(path)) as Pixels;

const programs = import.meta.glob('../../docs/examples/*.ts');
const examples = Object.keys(programs).map((path) => /([^/]+)\.ts$/.exec(path)![1]);
const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith('.md') && existsSync(join(ROOT, path)),
);

/** For the examples that write a picture: what must be in it. */
const PICTURE_CHECKS: Record<string, (() => void) | undefined> = {
  lines() {
    const picture = readPng('lines.png');
    const [start, end] = [pixelAt(picture, 60, 250), pixelAt(picture, 410, 70)];
    expect(start[0]).toBeGreaterThan(start[2] + 150);
    expect(end[2]).toBeGreaterThan(end[0] + 150);
    expect(pixelAt(picture, 130, 250)).toEqual([0, 0, 0]);
    expect(pixelsIn(picture, [0.5, 0, 1, 1]).filter(([, , blue]) => blue > 200).length).toBeGreaterThan(1000);
  },
  sky() {
    const picture = readPng('sky.png');
    const [zenith, horizon] = [meanColor(picture, [0, 0, 1, 0.1]), meanColor(picture, [0.3, 0.8, 0.7, 0.88])];
    expect(horizon[0] / horizon[2]).toBeGreaterThan((1.3 * zenith[0]) / zenith[2]);
  },
  'lights-2d'() {
    const picture = readPng('lights-2d.png');
    // As far from the lamp as each other, on its open side and behind the wall.
    expect(pixelAt(picture, 30, 88)[0]).toBeGreaterThan(pixelAt(picture, 210, 88)[0] + 60);
  },
  renderer() {
    const picture = readPng('village.png');
    expect(meanValue(picture, [0, 0, 1, 0.2])).toBeLessThan(100);
    expect(pixelsIn(picture).filter(([red, , blue]) => red > 150 && red > blue + 50).length).toBeGreaterThan(300);
  },
  'renderer.outlines'() {
    const inked = pixelsIn(readPng('outlines.png')).filter((pixel) => Math.max(...pixel) < 50).length / (320 * 180);
    expect(inked).toBeGreaterThan(0.015);
    expect(inked).toBeLessThan(0.15);
  },
  games() {
    const picture = readPng('flags.png');
    const reddest = (left: number): number =>
      Math.max(...pixelsIn(picture, [left, 0, left + 0.5, 1]).map(([red, green]) => red - 2 * green));
    expect(reddest(0)).toBeGreaterThan(80);
    expect(reddest(0.5)).toBeLessThan(40);
  },
  'games.pipeline'() {
    const pixels = pixelsIn(readPng('ribbon.png'), [0.3, 0.25, 0.7, 0.7]);
    expect(pixels.filter(([red, green]) => red > 2 * green).length).toBeGreaterThan(1000);
    expect(pixels.filter(([red, , blue]) => red < 100 && blue > red).length).toBeGreaterThan(300);
  },
  'bounced-light.renderer'() {
    // The far wall is twenty blocks from the window, where the flood has no light.
    expect(meanValue(readPng('room.png'), [0.7, 0.3, 0.9, 0.6])).toBeGreaterThan(30);
  },
  'own-renderer'() {
    const picture = readPng('slice.png');
    expect(pixelAt(picture, 50, 66)[0]).toBeGreaterThan(230);
    expect(meanValue(picture, [17 / 32, 0, 1, 1])).toBe(0);
  },
};

const startFolder = process.cwd();
const workFolder = mkdtempSync(join(tmpdir(), 'fulgur-examples-'));

beforeAll(() => {
  process.chdir(workFolder);
  const voxels = Array.from({ length: 4 * 4 * 40 }, (_, at) => [at & 3, (at >> 2) & 3, at >> 4, 1]);
  writeFileSync('tower.vox', voxFile(model([4, 4, 40], voxels)));
});

afterAll(() => {
  process.chdir(startFolder);
  rmSync(workFolder, { recursive: true });
});

test.each(examples)('the %s example logs what its comments say, and draws what its page says', async (name) => {
  const source = readText(`docs/examples/${name}.ts`);
  const promised = [...source.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
  lendDevice();
  const logged: string[] = [];
  const log = vi.spyOn(console, 'log').mockImplementation((...values) => void logged.push(format(...values)));
  await programs[`../../docs/examples/${name}.ts`]().finally(() => log.mockRestore());
  expect(logged).toEqual(promised);
  expect(promised.length > 0 || name in PICTURE_CHECKS).toBe(true);
  PICTURE_CHECKS[name]?.();
});

test.each(examples)('the %s example stands verbatim in its page, and imports public names only', (name) => {
  const source = readText(`docs/examples/${name}.ts`);
  // A page's further examples are named `page.topic.ts`.
  expect(readText(`docs/${name.split('.')[0]}.md`)).toContain(`\`\`\`ts\n${source}\`\`\``);
  expect(source).not.toMatch(/from '(?!node:|fulgur(\/(cpu|node|formats|terrain))?')/);
});

const withoutCode = (markdown: string): string => markdown.replace(/^```[^]*?^```/gm, '');

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(path: string): string[] {
  return [...withoutCode(readText(path)).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each([...pages, 'demos/index.html'])('every relative link and picture in %s exists', (page) => {
  const links = [
    ...withoutCode(readText(page))
      .replace(/`.*?`/g, '')
      .matchAll(/(?:\]\(|(?:href|src)=")([^)"\s]+)/g),
  ].map(([, link]) => link);
  const broken = links.filter((link) => {
    if (/^[a-z]+:/.test(link)) return false;
    const [file, anchor] = link.split('#');
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, path)) || (anchor && path.endsWith('.md') && !anchorsOf(path).includes(anchor));
  });
  expect(broken).toEqual([]);
});

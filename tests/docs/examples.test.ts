// Keeps the manual true: its examples run and give what they say, and its links lead somewhere.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { format } from 'node:util';
import { decode } from 'fast-png';
import type { Pixels } from 'fulgur';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { model, voxFile } from '../formats/vox-writer.js';
import { lendDevice } from '../support/gpu.js';
import { standInForPage } from '../support/node-page.js';
import { meanColor, meanValue, pixelAt, pixelsIn } from '../support/pictures.js';

const ROOT = join(import.meta.dirname, '../..');
const readText = (path: string): string => readFileSync(join(ROOT, path), 'utf8');

const programs = import.meta.glob('../../docs/examples/*.ts');
const examples = Object.keys(programs).map((path) => /([^/]+)\.ts$/.exec(path)![1]);
const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith('.md') && existsSync(join(ROOT, path)),
);

/** The manual's canvas, and smaller ones for the programs that take any size and are slow to draw. */
const CANVAS = [640, 360];
const SMALL_CANVASES: Record<string, number[] | undefined> = {
  renderer: [320, 180],
  games: [320, 180],
  'games.pipeline': [320, 180],
  'bounced-light.renderer': [160, 90],
};

/** For the examples with a loop: the times of the frames to draw, in milliseconds. */
const FRAME_TIMES: Record<string, number[] | undefined> = {
  renderer: [0],
  games: [0],
  'bounced-light.renderer': [0],
  'lights-2d': [0],
  lightning: [0, 250],
  weather: [30_000],
};

/** For the examples that draw: what must be on the canvas. */
const PICTURE_CHECKS: Record<string, ((picture: Pixels) => void) | undefined> = {
  lines(picture) {
    const [start, end] = [pixelAt(picture, 70, 270), pixelAt(picture, 570, 90)];
    expect(start[0]).toBeGreaterThan(start[2] + 150);
    expect(end[2]).toBeGreaterThan(end[0] + 150);
    expect(pixelAt(picture, 170, 270)).toEqual([0, 0, 0]);
  },
  lightning(picture) {
    expect(pixelsIn(picture).filter(([, , blue]) => blue > 200).length).toBeGreaterThan(1000);
    expect(pixelAt(picture, 343, 349)[2]).toBeGreaterThan(200);
    expect(meanValue(picture, [0, 0, 0.1, 1])).toBe(0);
  },
  weather(picture) {
    const drops = (left: number): number =>
      pixelsIn(picture, [left, 0, left + 0.45, 1]).filter(([, , blue]) => blue > 20).length;
    expect(drops(0)).toBe(0);
    expect(drops(0.55)).toBeGreaterThan(1000);
  },
  tracing(picture) {
    // Through the glass, beside it, and past the wall. The stone is 5.5 blocks away.
    const [[red, green], stone, nothing] = [320, 400, 630].map((x) => pixelAt(picture, x, 180));
    expect(red).toBeGreaterThan(3 * green);
    for (const value of stone) expect(value).toBeCloseTo((255 * 5) / (5.5 * Math.hypot(1, 80.5 / 360)), 0);
    expect(nothing).toEqual([0, 0, 0]);
  },
  sky(picture) {
    const [zenith, horizon] = [meanColor(picture, [0, 0, 1, 0.1]), meanColor(picture, [0.3, 0.8, 0.7, 0.88])];
    expect(horizon[0] / horizon[2]).toBeGreaterThan((1.3 * zenith[0]) / zenith[2]);
  },
  'lights-2d'(picture) {
    // As far from the lamp as each other, on its open side and behind the wall.
    expect(pixelAt(picture, 60, 176)[0]).toBeGreaterThan(pixelAt(picture, 420, 176)[0] + 60);
  },
  'bounce-2d'(picture) {
    // As far from the wall as each other, on its open side and behind the pillar.
    expect(pixelAt(picture, 180, 180)[0]).toBeGreaterThan(pixelAt(picture, 460, 180)[0] + 40);
  },
  renderer(picture) {
    expect(meanValue(picture, [0, 0, 1, 0.2])).toBeLessThan(100);
    expect(pixelsIn(picture).filter(([red, , blue]) => red > 150 && red > blue + 50).length).toBeGreaterThan(300);
  },
  games(picture) {
    const reddest = (left: number): number =>
      Math.max(...pixelsIn(picture, [left, 0, left + 0.5, 1]).map(([red, green]) => red - 2 * green));
    expect(reddest(0)).toBeGreaterThan(80);
    expect(reddest(0.5)).toBeLessThan(40);
  },
  'games.pipeline'(picture) {
    const pixels = pixelsIn(picture, [0.3, 0.25, 0.7, 0.7]);
    expect(pixels.filter(([red, green]) => red > 2 * green).length).toBeGreaterThan(1000);
    expect(pixels.filter(([red, , blue]) => red < 100 && blue > red).length).toBeGreaterThan(300);
  },
  'bounced-light.renderer'(picture) {
    // The far wall is twenty blocks from the window, where the flood has no light.
    expect(meanValue(picture, [0.7, 0.3, 0.9, 0.6])).toBeGreaterThan(30);
  },
  'own-renderer'(picture) {
    expect(pixelAt(picture, 250, 190)[0]).toBeGreaterThan(230);
    expect(meanValue(picture, [17 / 32, 0, 1, 1])).toBe(0);
  },
  'own-renderer.node'() {
    const picture = decode(readFileSync('cube.png')) as Pixels;
    const [[red, green], sky] = [pixelAt(picture, 80, 45), pixelAt(picture, 5, 2)];
    expect(red).toBeGreaterThan(1.5 * green);
    expect(sky[2]).toBeGreaterThan(sky[0]);
  },
};

const voxels = Array.from({ length: 4 * 4 * 40 }, (_, at) => [at & 3, (at >> 2) & 3, at >> 4, 1]);
const FILES = { 'tower.vox': voxFile(model([4, 4, 40], voxels)) };
const startFolder = process.cwd();
const workFolder = mkdtempSync(join(tmpdir(), 'fulgur-examples-'));

beforeAll(() => process.chdir(workFolder));

afterAll(() => {
  process.chdir(startFolder);
  rmSync(workFolder, { recursive: true });
});

test.each(examples)('the %s example logs what its comments say, and draws what its page says', async (name) => {
  const source = readText(`docs/examples/${name}.ts`);
  const promised = [...source.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
  lendDevice();
  const page = standInForPage(SMALL_CANVASES[name] ?? CANVAS, FILES);
  const logged: string[] = [];
  const log = vi.spyOn(console, 'log').mockImplementation((...values) => void logged.push(format(...values)));
  onTestFinished(() => log.mockRestore());
  await programs[`../../docs/examples/${name}.ts`]();
  expect(name in FRAME_TIMES).toBe(source.includes('requestAnimationFrame'));
  for (const now of FRAME_TIMES[name] ?? []) expect(page.frame(now)).toBe(1);
  expect(logged).toEqual(promised);
  expect(promised.length > 0 || name in PICTURE_CHECKS).toBe(true);
  PICTURE_CHECKS[name]?.(await page.picture());
});

test.each(examples)('the %s example stands verbatim in its page, and imports public names only', (name) => {
  const source = readText(`docs/examples/${name}.ts`);
  // A page's further examples are named `page.topic.ts`.
  expect(readText(`docs/${name.split('.')[0]}.md`)).toContain(`\`\`\`ts\n${source}\`\`\``);
  expect(source).not.toMatch(/from '(?!node:|fulgur(\/(cpu|node|formats|terrain))?')/);
  // Any other must run in a browser.
  expect(/from '(node:|fulgur\/node)/.test(source)).toBe(name.endsWith('.node'));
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

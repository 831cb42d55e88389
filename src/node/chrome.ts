// Finds an installed Chrome. Its SwiftShader library is the software adapter where there is no GPU.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'];
const SWIFTSHADER_MANIFEST = 'vk_swiftshader_icd.json';

function subfolders(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder, { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .map((entry) => join(folder, entry.name))
    : [];
}

function installedChromes(): string[] {
  const { CHROME_PATH, PATH = '', PROGRAMFILES = '', LOCALAPPDATA = '', PUPPETEER_CACHE_DIR } = process.env;
  const downloads = subfolders(join(PUPPETEER_CACHE_DIR ?? join(homedir(), '.cache', 'puppeteer'), 'chrome')).flatMap(
    subfolders,
  );
  const downloadedNames = [
    'chrome',
    'chrome.exe',
    'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
  ];
  return [
    ...(CHROME_PATH ? [CHROME_PATH] : []),
    ...COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ...[PROGRAMFILES, LOCALAPPDATA].map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
    ...downloads.flatMap((folder) => downloadedNames.map((name) => join(folder, name))),
  ].filter((path) => existsSync(path));
}

/** The path of Chrome or Chromium: `CHROME_PATH`, then the usual places, then puppeteer's downloads. */
export function findChrome(): string | undefined {
  return installedChromes()[0];
}

/** The Vulkan manifest of the SwiftShader that ships with Chrome. */
export function findSwiftShader(): string | undefined {
  const beside = installedChromes().map((path) => dirname(realpathSync(path)));
  // Distributions put a launch script on the PATH, and Windows keeps libraries in a folder per version.
  const folders = [...beside, '/usr/lib/chromium', '/usr/lib64/chromium-browser', ...beside.flatMap(subfolders)];
  return folders.map((folder) => join(folder, SWIFTSHADER_MANIFEST)).find((path) => existsSync(path));
}

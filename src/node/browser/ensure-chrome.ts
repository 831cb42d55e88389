// Obtains Chrome where none is installed. It runs the pages, and its SwiftShader is the software adapter for Node.
import { spawnSync } from 'node:child_process';
import { findChrome } from '../chrome.js';

const run = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, { stdio: ['ignore', 2, 2], shell: process.platform === 'win32' }).status === 0;

function lacksVulkanLoader(): boolean {
  if (process.platform !== 'linux') return false;
  const libraries = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' });
  return libraries.status === 0 && !libraries.stdout.includes('libvulkan.so.1');
}

function missingPackages(): string[] {
  return [...(findChrome() ? [] : ['chromium']), ...(lacksVulkanLoader() ? ['libvulkan1'] : [])];
}

/** Leaves Chrome and the Vulkan loader installed, or throws with the command that installs them. */
export default function ensureChrome(): void {
  const packages = missingPackages();
  if (packages.length === 0) return;
  if (process.getuid?.() === 0) {
    console.error(`Installing ${packages.join(' and ')} with apt-get.`);
    if (run('apt-get', 'update', '-qq')) run('apt-get', 'install', '-y', '-qq', ...packages);
  }
  if (!findChrome()) {
    console.error('No Chrome is installed. Downloading one with puppeteer.');
    run('npx', 'puppeteer', 'browsers', 'install', 'chrome');
  }
  const missing = missingPackages();
  if (missing.length === 0) return;
  const command =
    process.platform === 'linux'
      ? `sudo apt-get install ${missing.join(' ')}`
      : 'npx puppeteer browsers install chrome';
  throw new Error(`Missing: ${missing.join(' and ')}. Run this, then try again: ${command}`);
}

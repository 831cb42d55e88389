// Firefox has another WebGPU, wgpu, with a WGSL compiler of its own.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer, { type Browser } from 'puppeteer';
import { findSwiftShader } from '../../src/node/chrome.js';

const { FIREFOX_PATH, PATH = '' } = process.env;
const onPath = ['firefox-esr', 'firefox'].flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));

export const firefoxPath = [FIREFOX_PATH ?? '', ...onPath].find((path) => existsSync(path));

/** On Chrome's SwiftShader, so that it needs no GPU. */
export const launchFirefox = (): Promise<Browser> =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: firefoxPath,
    extraPrefsFirefox: { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true },
    env: { ...process.env, VK_ICD_FILENAMES: findSwiftShader() },
  });

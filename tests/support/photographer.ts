// Takes shots of the place in tests/engines/programs/ground.ts, and judges them.
import type { Vec3 } from 'fulgur';
import type { Page } from 'puppeteer';
import { expect } from 'vitest';
import { ALBEDO, type Seen, type Shot } from '../engines/programs/ground.js';
import { maxDifference } from './pictures.js';

/** For sRGB against a gamma of 2.2, and for the little that a rough surface mirrors. */
export const TOLERANCE = 8;

export const toByte = (linear: number): number =>
  255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);

export class Photographer {
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  shoot(shot: Shot): Promise<Seen> {
    return this.#page.evaluate(`shoot(${JSON.stringify(shot)})`) as Promise<Seen>;
  }

  lightAt(cell: Vec3): Promise<unknown> {
    return this.#page.evaluate(`lightAt([${cell.join()}])`);
  }

  /** `light` is what a white surface would show. */
  async expectLight(name: string, shot: Shot, light: number | Vec3): Promise<void> {
    const { color } = await this.shoot(shot);
    const wanted = (typeof light === 'number' ? [light, light, light] : light).map((value) => toByte(ALBEDO * value));
    expect
      .soft(maxDifference(color, wanted), `${name}: ${color.join()} for ${wanted.map(Math.round).join()}`)
      .toBeLessThan(TOLERANCE);
  }

  async expectBlack(name: string, shot: Shot): Promise<void> {
    expect.soft((await this.shoot(shot)).most, name).toBeLessThanOrEqual(1);
  }

  async expectRed(name: string, shot: Shot): Promise<void> {
    const [red, green] = (await this.shoot(shot)).color;
    expect.soft(red, name).toBeGreaterThan(Math.max(2 * green, 70));
  }
}

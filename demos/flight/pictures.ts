// Pictures that the terrain lacks, and maps that are derived from those it has.
import type { BlockDefinition, Pixels } from 'fulgur';
import { randomFrom } from '../shell/walking/random.js';

const SIDE = 16;
/** Brightens a green as far as it can go without clipping, since a tint only darkens. */
const GREY_GAIN = 1.35;
const VEIN = [90, 225, 255];

/** Gives red, green and blue bytes, and perhaps alpha. */
type Painter = (x: number, y: number) => readonly number[];

function paint(painter: Painter): Pixels {
  const data = new Uint8ClampedArray(4 * SIDE ** 2).fill(255);
  for (let at = 0; at < SIDE ** 2; at++) data.set(painter(at % SIDE, Math.floor(at / SIDE)), 4 * at);
  return { width: SIDE, height: SIDE, data };
}

/** It wraps round, as the picture does on a wall. */
function texelOf({ data }: Pixels, x: number, y: number): number[] {
  const at = 4 * ((x & (SIDE - 1)) + SIDE * (y & (SIDE - 1)));
  return [...data.subarray(at, at + 4)];
}

const grey = (byte: number): number[] => [byte, byte, byte];
const shaded = (color: readonly number[], shade: number): number[] => color.map((byte) => byte * shade);

/** From 0 to below 1. */
const grain = (x: number, y: number, salt: number): number => randomFrom(x + 57 * y + 4099 * salt)();

/** Smooth, from 0 to 1, and the same again after a picture's side. Its features are `width` by `height` texels. */
function blotches(x: number, y: number, [width, height]: readonly number[], salt: number): number {
  const [u, v] = [(x + SIDE) / width, (y + SIDE) / height];
  const corner = (right: number, down: number): number =>
    grain(Math.floor(u + right) % (SIDE / width), Math.floor(v + down) % (SIDE / height), salt);
  const row = (down: number): number => corner(0, down) * (1 - (u % 1)) + corner(1, down) * (u % 1);
  return row(0) * (1 - (v % 1)) + row(1) * (v % 1);
}

/** Takes dark for deep: joints sink and stay matt, and what stands out is worn to `roughness`. */
export function reliefOf(
  picture: Pixels,
  depth: number,
  roughness: number,
): Pick<BlockDefinition, 'normalMaps' | 'roughnessMaps'> {
  const reds = picture.data.filter((_, at) => at % 4 === 0);
  const [lowest, highest] = [Math.min(...reds), Math.max(...reds)];
  const heightAt = (x: number, y: number): number => (texelOf(picture, x, y)[0] - lowest) / (highest - lowest);
  const normals = paint((x, y) => {
    const right = depth * (heightAt(x - 1, y) - heightAt(x + 1, y));
    const up = depth * (heightAt(x, y + 1) - heightAt(x, y - 1));
    return [right, up, 1].map((part) => 127.5 + (127.5 * part) / Math.hypot(right, up, 1));
  });
  const wear = paint((x, y) => grey(255 * (1 - (1 - roughness) * heightAt(x, y))));
  return { normalMaps: { all: normals }, roughnessMaps: { all: wear } };
}

const isGreen = ([red, green]: readonly number[]): boolean => green > red;

/** With its green made grey, for a tint to colour. */
export const withoutGreen = (picture: Pixels): Pixels =>
  paint((x, y) => {
    const texel = texelOf(picture, x, y);
    return isGreen(texel) ? [...grey(GREY_GAIN * texel[1]), texel[3]] : texel;
  });

export const maskOfGreen = (picture: Pixels): Pixels =>
  paint((x, y) => grey(isGreen(texelOf(picture, x, y)) ? 255 : 0));

export const bricks = (): Pixels =>
  paint((x, y) => {
    const course = y >> 2;
    const along = (x + 4 * course) % SIDE;
    const speckle = 0.96 + 0.08 * grain(x, y, 1);
    if (y % 4 === 3 || along % 8 === 0) return shaded([84, 74, 68], speckle);
    return shaded([146, 88, 68], speckle * (0.88 + 0.22 * grain(along >> 3, course, 2)));
  });

export function oreIn(rock: Pixels): Pick<BlockDefinition, 'textures' | 'glowMaps'> {
  const isVein = (x: number, y: number): boolean => blotches(x, y, [2, 2], 3) > 0.72;
  const veined = paint((x, y) => (isVein(x, y) ? shaded(VEIN, 0.6 + 0.4 * grain(x, y, 4)) : texelOf(rock, x, y)));
  return { textures: { all: veined }, glowMaps: { all: paint((x, y) => grey(isVein(x, y) ? 255 : 0)) } };
}

/** Frames in which the top flows towards +x and the sides fall, by a texel each. */
function flowing(painter: (along: number, across: number) => readonly number[]): { all: Pixels; side: Pixels }[] {
  return Array.from({ length: SIDE }, (_, frame) => ({
    all: paint((x, y) => painter((x - frame) & (SIDE - 1), y)),
    side: paint((x, y) => painter((y - frame) & (SIDE - 1), x)),
  }));
}

/** Shallow water hides little of its bed, so this is nearly opaque, and its foam wholly. */
export const streamFrames = (): ReturnType<typeof flowing> =>
  flowing((along, across) => {
    const streak = blotches(along, across, [4, 1], 5);
    return streak > 0.8 ? [132, 186, 200, 248] : [...shaded([48, 124, 144], 0.85 + 0.4 * streak), 235];
  });

export const lavaFrames = (): ReturnType<typeof flowing> =>
  flowing((along, across) => {
    const heat = 0.6 * blotches(along, across, [4, 4], 6) + 0.4 * blotches(along, across, [2, 2], 7);
    return [200 + 55 * heat, 60 + 170 * heat ** 2, 8 + 60 * heat ** 4];
  });

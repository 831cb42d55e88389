import { LightMap, saveLightMap } from 'fulgur';
import { isTownMap, townMap } from './town.js';

export interface Background {
  /** Tells pictures apart without reading them. */
  readonly id: string;
  readonly file: Blob;
}

/** All that one step of undo brings back. */
export interface Level {
  /** The text of a light-map file. */
  readonly map: string;
  readonly background?: Background;
  /** Whether the built-in town's art lies under a map that has no background. */
  readonly showsTown: boolean;
  readonly bounce: boolean;
}

/** `randomUUID` is missing on plain http, where the page must still get as far as saying that it needs WebGPU. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export function levelOf(map: LightMap): Level {
  return { map: saveLightMap(map), showsTown: isTownMap(map), bounce: false };
}

export const townLevel = (): Level => levelOf(townMap());
export const emptyLevel = (): Level => levelOf(new LightMap());

export const isSameLevel = (a: Level, b: Level): boolean =>
  a.map === b.map && a.background?.id === b.background?.id && a.showsTown === b.showsTown && a.bounce === b.bounce;

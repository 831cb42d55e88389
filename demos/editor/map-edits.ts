// Edits that a `LightMap` cannot make in place. Each goes through the file format and returns a new map.
import { loadLightMap, saveLightMap, type LightMap } from 'fulgur';
import { checkName } from './names.js';

interface OnLayer {
  layer?: string;
}

/** The parts of a file that are edited here. The others pass through. */
interface MapFile {
  tileSize: number;
  layers: { name: string; changes: { to: string }[] }[];
  lights: OnLayer[];
  occluders: OnLayer[];
}

function rewrite(map: LightMap, edit: (file: MapFile) => void): LightMap {
  const file = JSON.parse(saveLightMap(map)) as MapFile;
  edit(file);
  return loadLightMap(JSON.stringify(file));
}

export function renameLayer(map: LightMap, before: string, typed: string): LightMap {
  const others = map.layers.filter((name) => name !== before);
  const after = checkName('layer', typed, others);
  return rewrite(map, ({ layers, lights, occluders }) => {
    for (const layer of layers) if (layer.name === before) layer.name = after;
    for (const stair of layers.flatMap(({ changes }) => changes)) if (stair.to === before) stair.to = after;
    for (const item of [...lights, ...occluders]) if (item.layer === before) item.layer = after;
  });
}

/** Its lights and occluders go with it, and so do the stairs that lead to it. */
export function removeLayer(map: LightMap, name: string): LightMap {
  if (map.layers.length === 1) throw new Error('A level needs at least one layer.');
  return rewrite(map, (file) => {
    file.layers = file.layers.filter((layer) => layer.name !== name);
    for (const layer of file.layers) layer.changes = layer.changes.filter(({ to }) => to !== name);
    file.lights = file.lights.filter(({ layer }) => layer !== name);
    file.occluders = file.occluders.filter(({ layer }) => layer !== name);
  });
}

/**
 * The layer on which to see how one light-map file became another: one that is new, or else one that differs. That is
 * `active` if it differs too, or if none does.
 */
export function layerOfChange(beforeText: string, afterText: string, active: string): string {
  const [before, after] = [beforeText, afterText].map((text) => JSON.parse(text) as MapFile);
  const contentsOf = ({ layers, lights, occluders }: MapFile, name: string): string =>
    JSON.stringify([
      layers.find((layer) => layer.name === name),
      [...lights, ...occluders].filter(({ layer }) => layer === name),
    ]);
  const names = after.layers.map(({ name }) => name);
  const added = names.find((name) => !before.layers.some((layer) => layer.name === name));
  return added ?? [active, ...names].find((name) => contentsOf(before, name) !== contentsOf(after, name)) ?? active;
}

/** Tiles keep their places in the grid, and all else its place in pixels. */
export const resizeTiles = (map: LightMap, tileSize: number): LightMap =>
  rewrite(map, (file) => (file.tileSize = tileSize));

import { BUILT_IN_LIGHT_TEXTURES, WEATHER_KINDS, type LightMap } from 'fulgur';

/** Takes from a map the light textures and the kinds of weather that only its game has. Returns whether it had any. */
export function makePlain(map: LightMap): boolean {
  const isForeign = (name: string | undefined, known: readonly string[]): boolean =>
    name !== undefined && !known.includes(name);
  const lights = [...map.lights.entries()].filter(([, { texture }]) => isForeign(texture, BUILT_IN_LIGHT_TEXTURES));
  const regions = [...map.regions.values()].filter(({ weather }) => isForeign(weather, Object.keys(WEATHER_KINDS)));
  for (const [handle] of lights) map.lights.update(handle, { texture: undefined });
  for (const { name } of regions) map.updateRegion(name, { weather: undefined });
  return lights.length + regions.length > 0;
}

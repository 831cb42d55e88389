import { LIGHTNING_FIELDS, type LightningOptions } from '../bolts/lightning.js';
import { checkChoice } from '../core/checks.js';
import type { Fields } from '../core/fields.js';
import { checkLights2DOptions, LIGHTS_2D_FIELDS, type Lights2DOptions } from '../lights2d/lights-2d.js';
import type { LightTextures } from '../lights2d/textures.js';

/** What every light layer takes. */
export interface LayerOptions extends Omit<Lights2DOptions, 'target'>, LightningOptions {
  /** `cpu` never uses WebGPU. Default `automatic`: WebGPU wherever there is any. */
  readonly route?: 'automatic' | 'cpu';
  /** False leaves rain, snow and the storm's strikes to the game. Default true. */
  readonly showsWeather?: boolean;
}

export const LAYER_OPTION_FIELDS: Fields<LayerOptions> = {
  ...LIGHTS_2D_FIELDS,
  ...LIGHTNING_FIELDS,
  route: 'string',
  showsWeather: 'boolean',
};

export interface LayerSettings {
  readonly lights: Lights2DOptions;
  readonly textures: LightTextures;
  readonly lightning: LightningOptions;
  readonly usesGpu: boolean;
  readonly showsWeather: boolean;
  /** Whether the weather has a picture of its own, or is part of the light. */
  readonly hasOverlay: boolean;
}

/** All are checked on either route, so that a mistake does not wait for another player's browser. */
export function layerSettingsOf(options: LayerOptions, hasOverlay: boolean): LayerSettings {
  const { route = 'automatic', showsWeather = true, onImpact, speedOfSound, ...lights } = options;
  return {
    lights,
    textures: checkLights2DOptions(lights).textures,
    lightning: { onImpact, speedOfSound },
    usesGpu: checkChoice('route', route, ['automatic', 'cpu']) !== 'cpu',
    showsWeather,
    hasOverlay,
  };
}

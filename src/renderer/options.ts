import { LIGHTNING_FIELDS, type LightningOptions } from '../bolts/lightning.js';
import { checkTuning, TUNING_FIELDS, type BounceTuning } from '../bounce/options.js';
import { checkChoice } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkFloodOptions } from '../flood/planner.js';
import { OUTPUT_FIELDS, type OutputOptions } from '../post/finisher.js';
import { checkRayOptions, RAY_FIELDS } from '../rays/options.js';
import type { DomeShape } from '../sky/dome.js';
import type { MeshSource } from '../world/mesh-set.js';
import { WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';
import { LIGHTING_MODES, type LightingMode } from './lighting-modes.js';
import { QUALITIES, type Quality } from './quality.js';
import type { RayAtlasOptions } from './ray-atlas.js';

export interface RendererOptions extends WorldWindow, OutputOptions, LightningOptions {
  /** Default `medium`. */
  readonly quality?: Quality;
  /** Default `flood`. */
  readonly lighting?: LightingMode;
  /** True if the first frames will have `lights`. `create` then compiles for those too, so that no frame waits. Default false. */
  readonly movingLights?: boolean;
  /** Settings for the `rays` mode. Emitters have a radius of 0.3 and 6 samples unless set here. */
  readonly rays?: RayAtlasOptions;
  /** Settings for the `bounced` mode. */
  readonly bounce?: BounceTuning;
  readonly dome?: DomeShape;
  /** Meshes that are made elsewhere, such as by a `MeshSet` in a worker. */
  readonly meshes?: MeshSource;
}

const OPTION_FIELDS: Fields<RendererOptions> = {
  ...WINDOW_FIELDS,
  ...OUTPUT_FIELDS,
  quality: 'string',
  lighting: 'string',
  movingLights: 'boolean',
  rays: 'other',
  bounce: 'other',
  dome: 'other',
  meshes: 'other',
  ...LIGHTNING_FIELDS,
};

/** Also checks the options of modes that are not shown yet. */
export function checkOptions(options: RendererOptions): RendererOptions {
  const {
    world,
    rays = {},
    bounce = {},
    meshes,
    quality = 'medium',
    lighting = 'flood',
  } = checkFields('options', options, OPTION_FIELDS);
  checkChoice('lighting', lighting, LIGHTING_MODES);
  checkRayOptions({ ...checkFields('rays', rays, RAY_FIELDS), world, bounds: { origin: [0, 0, 0], size: [1, 1, 1] } });
  checkTuning(checkFields('bounce', bounce, TUNING_FIELDS), false);
  if (meshes !== undefined && typeof meshes.update !== 'function')
    throw invalidArgument('meshes', meshes, 'an object with an update function');
  checkChoice('quality', quality, QUALITIES);
  return { ...options, ...checkFloodOptions({ world, bounds: options.bounds }) };
}

// Turns .vox colours and materials into palette entries. A voxel's colour index is its block id.
import { srgbToLinear } from '../../core/color.js';
import { clamp, saturate } from '../../core/scalar.js';
import { scale, type Vec3 } from '../../core/vector.js';
import { MAX_IOR, MAX_LEVEL, radianceOfLevel, tintToLevels, type BlockDefinition } from '../../world/block.js';
import type { Attributes, VoxFile } from './chunks.js';

/** MagicaVoxel's palette for files without one: a 6×6×6 colour cube less black, then ramps of red, green, blue and grey. */
function defaultColor(index: number): Vec3 {
  const position = index - 1;
  if (position < 215) return [36, 6, 1].map((stride) => 255 - 51 * (Math.floor(position / stride) % 6));
  const ramp = Math.floor((position - 215) / 10);
  const value = 17 * [14, 13, 11, 10, 8, 7, 5, 4, 2, 1][(position - 215) % 10];
  return [0, 1, 2].map((channel) => (ramp === 3 || ramp === channel ? value : 0));
}

/** What MagicaVoxel's slider starts at. */
const DEFAULT_ROUGHNESS = 0.1;

/** The top of its slider for an emitter's power. */
const MOST_FLUX = 4;
/** A channel that is more levels than this below the strongest would run out so early that the light changed hue. */
const LAMP_SPREAD = 6;

/** Makes up for a colour's being deeper, and so darker, than its levels. */
const VOXEL_GAIN = 2;

/** A voxel is far smaller than a block, so even a weak emitter needs most of the levels to reach anything. */
function lampOf(color: Vec3, emit: number, flux: number): Partial<BlockDefinition> {
  const level = MAX_LEVEL - (MOST_FLUX - flux) - (1 - emit);
  return {
    emission: tintToLevels(color, Math.round(level), LAMP_SPREAD),
    // Bounced light is not held to levels, and takes the colour as it is.
    radiance: scale(color, (VOXEL_GAIN * radianceOfLevel(level)) / Math.max(...color, 1e-6)),
  };
}

/** `_ior` is the index less 1. Newer files also have the index itself, as `_ri`. */
const iorOf = (ri: number, lessOne: number): number => clamp(ri || 1 + lessOne, 1, MAX_IOR);

/** Every material keeps the values of all the sliders, but its type says which of them count. */
function applyMaterial(color: Vec3, material: Attributes): Partial<BlockDefinition> {
  const numberOf = (...keys: string[]): number => Number(keys.map((key) => material.get(key)).find(Boolean)) || 0;
  const type = material.get('_type');
  const emit = type === '_emit' ? saturate(numberOf('_emit', '_weight')) : 0;
  if (emit > 0) return lampOf(color, emit, clamp(numberOf('_flux'), 0, MOST_FLUX));
  if (type === '_media')
    return { opacity: 0, alpha: clamp(0.35 + 4 * numberOf('_d'), 0.35, 0.9), roughness: 1, stopsRain: false };
  if (type !== '_metal' && type !== '_glass' && type !== '_blend') return {};
  const finish = {
    roughness: material.has('_rough') ? saturate(numberOf('_rough')) : DEFAULT_ROUGHNESS,
    // In old files `_weight` is the share of the type's own quality.
    metal: saturate({ _metal: numberOf('_metal', '_weight'), _blend: numberOf('_metal'), _glass: 0 }[type]),
  };
  const transparency = type === '_metal' ? 0 : saturate(numberOf('_trans', '_alpha', '_weight'));
  if (transparency === 0 && type !== '_glass') return finish;
  return {
    ...finish,
    opacity: 0,
    ior: iorOf(numberOf('_ri'), numberOf('_ior')),
    filter: tintToLevels(color, 4).map((level) => 5 - level),
    alpha: clamp(1 - transparency, 0.25, 0.85),
  };
}

export function voxPalette({ colors, materials }: VoxFile): BlockDefinition[] {
  return Array.from({ length: 256 }, (_, index): BlockDefinition => {
    if (index === 0) return { name: 'air' };
    const bytes = colors ? [...colors.subarray(4 * index - 4, 4 * index - 1)] : defaultColor(index);
    const color = bytes.map((byte) => srgbToLinear(byte / 255));
    return { name: `colour ${index}`, color, ...applyMaterial(color, materials.get(index) ?? new Map()) };
  });
}

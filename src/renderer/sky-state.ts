// The state of the sky, and the light of a strike, that follow from a frame.
import type { Flash } from '../core/flash.js';
import { length, scale, subtract, type Vec3 } from '../core/vector.js';
import type { SkyState } from '../sky/scene.js';
import type { CheckedFrame } from './frame.js';

/** The radiance of a white surface near a strike at its brightest. */
const FLASH_LIGHT = 0.36;
/** Clouds get less, or the whole sky would outshine the bolt. */
export const FLASH_ON_CLOUDS = 0.5;

export const flashLight = (flash: Flash | undefined): Vec3 =>
  flash ? scale(flash.color, FLASH_LIGHT * flash.level) : [0, 0, 0];

export type SkyFrame = Pick<CheckedFrame, 'clock' | 'weather' | 'atmosphere' | 'domeCentre'>;

export function skyStateOf(frame: SkyFrame, eye: Vec3, flash: Flash | undefined, cloudSteps?: number): SkyState {
  const { clock, weather, atmosphere, domeCentre } = frame;
  const { cloudCover, cloudDarkness } = weather.state;
  const towardsFlash = flash && subtract(flash.from, eye);
  return {
    heavens: clock.heavens,
    atmosphere,
    altitude: eye[1],
    cloudCover,
    cloudDarkness,
    cloudSteps,
    drift: weather.drift,
    centre: domeCentre,
    flash:
      towardsFlash && length(towardsFlash) > 0
        ? { direction: towardsFlash, color: scale(flashLight(flash), FLASH_ON_CLOUDS) }
        : undefined,
  };
}

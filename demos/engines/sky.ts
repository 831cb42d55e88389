// The plain sky that every engine shows, by the time of day.
import type { Clock } from 'fulgur';
import { clamp } from '../shell/space.js';

const NIGHT = { color: [0.02, 0.03, 0.07], light: 0.04 };
const DAY = { color: [0.435, 0.576, 0.769], light: 1 };
/** The sun's elevations, in degrees, between which night turns into day. */
const TWILIGHT = [-9, 9];

/** `color` is in sRGB, and `light` is the share of noon's light from the sky. */
export function skyAt({ sun }: Clock): { color: number[]; light: number } {
  const day = clamp((sun.elevation - TWILIGHT[0]) / (TWILIGHT[1] - TWILIGHT[0]), 0, 1);
  const mix = (atNight: number, byDay: number): number => atNight + (byDay - atNight) * day;
  return {
    color: NIGHT.color.map((value, channel) => mix(value, DAY.color[channel])),
    light: mix(NIGHT.light, DAY.light),
  };
}

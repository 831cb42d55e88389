// The twin of wgsl/bounce/show.wgsl, but for the texels, which it has none of.
import { constants as layout } from '../../wgsl/bounce/field.wgsl';
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { constants } from '../../wgsl/bounce/show.wgsl';
import { add, lerp, scale } from '../core/vector.js';
import { isProbe, type Colors, type CpuField, type CpuKernel } from './cpu-field.js';
import { AT, FACE_WORDS } from './face-values.js';

const BLUR_FALLOFFS = [constants.SKY_BLUR_FALLOFF, constants.SUN_BLUR_FALLOFF, constants.LAMP_BLUR_FALLOFF];

export function blurredAt(field: CpuField, at: number, unblurredAt: (face: number) => Colors): Colors {
  const face = field.faceAt(at);
  const neighbourOf = (u: number, v: number): number | undefined => {
    const other = field.faceBeside(face, u, v);
    return other !== undefined && field.marks(other, layout.IS_GATHERED) ? other : undefined;
  };
  const offsets = (isThere: (offset: number) => number | undefined): number[] => {
    const [before, after] = [-1, 1].map((sign) => {
      let count = 0;
      while (count < constants.BLUR_REACH && isThere(sign * (count + 1)) !== undefined) count++;
      return count;
    });
    const [first, last] = [-Math.min(before, after + 1), Math.min(after, before + 1)];
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  };
  if (isProbe(face)) return unblurredAt(at);
  const taps = offsets((u) => neighbourOf(u, 0)).flatMap((u) =>
    offsets((v) => neighbourOf(u, v)).map((v) => ({
      squared: u * u + v * v,
      colors: unblurredAt(u || v ? neighbourOf(u, v)! : at),
    })),
  );
  return BLUR_FALLOFFS.map((falloff, source) => {
    const weights = taps.map(({ squared }) => 2 ** (-falloff * squared));
    const sum = taps.map(({ colors }, tap) => scale(colors[source], weights[tap])).reduce(add);
    return scale(sum, 1 / weights.reduce((total, weight) => total + weight));
  });
}

export const moveFaces: CpuKernel = ({ field: { faces } }, { at, extras: [before] }) => {
  if (before === index.BOUNCE_NO_FACE) faces.fill(0, FACE_WORDS * at, FACE_WORDS * (at + 1));
  else faces.copyWithin(FACE_WORDS * at, FACE_WORDS * before, FACE_WORDS * (before + 1));
};

export const blur: CpuKernel = ({ field, tick, seed }, { at }) => {
  const blurred = blurredAt(field, at, (face) => {
    const [sky, ...others] = field.colors(face, AT.bounced);
    return [add(sky, field.color(face, AT.direct)), ...others];
  });
  field.setColors(at, AT.blurred, blurred);
  if (field.word(at, AT.shown + 3) !== 0 || !field.marks(at, layout.IS_GATHERED)) return;
  const shownAt = tick - (seed === constants.AT_ONCE ? index.BOUNCE_FADE : 0);
  field.setColors(at, AT.shown, blurred);
  field.setWords(at, AT.shown + 3, [(shownAt << 8) | (1 + (field.faceAt(at).depth >> 1))]);
};

export const ease: CpuKernel = ({ field }, { at: first, extras: [count, encodesLeft] }) => {
  const kept = 1 - 2 / (encodesLeft + 1);
  for (let at = first; at < first + count; at++) {
    const eased = field
      .colors(at, AT.blurred)
      .map((wanted, source) => lerp(wanted, field.color(at, AT.shown + source), kept));
    field.setColors(at, AT.shown, eased);
  }
};

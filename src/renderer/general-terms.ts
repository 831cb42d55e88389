// The pipelines that serve any frame come in two kinds, since casting rays to moving lights takes half as many registers again.
import { constants } from '../../wgsl/renderer/environment.wgsl';

const { ANY_TERMS, MOVING_LIGHTS_TERM, PENUMBRA_TERM } = constants;

/** Their `TERMS`: without moving lights, and with them. */
export const GENERAL_TERMS = /* @__PURE__ */ (() =>
  [MOVING_LIGHTS_TERM, 0].map((left) => ANY_TERMS & ~PENUMBRA_TERM & ~left))();

/** Which of those serves a frame with these terms. */
export const generalKindOf = (terms: number): number => Number((terms & MOVING_LIGHTS_TERM) !== 0);

/** Only a still has penumbrae, and it can wait for pipelines of its own. */
export const generalTermsFor = (terms: number): number => GENERAL_TERMS[generalKindOf(terms)] | (terms & PENUMBRA_TERM);

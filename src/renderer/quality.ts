import type { LayerName } from './mirrors/layer-names.js';

export const QUALITIES = /* @__PURE__ */ Object.freeze(['low', 'medium', 'high'] as const);
export type Quality = (typeof QUALITIES)[number];

export interface QualitySettings {
  readonly sampleCount: number;
  readonly shadowMapSide: number;
  /** In blocks, of the sun's shadow maps around the eye. */
  readonly cascadeRadii: readonly number[];
  /** A map turns after the sun once a typical shadow has moved this many of its texels. */
  readonly shadowStepTexels: number;
  /** Soft edges for the sun's shadow, a shadow for strikes, wisps on the clouds, sharp lamps in bounced light, and traced mirror images in windows and wet ground. */
  readonly fineDetail: boolean;
  /** The layers of mirrors that cast a ray for each pixel, and not one for four. */
  readonly sharpMirrors: readonly LayerName[];
  /** How many surfaces a mirrored ray may meet, one after another. */
  readonly mirroredSurfaces: number;
  /** The steps in which a mirrored ray searches the picture for a model. */
  readonly marchSteps: number;
  readonly cloudSteps: number;
  readonly particles: number;
}

export const QUALITY_SETTINGS: Record<Quality, QualitySettings> = {
  low: {
    sampleCount: 1,
    shadowMapSide: 1024,
    cascadeRadii: [20, 120, 768],
    shadowStepTexels: 2,
    fineDetail: false,
    sharpMirrors: [],
    mirroredSurfaces: 2,
    marchSteps: 5,
    cloudSteps: 8,
    particles: 6144,
  },
  medium: {
    sampleCount: 4,
    shadowMapSide: 1536,
    cascadeRadii: [14, 52, 200, 768],
    shadowStepTexels: 0.25,
    fineDetail: true,
    sharpMirrors: ['solid', 'windows'],
    mirroredSurfaces: 5,
    marchSteps: 12,
    cloudSteps: 20,
    particles: 16_384,
  },
  high: {
    sampleCount: 4,
    shadowMapSide: 2560,
    cascadeRadii: [14, 52, 200, 768],
    shadowStepTexels: 0.25,
    fineDetail: true,
    sharpMirrors: ['solid', 'water', 'windows'],
    mirroredSurfaces: 12,
    marchSteps: 20,
    cloudSteps: 40,
    particles: 32_768,
  },
};

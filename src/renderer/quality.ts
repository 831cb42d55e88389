export const QUALITIES = /* @__PURE__ */ Object.freeze(['low', 'medium', 'high'] as const);
export type Quality = (typeof QUALITIES)[number];

export interface QualitySettings {
  readonly sampleCount: number;
  readonly shadowMapSide: number;
  /** Soft edges for the sun's shadow, a shadow for strikes, and wisps on the clouds. */
  readonly fineDetail: boolean;
  /** The sun's shadow is drawn again once the sun has moved this many degrees. */
  readonly shadowStepDegrees: number;
  readonly cloudSteps: number;
  readonly particles: number;
}

export const QUALITY_SETTINGS: Record<Quality, QualitySettings> = {
  low: { sampleCount: 1, shadowMapSide: 1024, fineDetail: false, shadowStepDegrees: 1, cloudSteps: 8, particles: 6144 },
  medium: {
    sampleCount: 4,
    shadowMapSide: 2048,
    fineDetail: true,
    shadowStepDegrees: 0.1,
    cloudSteps: 20,
    particles: 16_384,
  },
  high: {
    sampleCount: 4,
    shadowMapSide: 4096,
    fineDetail: true,
    shadowStepDegrees: 0.02,
    cloudSteps: 40,
    particles: 32_768,
  },
};

import { checkChoice, checkObject } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';

/** `standard` has 0 at the near plane, `reversed` has 1. */
export type DepthDirection = 'standard' | 'reversed';

/** The attachments of the render pass that a part draws into. */
export interface DrawTarget {
  readonly colorFormat: GPUTextureFormat;
  /** Leave out for a pass without depth. */
  readonly depthFormat?: GPUTextureFormat;
  /** Default `standard`. */
  readonly depthDirection?: DepthDirection;
  /** 1 or 4. Default 1. */
  readonly sampleCount?: number;
}

export function checkTarget(target: DrawTarget): DrawTarget {
  const { colorFormat, depthFormat, depthDirection = 'standard', sampleCount = 1 } = checkObject('target', target);
  if (typeof colorFormat !== 'string') throw invalidArgument('target.colorFormat', colorFormat, 'a texture format');
  checkChoice('target.depthDirection', depthDirection, ['standard', 'reversed']);
  return {
    colorFormat,
    depthFormat,
    depthDirection,
    sampleCount: checkChoice('target.sampleCount', sampleCount, [1, 4]),
  };
}

/** The constant with which wgsl/core/color.wgsl encodes colours for a target. */
export function targetEncoding({ colorFormat }: DrawTarget): { TARGET_ENCODING: number } {
  return { TARGET_ENCODING: colorFormat.endsWith('srgb') ? 2 : Number(colorFormat.endsWith('unorm')) };
}

const blend = (srcFactor: GPUBlendFactor, dstFactor: GPUBlendFactor): GPUBlendState => ({
  color: { srcFactor, dstFactor },
  alpha: { srcFactor, dstFactor },
});

/** For shaders that output premultiplied colour. With an alpha of 0 it adds. */
export const BLEND_OVER = /* @__PURE__ */ blend('one', 'one-minus-src-alpha');
export const BLEND_UNDER = /* @__PURE__ */ blend('one-minus-dst-alpha', 'one');
export const BLEND_ADD = /* @__PURE__ */ blend('one', 'one');

export interface DrawPipelineOptions {
  readonly module: GPUShaderModule;
  readonly vertex: string;
  readonly fragment: string;
  readonly layouts?: readonly GPUBindGroupLayout[];
  readonly constants?: Record<string, number>;
  readonly blend?: GPUBlendState;
  readonly writesDepth?: boolean;
  readonly ignoresDepth?: boolean;
  readonly primitive?: GPUPrimitiveState;
}

export function drawPipeline(
  device: GPUDevice,
  target: DrawTarget,
  options: DrawPipelineOptions,
): Promise<GPURenderPipeline> {
  const { module, constants, layouts, primitive } = options;
  return device.createRenderPipelineAsync({
    label: options.fragment,
    layout: layouts ? device.createPipelineLayout({ bindGroupLayouts: [...layouts] }) : 'auto',
    vertex: { module, entryPoint: options.vertex, constants: constants ?? {} },
    fragment: {
      module,
      entryPoint: options.fragment,
      constants: constants ?? {},
      targets: [{ format: target.colorFormat, blend: options.blend }],
    },
    primitive: primitive ?? {},
    multisample: { count: target.sampleCount ?? 1 },
    depthStencil: target.depthFormat && {
      format: target.depthFormat,
      depthWriteEnabled: options.writesDepth ?? false,
      depthCompare: options.ignoresDepth
        ? 'always'
        : target.depthDirection === 'reversed'
          ? 'greater-equal'
          : 'less-equal',
    },
  });
}

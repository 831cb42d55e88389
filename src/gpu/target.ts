import { checkDepthDirection, type DepthDirection } from '../core/camera.js';
import { checkChoice } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { pipelineLayout, type Groups } from './pipelines.js';

export type ColorEncoding = 'srgb' | 'linear';

/** The attachments of the render pass that a part draws into. */
export interface DrawTarget {
  readonly colorFormat: GPUTextureFormat;
  /** Leave out for a pass without depth. */
  readonly depthFormat?: GPUTextureFormat;
  /** Default `standard`. */
  readonly depthDirection?: DepthDirection;
  /** 1 or 4. Default 1. */
  readonly sampleCount?: number;
  /** What the colour attachment holds. Default: `linear` in a float format, else `srgb`. Any canvas takes `srgb`. */
  readonly encoding?: ColorEncoding;
}

const TARGET_FIELDS: Fields<DrawTarget> = {
  colorFormat: 'string',
  depthFormat: 'string',
  depthDirection: 'string',
  sampleCount: 'number',
  encoding: 'string',
};
const COLOR_FORMAT =
  /^((r|rg|rgba)(8unorm|16unorm|16float|32float)|(rgba|bgra)8unorm(-srgb)?|rgb10a2unorm|rg11b10ufloat)$/;
const DEPTH_FORMAT = /^depth(16unorm|(24plus|32float)(-stencil8)?)$/;

export function checkColorFormat(name: string, format: GPUTextureFormat): GPUTextureFormat {
  if (COLOR_FORMAT.test(format)) return format;
  throw invalidArgument(name, format, 'a unorm or float colour format, such as "bgra8unorm" or "rgba16float"');
}

export function checkTarget(target: DrawTarget): DrawTarget {
  const { colorFormat, depthFormat, sampleCount = 1, encoding } = checkFields('target', target, TARGET_FIELDS);
  if (depthFormat !== undefined && !DEPTH_FORMAT.test(depthFormat))
    throw invalidArgument('target.depthFormat', depthFormat, 'a depth format, such as "depth24plus"');
  return {
    colorFormat: checkColorFormat('target.colorFormat', colorFormat),
    depthFormat,
    depthDirection: checkDepthDirection('target.depthDirection', target.depthDirection),
    sampleCount: checkChoice('target.sampleCount', sampleCount, [1, 4]),
    encoding:
      encoding === undefined
        ? undefined
        : checkChoice<ColorEncoding>(
            'encoding',
            encoding,
            colorFormat.endsWith('srgb') ? ['srgb'] : ['srgb', 'linear'],
          ),
  };
}

/** The constant with which wgsl/core/color.wgsl encodes colours for a target. */
export function targetEncoding({ colorFormat, encoding }: DrawTarget): { TARGET_ENCODING: number } {
  if (colorFormat.endsWith('srgb')) return { TARGET_ENCODING: 2 };
  return { TARGET_ENCODING: Number(encoding ? encoding === 'srgb' : colorFormat.endsWith('unorm')) };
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
  readonly groups: Groups;
  /** Safari fails a stage that is given a constant that it does not use, so each has its own. */
  readonly vertexConstants?: Record<string, number>;
  readonly fragmentConstants?: Record<string, number>;
  readonly blend?: GPUBlendState;
  readonly writesDepth?: boolean;
  /** Default: what is as near as the depth, or nearer, passes. */
  readonly depthCompare?: GPUCompareFunction;
  readonly writeMask?: GPUColorWriteFlags;
  readonly primitive?: GPUPrimitiveState;
  readonly buffers?: GPUVertexBufferLayout[];
}

export function describeDraw(
  device: GPUDevice,
  target: DrawTarget,
  options: DrawPipelineOptions,
): GPURenderPipelineDescriptor {
  const { module, vertexConstants = {}, fragmentConstants = {}, primitive = {}, buffers = [] } = options;
  return {
    label: options.fragment,
    layout: pipelineLayout(device, options.groups, 'draw'),
    vertex: { module, entryPoint: options.vertex, constants: vertexConstants, buffers },
    fragment: {
      module,
      entryPoint: options.fragment,
      constants: fragmentConstants,
      targets: [
        { format: target.colorFormat, blend: options.blend, writeMask: options.writeMask ?? GPUColorWrite.ALL },
      ],
    },
    primitive,
    multisample: { count: target.sampleCount ?? 1 },
    depthStencil: target.depthFormat && {
      format: target.depthFormat,
      depthWriteEnabled: options.writesDepth ?? false,
      depthCompare: options.depthCompare ?? (target.depthDirection === 'reversed' ? 'greater-equal' : 'less-equal'),
    },
  };
}

/** For the `catch` of a pipeline that draws. */
export function refuseTarget({ colorFormat }: DrawTarget, cause: GPUPipelineError): never {
  if (cause.reason !== 'validation') throw cause;
  throw new FulgurError('invalid-argument', `This device cannot draw that into ${colorFormat}: ${cause.message}`, {
    cause,
  });
}

export function drawPipeline(
  device: GPUDevice,
  target: DrawTarget,
  options: DrawPipelineOptions,
): Promise<GPURenderPipeline> {
  const pipeline = device.createRenderPipelineAsync(describeDraw(device, target, options));
  return pipeline.catch((cause: GPUPipelineError) => refuseTarget(target, cause));
}

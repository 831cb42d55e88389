// Bind group 3 of the pipelines that draw a layer's rays, or show its image.
import { group as texelsGroup } from '../../../wgsl/renderer/mirrors/texels.wgsl';
import { group as opaqueGroup } from '../../../wgsl/renderer/opaque_scene.wgsl';
import { joined, only, type BindingGroup } from '../../gpu/bindings.js';
import type { DrawTarget } from '../../gpu/target.js';
import { DEPTH_FORMAT } from '../../post/attachments.js';

export const RAYS_GROUP: BindingGroup = /* @__PURE__ */ joined(
  opaqueGroup,
  /* @__PURE__ */ only(texelsGroup, ['layer']),
);
export const IMAGE_GROUP: BindingGroup = texelsGroup;
export const IMAGE_OVER_OPAQUE_GROUP: BindingGroup = /* @__PURE__ */ joined(opaqueGroup, texelsGroup);

/** Of the passes that draw rays, and of the one that draws the water's front. */
export const LAYER_TARGET = {
  colorFormat: 'rg32uint',
  depthFormat: DEPTH_FORMAT,
  depthDirection: 'reversed',
} as const satisfies DrawTarget;

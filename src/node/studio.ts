// A studio floor under a model: real blocks, which take its shadow and its colours, fading into an endless backdrop.
import shader, { group, STUDIO } from '../../wgsl/node/studio.wgsl';
import { boxBetween, boxEnd, type Box } from '../core/box.js';
import { clamp } from '../core/scalar.js';
import { add, type Vec3 } from '../core/vector.js';
import { Bindings } from '../gpu/bindings.js';
import { BLEND_OVER, drawPipeline } from '../gpu/target.js';
import type { Frame, Renderer, VoxelWorld } from '../index.js';

const GREY: Vec3 = [0.5, 0.5, 0.5];
/** The floor reaches this many times the model's height past it, for its shadow, within these many blocks. */
const MARGIN_PER_HEIGHT = 1.8;
const MARGINS = [10, 72];
/** The floor goes on past the bounds by this much, so that its sides and its underside have no faces to light. */
const FLOOR_OVERLAP = 9;

const marginOf = ({ size }: Box): number => Math.ceil(clamp(MARGIN_PER_HEIGHT * size[1], MARGINS[0], MARGINS[1]));

/** Returns the bounds that hold the model and its floor. */
export function layFloor(world: VoxelWorld, model: Box, albedo = GREY): Box {
  const around = (margin: number, depth: number, top: number): Box =>
    boxBetween(add(model.origin, [-margin, -depth, -margin]), add(boxEnd(model), [margin, 0, margin]).with(1, top));
  const id = world.addBlockType({ name: 'studio floor', color: albedo });
  world.fill(around(marginOf(model) + FLOOR_OVERLAP, 1 + FLOOR_OVERLAP, model.origin[1]), id);
  return around(marginOf(model), 1, boxEnd(model)[1] + 1);
}

/** Returns a frame's `draw`. */
export async function createStudio(
  device: GPUDevice,
  renderer: Renderer,
  model: Box,
  albedo = GREY,
): Promise<Frame['draw']> {
  const module = device.createShaderModule(shader);
  const shared = {
    module,
    groups: [renderer.viewLayout, group, renderer.sceneLayout],
    primitive: { topology: 'triangle-strip' },
  } as const;
  const pipelines = await Promise.all([
    drawPipeline(device, renderer.drawTarget, { ...shared, vertex: 'placeBackdrop', fragment: 'paintBackdrop' }),
    drawPipeline(device, renderer.drawTarget, {
      ...shared,
      vertex: 'placeRim',
      fragment: 'paintRim',
      blend: BLEND_OVER,
    }),
  ]);
  const studio = device.createBuffer({ size: STUDIO.size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const values = {
    low: [0, 0],
    high: model.size.toSpliced(1, 1),
    corner: model.origin,
    margin: marginOf(model),
    albedo,
  };
  device.queue.writeBuffer(studio, 0, STUDIO.pack(values));
  const bindings = new Bindings(device, group, 'draw');
  return (pass, view) => {
    pass.setBindGroup(0, view.bindGroup);
    bindings.set(pass, { studio });
    pass.setBindGroup(2, renderer.sceneBindGroup);
    for (const pipeline of pipelines) {
      pass.setPipeline(pipeline);
      pass.draw(4);
    }
  };
}

// The frame, from top to bottom.
import type { PassTimer } from '../gpu/pass-timer.js';
import { KEEP_OPAQUE, type EncodeStage, type Stage } from '../post/stages.js';
import type { CameraParts } from './camera-parts.js';
import type { Frame } from './frame.js';
import { generalKindOf } from './general-terms.js';
import type { LayerName } from './mirrors/layer-names.js';
import { beginLayerPass, waterFrontTexture } from './mirrors/layer-pass.js';
import type { Parts } from './parts.js';
import type { ShaftScene } from './shafts.js';
import type { Shot } from './update.js';

/** What the first camera of an encoder records for all of them. */
export function worldStages(
  { light, tracer, lighting: { rays, bounce } }: Parts,
  { markRecast = false }: Shot,
): Stage[] {
  return [
    { name: 'the world for rays', encode: (encoder) => tracer.encode(encoder) },
    { name: 'flood', encode: (encoder, timer) => light.encode(encoder, timer) },
    rays && { name: 'rays', encode: (encoder, timer) => rays.encode(encoder, light.bounds, markRecast, timer) },
    bounce && { name: 'bounced light', encode: (encoder, timer) => bounce.encode(encoder, timer) },
  ];
}

function tracing({ mirrors, blockMirrors, placed }: CameraParts, layer: LayerName): Stage {
  const drawRays = (pass: GPURenderPassEncoder): void => {
    blockMirrors.drawRays(pass, layer);
    if (layer === 'solid') placed.drawMirrors(pass, 'modelRays');
  };
  return {
    name: `rays from mirrors: ${layer}`,
    reads: 'color',
    encode: (encoder, timer) => mirrors.encode(encoder, layer, drawRays, timer),
  };
}

function markMirrors(pass: GPURenderPassEncoder, { blockMirrors, placed }: CameraParts): void {
  blockMirrors.mark(pass);
  placed.drawMirrors(pass, 'markModel');
}

function showMirrors(pass: GPURenderPassEncoder, { mirrors, blockMirrors, placed }: CameraParts): void {
  mirrors.bindImage(pass, 'solid');
  blockMirrors.addImages(pass);
  placed.drawMirrors(pass, 'mirrorOnModel');
  blockMirrors.drawLenses(pass);
}

function drawWater(pass: GPURenderPassEncoder, { mirrors, blocks, placed }: CameraParts): void {
  mirrors.bindImage(pass, 'water', true);
  blocks.drawWater(pass, () => {
    mirrors.bindOpaque(pass, 'water');
    placed.drawBehindWater(pass);
    mirrors.bindImage(pass, 'water', true);
  });
}

function drawGlass(pass: GPURenderPassEncoder, { mirrors, blocks }: CameraParts): void {
  mirrors.bindImage(pass, 'windows');
  blocks.drawGlass(pass);
}

/** From a camera's picture to the frame's target. */
export function finishing({ finisher, attachments, reading }: CameraParts, frame: Frame): EncodeStage {
  const { target, exposure, bloom, transparent } = frame;
  const finish = { exposure, exposureBuffer: reading.buffer, bloom, transparent };
  return {
    name: 'post',
    encode: (encoder, timer) => finisher.encode(encoder, attachments, target, finish, timer),
  };
}

export function cameraStages({ light: { bounds }, edge, pipelines }: Parts, camera: CameraParts, shot: Shot): Stage[] {
  const { attachments, view, sky, meter, shadows, environment } = camera;
  const { blocks, placed, shafts, precipitation, strikes, boltLines } = camera;
  const { rays, elapsed, transparent, draw, drawShadows, drawTranslucent } = shot;
  const { hasSky, fog } = shot.place;
  const { mirrors, blockMirrors } = camera;
  const { solid, water, windows } = mirrors.layers;
  const metered = { rays, bounds, origin: view.origin, elapsed };
  const moving = [placed.casters ?? [], drawShadows ? { balls: 'anywhere' as const, draw: drawShadows } : []].flat();
  const hasBackdrop = !transparent && (fog !== undefined || !hasSky);
  const drawBoltsAlone = (encoder: GPUCommandEncoder, timer?: PassTimer): void => {
    const pass = attachments.beginBoltsPass(encoder, timer);
    strikes.draw(pass, boltLines.alone, view);
    pass.end();
  };
  const drawWaterFront = (encoder: GPUCommandEncoder, timer?: PassTimer): void => {
    const pass = beginLayerPass(encoder, attachments, 'water front', waterFrontTexture(attachments), timer);
    blockMirrors.drawWaterFront(pass);
    pass.end();
  };
  const air: ShaftScene = { view, environment, attachments };
  const march: Stage = {
    name: 'march through the air',
    reads: 'depth',
    encode: (encoder, timer) => shafts.encode(encoder, air, timer),
  };
  const addAirLast = (encoder: GPUCommandEncoder, timer?: PassTimer): void => {
    const pass = attachments.beginResolvedPass(encoder, 'shafts', timer);
    shafts.draw(pass, air, 'addResolvedAir');
    pass.end();
  };
  // A phone pays dearly to store and reload samples, so the air alone does not split the scene's pass.
  const isAirWithin = shafts.isOn && (water.isOn || windows.isOn || drawTranslucent !== undefined);
  const isAirLast = shafts.isOn && !isAirWithin;
  return [
    hasSky && { name: "the sky's light", encode: (encoder, timer) => sky.encode(encoder, timer) },
    { name: 'exposure', encode: (encoder, timer) => meter.encode(encoder, metered, timer) },
    { name: 'particles fall', encode: (encoder, timer) => precipitation.encode(encoder, timer) },
    { name: 'bolts grow', encode: (encoder, timer) => strikes.encode(encoder, timer) },
    { name: 'shadows', encode: (encoder, timer) => shadows.encode(encoder, { ...shot, bounds, moving }, timer) },
    mirrors.isOn &&
      hasSky && {
        name: 'sky to mirror',
        encode: (encoder, timer) => mirrors.beyond.encodeSky(encoder, sky, view, timer),
      },
    mirrors.isOn && !strikes.isEmpty && { name: 'bolts to mirror', encode: drawBoltsAlone },
    water.isOn && { name: "the water's front", encode: drawWaterFront },

    { name: 'opaque blocks and cut-outs', draw: (pass) => blocks.drawSolid(pass) },
    { name: 'models', draw: (pass) => placed.drawSolid(pass) },
    hasSky && { name: 'edge of the bounds', draw: (pass) => edge.draw(pass, pipelines.edge.get(), view, environment) },
    hasBackdrop && { name: 'backdrop', draw: (pass) => pipelines.backdrop.draw(pass, view, environment) },
    hasSky && !transparent && { name: 'sky', draw: (pass) => sky.draw(pass, view) },
    solid.isOn && { name: 'marks on mirrors', draw: (pass) => markMirrors(pass, camera) },
    draw && { name: "the game's own", draw: (pass) => draw(pass, view) },
    KEEP_OPAQUE,
    solid.isOn && tracing(camera, 'solid'),
    solid.isOn && { name: 'mirror images and glass that bends', draw: (pass) => showMirrors(pass, camera) },
    solid.isOn && KEEP_OPAQUE,
    isAirWithin && march,
    water.isOn && tracing(camera, 'water'),
    windows.isOn && tracing(camera, 'windows'),
    water.isOn && { name: 'water', drawOver: (pass) => drawWater(pass, camera) },
    placed.hasBlended && { name: 'blended models behind glass', draw: (pass) => placed.drawBehindGlass(pass) },
    { name: 'glass', draw: (pass) => drawGlass(pass, camera) },
    placed.hasBlended && { name: 'blended models', draw: (pass) => placed.drawBeforeGlass(pass) },
    isAirWithin && { name: 'shafts and glow', draw: (pass) => shafts.draw(pass, air, 'addAir') },
    drawTranslucent && {
      name: "the game's translucent",
      drawOver: (pass) => drawTranslucent(pass, view, attachments.lendOpaque()),
    },
    {
      name: 'rain and snow',
      draw: (pass) => precipitation.draw(pass, view, environment.bindGroup, generalKindOf(environment.terms)),
    },
    { name: 'bolts', draw: (pass) => strikes.draw(pass, boltLines.inScene, view) },
    placed.hasHeld && { name: 'held models', draw: (pass) => placed.drawHeld(pass, isAirLast) },
    KEEP_OPAQUE,
    isAirLast && march,
    isAirLast && { name: 'shafts and glow', encode: addAirLast },

    {
      name: "a still's mean",
      encode: (encoder, timer) => camera.accumulator.encode(encoder, attachments.color, shot.sample?.index, timer),
    },
    finishing(camera, shot),
  ];
}

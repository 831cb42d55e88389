// The frame, from top to bottom.
import type { PassTimer } from '../gpu/pass-timer.js';
import { KEEP_OPAQUE, type Stage } from '../post/stages.js';
import type { CameraParts } from './camera-parts.js';
import { generalKindOf } from './general-terms.js';
import type { LayerName } from './mirrors/layer-names.js';
import { beginLayerPass } from './mirrors/layer-pass.js';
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
    readsOpaque: true,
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

export function cameraStages({ light: { bounds }, edge, backdrop }: Parts, camera: CameraParts, shot: Shot): Stage[] {
  const { attachments, finisher, view, sky, meter, shadows, environment } = camera;
  const { blocks, placed, shafts, precipitation, strikes, boltsAlone } = camera;
  const { target, rays, elapsed, transparent, draw, drawShadows, drawTranslucent } = shot;
  const { hasSky, fog } = shot.place;
  const { mirrors, blockMirrors } = camera;
  const { solid, water, windows } = mirrors.layers;
  const metered = { rays, bounds, origin: view.origin, elapsed };
  const moving = [placed.casters ?? [], drawShadows ? { showsIn: () => true, draw: drawShadows } : []].flat();
  const finish = { exposure: shot.exposure, exposureBuffer: environment.metered, bloom: shot.bloom, transparent };
  const hasBackdrop = !transparent && (fog !== undefined || !hasSky);
  const drawBoltsAlone = (encoder: GPUCommandEncoder, timer?: PassTimer): void => {
    const pass = attachments.beginBoltsPass(encoder, timer);
    boltsAlone.draw(pass, view);
    pass.end();
  };
  const drawWaterFront = (encoder: GPUCommandEncoder, timer?: PassTimer): void => {
    const pass = beginLayerPass(encoder, attachments, 'water front', timer);
    blockMirrors.drawWaterFront(pass);
    pass.end();
  };
  const air = (): ShaftScene => ({ view, environment, depth: attachments.opaque.depth });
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
    hasSky && { name: 'edge of the bounds', draw: (pass) => edge.draw(pass, view, environment) },
    hasBackdrop && { name: 'backdrop', draw: (pass) => backdrop.draw(pass, view, environment) },
    hasSky && !transparent && { name: 'sky', draw: (pass) => sky.draw(pass, view) },
    solid.isOn && { name: 'marks on mirrors', draw: (pass) => markMirrors(pass, camera) },
    draw && { name: "the game's own", draw: (pass) => draw(pass, view) },
    KEEP_OPAQUE,
    solid.isOn && tracing(camera, 'solid'),
    solid.isOn && { name: 'mirror images and glass that bends', draw: (pass) => showMirrors(pass, camera) },
    solid.isOn && KEEP_OPAQUE,
    shafts.isOn && { name: 'march through the air', encode: (encoder, timer) => shafts.encode(encoder, air(), timer) },
    water.isOn && tracing(camera, 'water'),
    water.isOn && { name: 'water', drawOver: (pass) => drawWater(pass, camera) },
    windows.isOn && tracing(camera, 'windows'),
    placed.hasBlended && { name: 'blended models behind glass', draw: (pass) => placed.drawBehindGlass(pass) },
    { name: 'glass', draw: (pass) => drawGlass(pass, camera) },
    placed.hasBlended && { name: 'blended models', draw: (pass) => placed.drawBeforeGlass(pass) },
    shafts.isOn && { name: 'shafts and glow', drawOver: (pass) => shafts.draw(pass, air()) },
    drawTranslucent && {
      name: "the game's translucent",
      drawOver: (pass, opaque) => drawTranslucent(pass, view, opaque),
    },
    {
      name: 'rain and snow',
      draw: (pass) => precipitation.draw(pass, view, environment.bindGroup, generalKindOf(environment.terms)),
    },
    { name: 'bolts', draw: (pass) => strikes.draw(pass, view) },
    placed.hasHeld && { name: 'held models', draw: (pass) => placed.drawHeld(pass) },

    {
      name: "a still's mean",
      encode: (encoder, timer) => camera.accumulator.encode(encoder, attachments.color, shot.sample?.index, timer),
    },
    { name: 'post', encode: (encoder, timer) => finisher.encode(encoder, attachments.color, target, finish, timer) },
  ];
}

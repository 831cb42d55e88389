// The frame, from top to bottom.
import type { PassTimer } from '../gpu/pass-timer.js';
import { KEEP_OPAQUE, type Stage } from '../post/stages.js';
import type { CameraParts } from './camera-parts.js';
import { generalKindOf } from './general-terms.js';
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

export function cameraStages({ light: { bounds }, edge, backdrop }: Parts, camera: CameraParts, shot: Shot): Stage[] {
  const { attachments, finisher, view, sky, meter, shadows, environment } = camera;
  const { blocks, placed, shafts, precipitation, strikes, boltsAlone } = camera;
  const { target, rays, elapsed, transparent, draw, drawShadows, drawTranslucent } = shot;
  const { hasSky, fog } = shot.place;
  const { showsWater } = blocks;
  const metered = { rays, bounds, origin: view.origin, elapsed };
  const moving = [placed.casters ?? [], drawShadows ? { showsIn: () => true, draw: drawShadows } : []].flat();
  const finish = { exposure: shot.exposure, exposureBuffer: environment.metered, bloom: shot.bloom, transparent };
  const hasBackdrop = !transparent && (fog !== undefined || !hasSky);
  const mirrorsBolts = showsWater && !strikes.isEmpty;
  const drawBoltsAlone = (encoder: GPUCommandEncoder, timer?: PassTimer): void => {
    const pass = attachments.beginBoltsPass(encoder, timer);
    boltsAlone.draw(pass, view);
    pass.end();
  };
  // Air ends at water.
  const air = (): ShaftScene => ({
    view,
    environment,
    depth: showsWater ? attachments.surfaceDepth : attachments.opaque.depth,
  });
  const marchAir = (encoder: GPUCommandEncoder, timer?: PassTimer): void => {
    if (showsWater) attachments.keepDepth(encoder, 'surfaceDepth', timer);
    shafts.encode(encoder, air(), timer);
  };
  return [
    hasSky && { name: "the sky's light", encode: (encoder, timer) => sky.encode(encoder, timer) },
    { name: 'exposure', encode: (encoder, timer) => meter.encode(encoder, metered, timer) },
    { name: 'particles fall', encode: (encoder, timer) => precipitation.encode(encoder, timer) },
    { name: 'bolts grow', encode: (encoder, timer) => strikes.encode(encoder, timer) },
    { name: 'shadows', encode: (encoder, timer) => shadows.encode(encoder, { ...shot, bounds, moving }, timer) },
    mirrorsBolts && { name: 'bolts to mirror', encode: drawBoltsAlone },

    { name: 'opaque blocks and cut-outs', draw: (pass) => blocks.drawSolid(pass) },
    { name: 'models', draw: (pass) => placed.drawSolid(pass) },
    hasSky && { name: 'edge of the bounds', draw: (pass) => edge.draw(pass, view, environment) },
    hasBackdrop && { name: 'backdrop', draw: (pass) => backdrop.draw(pass, view, environment) },
    hasSky && !transparent && { name: 'sky', draw: (pass) => sky.draw(pass, view) },
    draw && { name: "the game's own", draw: (pass) => draw(pass, view) },
    KEEP_OPAQUE,
    showsWater && {
      name: 'water',
      drawOver: (pass, opaque) =>
        blocks.drawWater(
          pass,
          opaque,
          () => placed.drawBehindWater(pass),
          mirrorsBolts ? attachments.bolts : undefined,
        ),
    },
    shafts.isOn && { name: 'march through the air', encode: marchAir },
    placed.hasBlended && { name: 'blended models behind glass', draw: (pass) => placed.drawBehindGlass(pass) },
    { name: 'glass', draw: (pass) => blocks.drawGlass(pass) },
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

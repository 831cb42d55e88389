// The frame, from top to bottom.
import type { CameraRays } from '../core/camera-rays.js';
import type { Flash } from '../core/flash.js';
import type { Vec3 } from '../core/vector.js';
import { KEEP_OPAQUE, type Stage } from '../post/stages.js';
import type { CheckedFrame } from './frame.js';
import type { Parts } from './parts.js';

/** A frame, with what the renderer has worked out from it. */
export interface Shot extends CheckedFrame {
  readonly rays: CameraRays;
  /** Where rain, shadows and thunder are centred. */
  readonly focus: Vec3;
  readonly flash: Flash | undefined;
}

export function frameStages(parts: Parts, shot: Shot): Stage[] {
  const { attachments, finisher, view, geometry, light, sky, meter, shadows, environment } = parts;
  const { blocks, edge, precipitation, strikes } = parts;
  const { target, rays, focus, flash, clock, weather, elapsed, markRecast = false, draw, drawTranslucent } = shot;
  const { bounds } = light;
  const casting = { geometry, bounds, focus, flash, heavens: clock.heavens, cloudCover: weather.state.cloudCover };
  const finish = { exposure: shot.exposure, exposureBuffer: meter.buffer, bloom: shot.bloom };
  const rayAtlas = blocks.rays;
  return [
    { name: 'flood', encode: (encoder, timer) => light.encode(encoder, timer) },
    rayAtlas && { name: 'rays', encode: (encoder, timer) => rayAtlas.encode(encoder, bounds, markRecast, timer) },
    { name: "the sky's light", encode: (encoder, timer) => sky.encode(encoder, timer) },
    { name: 'exposure', encode: (encoder, timer) => meter.encode(encoder, rays, elapsed, timer) },
    { name: 'particles fall', encode: (encoder, timer) => precipitation.encode(encoder, timer) },
    { name: 'bolts grow', encode: (encoder, timer) => strikes.encode(encoder, timer) },
    { name: 'shadows', encode: (encoder, timer) => shadows.encode(encoder, casting, timer) },

    { name: 'opaque blocks', draw: (pass) => blocks.draw(pass, view, 'opaque', shot) },
    { name: 'edge of the bounds', draw: (pass) => edge.draw(pass, view, environment) },
    { name: 'sky', draw: (pass) => sky.draw(pass, view) },
    draw && { name: "the game's own", draw: (pass) => draw(pass, view) },
    KEEP_OPAQUE,
    { name: 'water and glass', draw: (pass) => blocks.draw(pass, view, 'translucent', shot) },
    drawTranslucent && {
      name: "the game's translucent",
      drawOver: (pass, opaque) => drawTranslucent(pass, view, opaque),
    },
    { name: 'rain and snow', draw: (pass) => precipitation.draw(pass, view, environment.bindGroup) },
    { name: 'bolts', draw: (pass) => strikes.draw(pass, view) },

    { name: 'post', encode: (encoder, timer) => finisher.encode(encoder, attachments.color, target, finish, timer) },
  ];
}

import { LightMap, Lights2D, Precipitation2D, Weather } from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { expect, test } from 'vitest';
import { flatParticles } from '../../src/precipitation/cpu-flat.js';
import { flatEmitters } from '../../src/precipitation/flat-emitter.js';
import { device, submit } from '../support/gpu.js';
import { pixelAt, pixelsIn } from '../support/pictures.js';

const view = { centre: [3000.5, -40], size: [320, 240], zoom: 2, angle: 25 };
const lights = await Lights2D.create(device, { maxSize: view.size });
const target = createPictureTarget(device, view.size);
const precipitation = await Precipitation2D.create(device, { target: { colorFormat: target.format }, lights });

test.each(['rain', 'snow'])('in a turned view, %s is drawn where its twin has it, and nowhere else', async (kind) => {
  const state = { view, time: 12.3, wind: 1.5 };
  const weather = new Weather({ kind: 'own', kinds: { own: { [kind]: 0.6 } } });
  lights.set({ map: new LightMap(), view, weather, ambient: '#fff' });
  precipitation.set(state);
  submit((encoder) => {
    lights.encode(encoder);
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    precipitation.draw(pass);
    pass.end();
  });
  const [picture, isSnow] = [await readPicture(device, target), kind === 'snow'];
  const particles = flatParticles(flatEmitters(state)[Number(isSnow)], isSnow, () => 0.6);
  const plain = particles.filter(
    ({ x, y, alpha, isSplash }) => !isSplash && alpha > 0.3 && x > 0 && x < 320 && y > 0 && y < 240,
  );
  expect(plain.length).toBeGreaterThan(4);
  for (const { x, y } of plain) expect(pixelAt(picture, Math.floor(x), Math.floor(y))[2]).toBeGreaterThan(30);
  const isStray = (at: number): boolean =>
    particles.every(({ x, y, reach }) => Math.hypot((at % 320) - x, Math.floor(at / 320) - y) > reach + 2);
  expect(pixelsIn(picture).filter(([, , blue], at) => blue > 0 && isStray(at))).toEqual([]);
});

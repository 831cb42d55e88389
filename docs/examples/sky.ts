import { writeFile } from 'node:fs/promises';
import { Clock, Sky, View } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';

const device = await requestDevice();
const size = [320, 180];
const picture = createPictureTarget(device, size);
const view = new View(device);
view.setCamera({ position: [0, 0, 0], target: [-10, 4, 0] }, size); // West, and a little up.

const clock = new Clock({ time: '18:15' });
console.log(clock.phase); // dusk
const sky = await Sky.create(device, { target: { colorFormat: picture.format } });
sky.set({ heavens: clock.heavens, cloudCover: 0.3 });

const encoder = device.createCommandEncoder();
sky.encode(encoder);
const pass = encoder.beginRenderPass({
  colorAttachments: [{ view: picture.createView(), loadOp: 'clear', storeOp: 'store' }],
});
sky.draw(pass, view);
pass.end();
device.queue.submit([encoder.finish()]);

const [red, , blue] = (await sky.read()).key; // The sun's colour, for lighting your own things.
console.log(red > 2 * blue); // true
await writeFile('sky.png', encodePng(await readPicture(device, picture)));
device.destroy();

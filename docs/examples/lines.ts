import { writeFile } from 'node:fs/promises';
import { Bolts, Lines, naturalBolt, View } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';

const device = await requestDevice();
const size = [960, 320];
const picture = createPictureTarget(device, size);
const target = { colorFormat: picture.format };
const view = new View(device);
view.set2D({ centre: [480, 160] }, size);

const plain = await Lines.create(device, { target });
const steps = [0, 1, 2, 3, 4, 5];
plain.set([
  {
    points: steps.map((step) => [60 + 70 * step, step % 2 ? 70 : 250]),
    width: steps.map((step) => 4 + 8 * step),
    color: steps.map((step) => [1 - step / 5, 0.3, step / 5]),
  },
]);

const bolts = await Bolts.create(device);
bolts.set([naturalBolt({ from: [500, 60], to: [910, 240], seed: 3, width: 4, intensity: 2 })]);
const glowing = await Lines.create(device, { target, blend: 'add' });
glowing.setSegments(bolts);

const encoder = device.createCommandEncoder();
bolts.encode(encoder);
const pass = encoder.beginRenderPass({
  colorAttachments: [{ view: picture.createView(), clearValue: [0, 0, 0, 1], loadOp: 'clear', storeOp: 'store' }],
});
plain.draw(pass, view);
glowing.draw(pass, view);
pass.end();
device.queue.submit([encoder.finish()]);

await writeFile('lines.png', encodePng(await readPicture(device, picture)));
device.destroy();

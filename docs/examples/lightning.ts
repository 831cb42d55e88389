import { Bolts, Lightning, Lines, View } from 'fulgur';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const view = new View(device);
view.set2D({ centre: [320, 180] }, [640, 360]);

const bolts = await Bolts.create(device);
const lines = await Lines.create(device, { target: { colorFormat: format }, blend: 'add' });
lines.setSegments(bolts);
const lightning = new Lightning({
  onImpact({ thunderDelay }) {
    console.log(thunderDelay); // 1
  },
});

requestAnimationFrame(function draw(now) {
  const time = now / 1000;
  const count = Math.floor(time / 2); // A new strike every two seconds.
  const strikes = [{ from: [280, 0], to: [343, 350], time: 2 * count, seed: count }];
  bolts.set(lightning.update({ strikes, time, listener: [0, 350] }).bolts);

  const encoder = device.createCommandEncoder();
  bolts.encode(encoder);
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  lines.draw(pass, view);
  pass.end();
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(draw);
});

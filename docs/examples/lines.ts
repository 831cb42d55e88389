import { Lines, View } from 'fulgur';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const view = new View(device);
view.set2D({ centre: [320, 180] }, [640, 360]);

const lines = await Lines.create(device, { target: { colorFormat: format } });
const steps = [0, 1, 2, 3, 4, 5];
lines.set([
  {
    points: steps.map((step) => [70 + 100 * step, step % 2 ? 90 : 270]),
    width: steps.map((step) => 4 + 8 * step),
    color: steps.map((step) => [1 - step / 5, 0.3, step / 5]),
  },
]);

const encoder = device.createCommandEncoder();
const pass = encoder.beginRenderPass({
  colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
});
lines.draw(pass, view);
pass.end();
device.queue.submit([encoder.finish()]);

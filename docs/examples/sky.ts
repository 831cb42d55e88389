import { Clock, Sky, View } from 'fulgur';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const view = new View(device);
view.setCamera({ position: [0, 0, 0], target: [-10, 4, 0] }, [640, 360]); // West, and a little up.

const clock = new Clock({ time: '18:15' });
console.log(clock.phase); // dusk
const sky = await Sky.create(device, { target: { colorFormat: format } });
sky.set({ heavens: clock.heavens, cloudCover: 0.3 });

const encoder = device.createCommandEncoder();
sky.encode(encoder);
const pass = encoder.beginRenderPass({
  colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
});
sky.draw(pass, view);
pass.end();
device.queue.submit([encoder.finish()]);

const [red, , blue] = (await sky.read()).key; // The sun's colour, for lighting your own things.
console.log(red > 2 * blue); // true

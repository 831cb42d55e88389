import { Precipitation, View, VoxelWorld, Weather } from 'fulgur';

const weather = new Weather();
weather.set('storm', 10);
weather.advance(5);
console.log(weather.state.rain); // 0.5

// A roof over the left half of the view.
const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'roof' }] });
const bounds = { origin: [-32, 20, -32], size: [32, 1, 64] };
world.fill(bounds, 1);

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const rain = await Precipitation.create(device, { target: { colorFormat: format }, world, bounds });
const eye = [0, 2, 0];
const view = new View(device);
view.setCamera({ position: eye, target: [0, 2, -1] }, [640, 360]);

requestAnimationFrame(function draw(now) {
  weather.advance(Math.max(5 + now / 1000 - weather.time, 0));
  rain.set({ eye, time: weather.time, rain: weather.state.rain, color: [3, 3, 4] });

  const encoder = device.createCommandEncoder();
  rain.encode(encoder);
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  rain.draw(pass, view);
  pass.end();
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(draw);
});

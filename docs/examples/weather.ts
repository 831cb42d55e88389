import { Precipitation, stormStrikes, VoxelWorld, Weather } from 'fulgur';
import { requestDevice } from 'fulgur/node';

const weather = new Weather({ seed: 3, kinds: { drizzle: { cloudCover: 0.8, rain: 0.2 } } });
weather.set('storm', 10);
weather.advance(5);
console.log(weather.state.rain); // 0.5
weather.advance(25);

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'roof' }] });
world.fill({ origin: [-8, 5, -8], size: [16, 1, 16] }, 1);
const bounds = { origin: [-32, 0, -32], size: [64, 16, 64] };

const device = await requestDevice();
const precipitation = await Precipitation.create(device, { target: { colorFormat: 'rgba8unorm' }, world, bounds });
precipitation.set({
  eye: [0, 2, 0],
  time: weather.time,
  rain: (time) => weather.stateAt(time).rain,
  wind: [weather.state.windX, weather.state.windZ],
  drift: weather.drift,
});
const encoder = device.createCommandEncoder();
precipitation.encode(encoder); // To see it, call precipitation.draw(pass, view) in your render pass.
device.queue.submit([encoder.finish()]);

const drops = await precipitation.read('rain');
const indoors = drops.filter(({ position: [x, y, z] }) => Math.abs(x) < 8 && y < 5 && Math.abs(z) < 8);
console.log(drops.length > 10_000, indoors.length); // true 0

const nextMinute = stormStrikes(weather, { centre: [0, 0], radius: 30, heightAt: () => 0 }, 30, 90);
console.log(nextMinute.length); // 17
device.destroy();

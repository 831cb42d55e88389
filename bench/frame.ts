// The storm over the built-in world, pass by pass.
import { Clock, flatteringHeading, LEADER_SECONDS, Renderer, Weather, type Quality } from 'fulgur';
import { villageScene } from 'fulgur/terrain';
import type { Bench, Figure, Row, SuiteResult } from './harness.js';

async function timeStorm(bench: Bench, quality: Quality, size: number[]): Promise<Row> {
  const scene = villageScene();
  const renderer = await Renderer.create(bench.device, { ...scene, format: 'rgba8unorm', quality });
  const target = bench.device.createTexture({ size, format: 'rgba8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const [clock, weather] = [
    new Clock({ time: '19:20', heading: flatteringHeading(scene.camera) }),
    new Weather({ kind: 'storm' }),
  ];
  const name = `${quality} at ${size.join('×')}`;
  // The worst frame of a storm: the sun has moved, and a new strike is at its return stroke.
  const whole = await bench.gpu(name, (encoder, timer, seed) => {
    for (const controller of [clock, weather]) controller.advance(0.5);
    const strikes = [{ from: [20, 120, -50], to: [0, 40, -22], seed, time: weather.time - LEADER_SECONDS }];
    renderer.encode(encoder, { target, camera: scene.camera, clock, weather, strikes, elapsed: 0.5 }, timer);
  });
  for (const owned of [renderer, target]) owned.destroy();
  return whole;
}

export async function frameSuite(bench: Bench): Promise<SuiteResult> {
  const low = await timeStorm(bench, 'low', [384, 216]);
  const medium = await timeStorm(bench, 'medium', bench.isHardware ? [1920, 1080] : [960, 540]);
  const figures: Figure[] = [{ name: 'Lowest quality', value: 1000 / low.milliseconds, unit: 'frames/s', atLeast: 5 }];
  figures.push(...bench.hardwareTarget('The storm at 1080p', medium, 4));
  return { workload: 'the night storm at a return stroke', rows: [low, medium], figures };
}

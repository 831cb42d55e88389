import type { Box } from 'fulgur';
import { Streamer } from './streamer.js';

const streamer = new Streamer();

addEventListener('message', ({ data: bounds }: MessageEvent<Box>) => {
  const delivery = streamer.moveTo(bounds);
  const arrays = [
    ...delivery.loaded.map(({ ids }) => ids),
    ...[...delivery.meshes.values()].flatMap((mesh) => mesh?.quads ?? []),
  ];
  postMessage(delivery, { transfer: arrays.map(({ buffer }) => buffer) });
});

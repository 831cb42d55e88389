import { Streamer, type Order } from './streamer.js';

const streamer = new Streamer();

addEventListener('message', ({ data: { bounds, edits } }: MessageEvent<Order>) => {
  const delivery = streamer.moveTo(bounds, edits);
  const arrays = [
    ...delivery.loaded.flatMap(({ ids, tints }) => [ids, ...tints]),
    ...[...delivery.meshes.values()].flatMap((mesh) => mesh?.quads ?? []),
  ];
  postMessage(delivery, { transfer: arrays.map(({ buffer }) => buffer) });
});

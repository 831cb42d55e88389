import type { Delivery, Order } from './streamer.js';

/** Takes one order at a time to a `Streamer`. */
export type Courier = (order: Order) => Promise<Delivery>;

export function startWorker(): Courier {
  const worker = new Worker(new URL('worker.ts', import.meta.url), { type: 'module' });
  let failure: Error | undefined;
  let fail: ((error: Error) => void) | undefined;
  // A worker that cannot load may say so before the first order.
  worker.onerror = ({ message }) => {
    failure = new Error(`The terrain worker failed. ${message ?? ''}`);
    fail?.(failure);
  };
  return (order) =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      fail = reject;
      worker.onmessage = ({ data }: MessageEvent<Delivery>) => resolve(data);
      worker.postMessage(order);
    });
}

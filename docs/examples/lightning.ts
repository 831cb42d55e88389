import { Bolts, Lightning } from 'fulgur';
import { requestDevice } from 'fulgur/node';

const device = await requestDevice();
const bolts = await Bolts.create(device);
const lightning = new Lightning({
  onImpact({ position, thunderDelay }) {
    console.log(position, thunderDelay); // [ 343, 0, 0 ] 1
  },
});
const strikes = [{ from: [330, 90, 0], to: [343, 0, 0], time: 0, seed: 7 }];

for (let frame = 0; frame <= 15; frame++) {
  const shown = lightning.update({ strikes, time: frame / 60, listener: [0, 0, 0] });
  bolts.set(shown.bolts); // And light your scene with shown.flash.
  const encoder = device.createCommandEncoder();
  bolts.encode(encoder);
  device.queue.submit([encoder.finish()]);
}

// The trunk's 256 segments come first, then the branches.
const segments = await bolts.read();
console.log(segments[0].from, segments[255].to); // [ 330, 90, 0 ] [ 343, 0, 0 ]
device.destroy();

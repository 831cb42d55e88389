import { LEADER_SECONDS, Lightning } from 'fulgur';
import { ThreeBolts } from 'fulgur/three';
import { PerspectiveCamera, Scene, WebGPURenderer } from 'three/webgpu';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const renderer = await new WebGPURenderer({ canvas: document.querySelector('canvas')!, device, alpha: true }).init();
const bolts = await ThreeBolts.create(device);
const [scene, camera] = [new Scene().add(bolts.mesh), new PerspectiveCamera().translateZ(20)];
const [lightning, strikes] = [new Lightning(), [{ from: [0, 9, 0], to: [0, -9, 0], time: 0, branching: 0 }]];

await renderer.setAnimationLoop(() => {
  const frame = lightning.update({ strikes, time: LEADER_SECONDS, elapsed: 1 });
  bolts.update(renderer, camera, frame.bolts);
  renderer.render(scene, camera);
  document.body.dataset.flashes = String(frame.flash !== undefined);
});

import { Clock } from 'fulgur';
import { ThreeSky } from 'fulgur/three';
import { Mesh, MeshBasicNodeMaterial, OrthographicCamera, Scene, SphereGeometry, WebGPURenderer } from 'three/webgpu';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const renderer = await new WebGPURenderer({ canvas: document.querySelector('canvas')!, device }).init();
const sky = await ThreeSky.create(device);
const ball = new Mesh(new SphereGeometry(2), new MeshBasicNodeMaterial({ colorNode: sky.light }));
const [scene, camera] = [new Scene().add(ball), new OrthographicCamera(-5, 5, 5, -5).translateZ(20)];
scene.backgroundNode = sky.background;
const flash = { from: [-30, 60, 20], to: [-30, 0, 20], color: [1, 0, 0], level: 1, key: 'from the left' };
const clocks = [new Clock({ time: 'day' }), new Clock({ time: 'night' })];
let isNight = false;
addEventListener('click', () => (isNight = true));

await renderer.setAnimationLoop(() => {
  sky.update(renderer, camera, { clock: clocks[Number(isNight)], flash: isNight ? flash : undefined, elapsed: 1 });
  renderer.render(scene, camera);
});

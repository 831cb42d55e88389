import { LightCanvas, LightMap, type SpriteImage } from 'fulgur';

/** Each picture is 64 pixels a side, blue with a red right half, and is shown by the page at 128. */
function painted(side: number, right = '#f00', canvas = document.createElement('canvas')): HTMLCanvasElement {
  const context = Object.assign(canvas, { width: side, height: side }).getContext('2d')!;
  context.fillStyle = '#00f';
  context.fillRect(0, 0, side, side);
  context.fillStyle = right;
  context.fillRect(side / 2, 0, side, side);
  return canvas;
}

async function image(source: Partial<HTMLImageElement>): Promise<HTMLImageElement> {
  const element = document.body.appendChild(Object.assign(new Image(), source));
  element.style.width = element.style.height = '128px';
  await element.decode();
  return element;
}

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const lights = await LightCanvas.create(device, { maxSize: [96, 16] });

/** The names of the colours at 16, 48 and 80 pixels across. */
async function glowOf(glow: SpriteImage): Promise<string> {
  const sprites = [
    { image: painted(64), glow, transform: [1, 0, 0, 1, 0, 0] },
    { image: glow, glow, transform: [1, 0, 0, 1, 0, 8] },
  ];
  lights.update({ map: new LightMap(), view: { centre: [48, 8], size: [96, 16] }, ambient: 0, sprites });
  const { data } = await lights.lights!.read();
  const nameAt = (pixel: number): string =>
    ['red', 'green', 'blue'].find((_, at) => data[3 * pixel + at] > 0.4) ?? 'dark';
  return [16, 48, 80].map((x) => nameAt(x + 96 * 12)).join(' ');
}

const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 2 2">
  <path d="M0 0H1V2H0" fill="#00f"/><path d="M1 0H2V2H1" fill="#f00"/></svg>`;
const film = painted(64);
const video = Object.assign(document.createElement('video'), { width: 128, height: 128, muted: true });
document.body.appendChild(video).srcObject = film.captureStream();
let right = '#f00';
setInterval(() => painted(64, right, film), 30);
await video.play();

const outcomes = {
  png: await glowOf(await image({ src: painted(64).toDataURL() })),
  dense: await glowOf(await image({ srcset: `${painted(128).toDataURL()} 2x` })),
  svg: await glowOf(await image({ src: `data:image/svg+xml,${encodeURIComponent(svg)}` })),
  video: await glowOf(video),
};
right = '#0f0';
for (;;) {
  document.body.dataset.outcomes = JSON.stringify({ ...outcomes, later: await glowOf(video) });
  await new Promise((resolve) => setTimeout(resolve, 100));
}

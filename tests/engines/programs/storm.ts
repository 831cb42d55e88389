// A wall on a plain in the engine that the query names, drawn as a test asks.
import type { Bolt, Flash, TimeOfDay } from 'fulgur';
import { Clock, Weather } from 'fulgur/cpu';
import type { Stage } from './storm-stage.js';

export interface Shot {
  readonly time: TimeOfDay;
  readonly weather?: string;
  readonly flash?: Flash;
  readonly bolts?: readonly Bolt[];
}

export interface Storm {
  /** The picture, as a PNG in base 64. */
  draw(shot: Shot): Promise<string>;
  loseContext(): Promise<void>;
  /** How many WebGL buffers and textures have been made. */
  allocations(): number;
}

let allocations = 0;
for (const name of ['createBuffer', 'createTexture'] as const) {
  const create: () => object = Reflect.get(WebGL2RenderingContext.prototype, name);
  WebGL2RenderingContext.prototype[name] = function () {
    allocations++;
    return create.call(this);
  };
}

const canvas = document.querySelector('canvas')!;
const engine = location.search.slice(1);
const { createStage } = await (engine === 'three' ? import('./storm-three.js') : import('./storm-babylon.js'));
const stage: Stage = await createStage(canvas, engine);

const after = (event: string): Promise<unknown> =>
  new Promise((resolve) => canvas.addEventListener(event, () => setTimeout(resolve, 20), { once: true }));

const storm: Storm = {
  async draw({ time, weather: kind, flash, bolts = [] }) {
    await stage.set({ clock: new Clock({ time }), weather: new Weather({ kind }), flash, elapsed: 1 }, bolts);
    stage.render();
    return canvas.toDataURL().split(',')[1];
  },
  async loseContext() {
    const control = canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
    control.loseContext();
    await after('webglcontextlost');
    control.restoreContext();
    await after('webglcontextrestored');
  },
  allocations: () => allocations,
};
Object.assign(window, { storm });

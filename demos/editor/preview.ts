// Lights the scenery on the GPU.
import { BUILT_IN_LIGHT_TEXTURES, Renderer2D, type Clock, type Light2DInput, type Pixels, type Weather } from 'fulgur';
import type { DemoFrame, Gpu } from '../shell/shell.js';
import type { Editor } from './tools/tool.js';
import type { Workspace } from './workspace.js';

const LANTERN = { color: '#ffe2b0', radius: 210, luminosity: 1.6, flicker: 0.08 };
const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };
/** As many as a renderer takes. */
const MAX_FOREIGN_TEXTURES = 256;

export interface Setting {
  /** The unlit picture, as large as the target. */
  readonly scenery: HTMLCanvasElement;
  /** The target's pixels for one CSS pixel. */
  readonly pixelRatio: number;
  readonly clock: Clock;
  readonly weather: Weather;
  readonly flashes: boolean;
}

/** A game's map may name textures of its own. They show as plain here, and are saved as they are. */
const foreignTexturesOf = ({ map }: Workspace): string[] =>
  map.lights.textures.filter((name) => !BUILT_IN_LIGHT_TEXTURES.includes(name)).slice(0, MAX_FOREIGN_TEXTURES);

export class Preview {
  readonly renderer: Renderer2D;
  readonly #device: GPUDevice;
  readonly #textures: readonly string[];
  readonly #bounce: boolean;
  #scene: GPUTexture | undefined;

  private constructor(device: GPUDevice, renderer: Renderer2D, textures: readonly string[], bounce: boolean) {
    this.#device = device;
    this.renderer = renderer;
    this.#textures = textures;
    this.#bounce = bounce;
  }

  static async create({ device, format, isSoftware }: Gpu, workspace: Workspace): Promise<Preview> {
    const names = foreignTexturesOf(workspace);
    const { bounce } = workspace.level;
    const textures = Object.fromEntries(names.map((name) => [name, WHITE]));
    const renderer = await Renderer2D.create(device, { format, textures, bounce, resolution: isSoftware ? 0.5 : 1 });
    return new Preview(device, renderer, names, bounce);
  }

  /** False once the level needs what only a new renderer can have. */
  suits(workspace: Workspace): boolean {
    const knowsTextures = foreignTexturesOf(workspace).every((name) => this.#textures.includes(name));
    return knowsTextures && workspace.level.bounce === this.#bounce;
  }

  encode(
    { encoder, target, timer, elapsed }: DemoFrame,
    { workspace: { map }, state }: Editor,
    setting: Setting,
  ): void {
    const { scenery, pixelRatio, clock, weather, flashes } = setting;
    const { view, layer, lantern, carried } = state;
    // A game's map may name kinds of weather of its own, which show as clear.
    for (const { weather: kind } of map.regions.values())
      if (kind && !weather.kinds.includes(kind)) weather.define(kind, {});
    const isOutdoors = !map.getTile(map.tileAt(lantern.position), layer).region;
    const lights: Light2DInput[] = [{ ...LANTERN, position: lantern.position, onAtDusk: isOutdoors }];
    if (carried) lights.push(carried);
    const [scene, centre, zoom] = [this.#upload(scenery), view.centre, view.zoom * pixelRatio];
    this.renderer.encode(
      encoder,
      { target, scene, centre, zoom, map, layer, lights, clock, weather, elapsed, flashes },
      timer,
    );
  }

  destroy(): void {
    this.renderer.destroy();
    this.#scene?.destroy();
  }

  #upload(source: HTMLCanvasElement): GPUTexture {
    const size = [source.width, source.height];
    if (this.#scene?.width !== size[0] || this.#scene.height !== size[1]) {
      this.#scene?.destroy();
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
      this.#scene = this.#device.createTexture({ size, format: 'rgba8unorm', usage });
    }
    this.#device.queue.copyExternalImageToTexture({ source }, { texture: this.#scene }, size);
    return this.#scene;
  }
}

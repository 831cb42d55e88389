// What every demo shares: the canvas, the panel, the device and its loss, and the frame loop.
import { describeAdapter, isSoftwareAdapter, PassTimer, requestTimedDevice } from 'fulgur';
import GUI, { type Controller } from 'lil-gui';
import { cancelTypingOnEscape } from './cancelling.js';
import { addHeading, element, messageOf } from './dom.js';
import { returnKeysTo } from './keys.js';
import { AdaptiveResolution } from './resolution.js';
import './style.css';

export interface Gpu {
  readonly adapter: GPUAdapter;
  readonly device: GPUDevice;
  readonly format: GPUTextureFormat;
  readonly isSoftware: boolean;
}

export interface DemoFrame {
  readonly encoder: GPUCommandEncoder;
  readonly target: GPUTexture;
  readonly timer: PassTimer | undefined;
  /** Seconds since the last frame. It is 0 for a frame that follows a rest. */
  readonly elapsed: number;
}

/** The GPU side of a demo. It is made again after a lost device, so what the user has done lives outside it. */
export interface Stage {
  /** Returns true while the picture moves by itself. */
  frame(frame: DemoFrame): boolean;
  destroy(): void;
}

const NO_WEBGPU =
  'This demo needs WebGPU, which this browser does not offer here. Use a current Chrome, Edge, Firefox or Safari, on ' +
  'https or localhost. On a machine without a GPU, "npm start" opens Chrome with a software adapter.';
/** How long after the last input the picture is drawn once more, at full resolution. */
const REST_MILLISECONDS = 500;
/** The screens on which style.css sets the panels beside the picture, not over it. */
const SMALL_SCREEN = '(max-width: 760px), (max-height: 480px)';

/** How to use a page, with a mouse and keys or with fingers. */
export interface Help {
  readonly mouse: string;
  readonly touch: string;
}

export class Shell {
  readonly header = element(document.body, 'header', { className: 'panel' });
  /** Holds the canvas and whatever lies exactly over it. */
  readonly picture = element(document.body, 'main', { className: 'picture' });
  readonly canvas = element(this.picture, 'canvas', { className: 'stage', tabIndex: 0 });
  readonly gui = new GUI({ title: 'Controls' });
  readonly #status: HTMLElement;
  readonly #timings: HTMLElement;
  readonly #problem = element(this.picture, 'p', { id: 'problem', hidden: true });
  readonly #enablers: (() => void)[] = [];
  #stale = true;
  #lastInput = 0;
  #isSharp = false;
  #frames = 0;

  constructor(title: string, { mouse, touch }: Help) {
    document.body.className = 'demo';
    addHeading(this.header, title);
    const help = element(this.header, 'details');
    element(help, 'summary', { textContent: 'Help' });
    element(help, 'p', { textContent: matchMedia('(pointer: coarse)').matches ? touch : mouse });
    this.#timings = element(help, 'pre', { id: 'timings', className: 'panel' });
    this.#status = element(this.header, 'p', { id: 'status', role: 'status' });
    const smallScreen = matchMedia(SMALL_SCREEN);
    const fold = (): void => {
      help.open = !smallScreen.matches;
      this.gui.open(!smallScreen.matches || innerWidth > innerHeight);
    };
    smallScreen.addEventListener('change', fold);
    fold();
    this.gui.onChange(() => {
      for (const enable of this.#enablers) enable();
      this.redraw();
    });
    addEventListener('resize', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(this.picture);
    this.canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    cancelTypingOnEscape(this.gui);
    returnKeysTo(this.canvas);
  }

  /** The canvas's size in CSS pixels, in which pointer events measure. */
  get size(): number[] {
    return [Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight)];
  }

  readonly say = (text: string): void => {
    // A screen reader speaks each change, and some pages say the same in every frame.
    if (text !== this.#status.textContent) this.#status.textContent = text;
  };

  /** Greys controls out while other settings leave them without effect. */
  enableWhile(hasEffect: () => boolean, ...controls: Controller[]): void {
    const enable = (): void => controls.forEach((control) => control.enable(hasEffect()));
    this.#enablers.push(enable);
    enable();
  }

  /** Adds a button whose failure is shown, not lost. */
  button(name: string, action: () => unknown): void {
    this.gui.add({ [name]: () => void this.attempt(action) }, name);
  }

  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.say(messageOf(error));
    }
    this.redraw();
  }

  redraw(): void {
    this.#lastInput = performance.now();
    this.#isSharp = false;
  }

  /** Whether the last input came before a frame that began at this time, and long enough ago for the picture to rest. */
  isQuietSince(frameStart: number): boolean {
    return this.#lastInput < frameStart && performance.now() - this.#lastInput > REST_MILLISECONDS;
  }

  /** Makes the stage again, for settings that are fixed when its parts are created. */
  rebuild(): void {
    this.#stale = true;
  }

  /** Resolves once a frame that began after this call has been drawn. */
  async nextFrame(): Promise<void> {
    for (const wanted = this.#frames + 2; this.#frames < wanted; await new Promise(requestAnimationFrame))
      this.redraw();
  }

  /** Runs the demo for the life of the page, on a new device whenever one is lost. */
  run(createStage: (gpu: Gpu) => Promise<Stage>): void {
    const runForever = async (): Promise<never> => {
      for (;;) await this.#runOnDevice(await this.#requestGpu(), createStage);
    };
    runForever().catch((error: unknown) => {
      Object.assign(this.#problem, { hidden: false, textContent: messageOf(error) });
      this.gui.hide();
    });
  }

  async #requestGpu(): Promise<Gpu> {
    let adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
    // After a crash, the browser takes a moment to start its GPU process again.
    for (let tries = 0; !adapter && this.#frames > 0 && tries < 20; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 500));
      adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
    }
    if (!adapter) throw new Error(NO_WEBGPU);
    const device = await requestTimedDevice(adapter);
    return {
      adapter,
      device,
      format: navigator.gpu.getPreferredCanvasFormat(),
      isSoftware: isSoftwareAdapter(adapter.info),
    };
  }

  /** Returns when the device is lost. */
  async #runOnDevice(gpu: Gpu, createStage: (gpu: Gpu) => Promise<Stage>): Promise<void> {
    const lost = gpu.device.lost.then(() => true);
    const framesBefore = this.#frames;
    const stop = new AbortController();
    void lost.then(() => stop.abort());
    try {
      await this.#drawFrames(gpu, createStage, stop.signal);
    } catch (error) {
      // Pending calls fail a moment before the loss is reported.
      if (!(await Promise.race([lost, new Promise((resolve) => setTimeout(resolve, 1000))]))) throw error;
    }
    if (this.#frames === framesBefore) throw new Error(`The device was lost before its first frame. ${NO_WEBGPU}`);
    document.body.dataset.recoveries = String(Number(document.body.dataset.recoveries ?? 0) + 1);
  }

  async #drawFrames(gpu: Gpu, createStage: (gpu: Gpu) => Promise<Stage>, lost: AbortSignal): Promise<void> {
    const { device, format, isSoftware } = gpu;
    const context = this.canvas.getContext('webgpu')!;
    context.configure({ device, format });
    const timer = device.features.has('timestamp-query') ? new PassTimer(device) : undefined;
    const resolution = new AdaptiveResolution(isSoftware);
    const passTimes = new Map<string, number>();
    let stage: Stage | undefined;
    let isMoving = false;
    let lastFrame: number | undefined;
    for (this.#stale = true; !lost.aborted;) {
      if (this.#stale || !stage) {
        this.#stale = false;
        this.#timings.textContent = 'Compiling shaders…';
        stage?.destroy();
        stage = await createStage(gpu);
        this.redraw();
        lastFrame = undefined;
      }
      await new Promise(requestAnimationFrame);
      if (this.#stale) continue;
      const start = performance.now();
      const isResting = !isMoving && lastFrame !== undefined && this.isQuietSince(lastFrame);
      if (isResting && this.#isSharp) continue;
      const longest = Math.min(device.limits.maxTextureDimension2D, isSoftware ? 1600 : 3840);
      const full = this.size.map((side) =>
        Math.ceil(side * Math.min(devicePixelRatio, longest / Math.max(...this.size))),
      );
      const [width, height] = isResting ? full : resolution.sizeFor(full);
      if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, { width, height });

      const elapsed =
        lastFrame === undefined || isResting || (!isMoving && start - lastFrame > 1000)
          ? 0
          : Math.min((start - lastFrame) / 1000, 0.5);
      const encoder = device.createCommandEncoder();
      isMoving = stage.frame({ encoder, target: context.getCurrentTexture(), timer, elapsed });
      device.queue.submit([encoder.finish()]);
      [lastFrame, this.#isSharp] = [start, isResting];
      // Waiting keeps a slow adapter from falling behind the input.
      await device.queue.onSubmittedWorkDone();
      const frameTime = performance.now() - start;
      if (!isResting) resolution.record(frameTime, width);
      for (const [name, time] of (await timer?.read()) ?? []) passTimes.set(name, time);
      const lines = [...passTimes, [`frame, ${width}×${height}`, frameTime] as const].map(
        ([name, time]) => `${name.padEnd(18)}${time.toFixed(1).padStart(7)} ms`,
      );
      this.#timings.textContent = [describeAdapter(gpu.adapter.info), ...lines].join('\n');
      Object.assign(document.body.dataset, { ready: 'true', frames: ++this.#frames, resting: this.#isSharp });
    }
  }
}

// Shafts of sunlight, and the glow around lamps in haze and rain.
import { constants } from '../../wgsl/renderer/environment.wgsl';
import shader, { AIR, group } from '../../wgsl/renderer/shafts.wgsl';
import type { Weather } from '../climate/weather.js';
import type { Vec3 } from '../core/vector.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import type { Resources } from '../gpu/resources.js';
import { BLEND_OVER, describeDraw, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP, type View } from '../gpu/view.js';
import { HDR_FORMAT, type Attachment, type Attachments } from '../post/attachments.js';
import { ENVIRONMENT_GROUP, type Environment } from './environment.js';
import { GENERAL_TERMS, generalKindOf } from './general-terms.js';

/** As `Air` in the shader: on a clear day, and what a haze of 1 or rain of 1 adds. */
const CLEAR_DENSITY = 0.0001;
const DUST_DENSITY = 0.08;
const HAZE_DENSITY = 0.008;
const GLOW_DENSITY = 0.05;
/** Air with less haze than this, and no rain, shows no glow. */
const CLEAR_HAZE = 0.05;

const MARCHING = ['marchAir', 'blurAir', 'smoothAir'] as const;
/** Into the scene's pass, or over its resolved colour. */
const ADDING = ['addAir', 'addResolvedAir'] as const;
type Adding = (typeof ADDING)[number];
/** `glows` and `terms` are constants of the march. */
type ShaftKey = readonly [pass: (typeof MARCHING)[number] | Adding, glows: boolean, terms: number];
const generalKey = (pass: ShaftKey[0], terms: number): ShaftKey => [
  pass,
  true,
  pass === 'marchAir' ? GENERAL_TERMS[generalKindOf(terms)] : 0,
];
const MARCH_TERMS =
  constants.KEY_TERM | constants.TINT_TERM | constants.MOVING_LIGHTS_TERM | constants.CROWD_TERM | constants.FOG_TERM;

export type ShaftPipelines = PipelineFamily<ShaftKey>;

export const shaftKeysFor = (terms: number): ShaftKey[] =>
  [...MARCHING, ...ADDING].map((pass) => generalKey(pass, terms));

export function shaftPipelines(device: GPUDevice, target: DrawTarget): ShaftPipelines {
  const shared = {
    module: device.createShaderModule(shader),
    vertex: 'coverScreen',
    groups: [VIEW_GROUP, group, ENVIRONMENT_GROUP],
  };
  return new PipelineFamily<ShaftKey>(device, (fragment, glows, TERMS) => {
    if (fragment === 'addAir')
      return describeDraw(device, target, { ...shared, fragment, blend: BLEND_OVER, depthCompare: 'always' });
    if (fragment === 'addResolvedAir')
      return describeDraw(device, { colorFormat: HDR_FORMAT }, { ...shared, fragment: 'addAir', blend: BLEND_OVER });
    const fragmentConstants = fragment === 'marchAir' ? { GLOWS: Number(glows), TERMS } : undefined;
    return describeDraw(device, { colorFormat: HDR_FORMAT }, { ...shared, fragment, fragmentConstants });
  });
}

export interface ShaftScene {
  readonly view: View;
  readonly environment: Environment;
  /** Their opaque depth ends the air. */
  readonly attachments: Attachments;
}

/** The passes write two textures in turn. */
const halfOf = (attachments: Attachments, pass: number): Attachment => attachments.halved(1, pass % 2);

export class Shafts {
  /** Whether this frame has any. */
  isOn = false;
  readonly #resources: Resources;
  readonly #pipelines: ShaftPipelines;
  readonly #air: GPUBuffer;
  /** By pass. */
  readonly #bindings: readonly BindingsOf<typeof group>[];
  #glows = false;

  constructor(resources: Resources, pipelines: ShaftPipelines) {
    const { device } = resources;
    this.#resources = resources;
    this.#pipelines = pipelines;
    this.#air = resources.uniform('air', AIR.size);
    this.#bindings = [...MARCHING, 'adding'].map(() => new Bindings(device, group, 'draw'));
  }

  /** `dust` is the share of the usual that hangs under cover. */
  set(strength: number, dust: number, { state: { haze, rain, snow } }: Weather, towardsKey: Vec3 | undefined): void {
    const thickness = Math.max(haze - CLEAR_HAZE, 0) + 0.5 * (rain + snow);
    this.#glows = thickness > 0;
    this.isOn = strength > 0 && (this.#glows || towardsKey !== undefined);
    if (!this.isOn) return;
    const openDensity = strength * (CLEAR_DENSITY + HAZE_DENSITY * haze);
    const air = {
      openDensity,
      coveredDensity: openDensity + strength * dust * DUST_DENSITY,
      glowDensity: strength * GLOW_DENSITY * thickness,
    };
    this.#resources.device.queue.writeBuffer(this.#air, 0, AIR.pack(air));
  }

  encode(encoder: GPUCommandEncoder, scene: ShaftScene, timer?: PassTimer): void {
    MARCHING.forEach((name, index) => {
      const { view } = halfOf(scene.attachments, index);
      const colorAttachments = [{ view, loadOp: 'clear', storeOp: 'store' } as const];
      const pass = encoder.beginRenderPass({ ...timedPass('shafts', timer), colorAttachments });
      this.#drawPass(pass, name, index, scene);
      pass.end();
    });
  }

  draw(pass: GPURenderPassEncoder, scene: ShaftScene, adding: Adding): void {
    this.#drawPass(pass, adding, MARCHING.length, scene);
  }

  #drawPass(
    pass: GPURenderPassEncoder,
    name: ShaftKey[0],
    index: number,
    { view, environment, attachments }: ShaftScene,
  ): void {
    const general = generalKey(name, environment.terms);
    const special: ShaftKey = index === 0 ? [name, this.#glows, environment.terms & MARCH_TERMS] : general;
    pass.setPipeline(this.#pipelines.prefer(special, general));
    pass.setBindGroup(0, view.bindGroup);
    // Each reads the half that it does not write.
    this.#bindings[index].set(pass, {
      air: this.#air,
      sceneDepth: attachments.opaqueDepth,
      marched: halfOf(attachments, index + 1).texture,
    });
    environment.bind(pass);
    pass.draw(3);
  }
}

// A frame is a list of stages. Those that draw one after another share a render pass.
import type { PassTimer } from '../gpu/pass-timer.js';
import type { Attachments, OpaqueScene } from './attachments.js';

/** Records passes of its own. */
interface EncodeStage {
  readonly name: string;
  /** Whether it reads what `KEEP_OPAQUE` kept. */
  readonly readsOpaque?: boolean;
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void;
}

/** Draws into the frame's colour and depth. */
interface DrawStage {
  readonly name: string;
  draw(pass: GPURenderPassEncoder): void;
}

/** The same, and reads what `KEEP_OPAQUE` kept. */
interface DrawOverStage {
  readonly name: string;
  drawOver(pass: GPURenderPassEncoder, opaque: OpaqueScene): void;
}

/** Where colour and depth become readable. It costs nothing in a frame in which no later stage reads them. */
export const KEEP_OPAQUE = 'keep opaque';

/** `false` or `undefined` is a stage that has nothing to do in this frame. */
export type Stage = EncodeStage | DrawStage | DrawOverStage | typeof KEEP_OPAQUE | false | undefined;

export interface StageTarget {
  readonly attachments: Attachments;
  /** The linear colour that the frame starts from. */
  readonly background: readonly number[];
}

const readsOpaque = (stage: Stage): boolean =>
  typeof stage === 'object' && ('drawOver' in stage || ('encode' in stage && stage.readsOpaque === true));

export function recordStages(
  encoder: GPUCommandEncoder,
  listed: readonly Stage[],
  { attachments, background }: StageTarget,
  timer?: PassTimer,
): void {
  const lastRead = listed.findLastIndex(readsOpaque);
  const keep: EncodeStage = { name: KEEP_OPAQUE, encode: () => attachments.keepOpaque(encoder, timer) };
  const stages = listed.flatMap((stage, index) => {
    if (stage !== KEEP_OPAQUE) return stage || [];
    return index < lastRead ? keep : [];
  });
  const lastDraw = stages.findLastIndex((stage) => !('encode' in stage));
  let pass: GPURenderPassEncoder | undefined;
  let hasDrawn = false;
  try {
    stages.forEach((stage, index) => {
      if ('encode' in stage) {
        pass?.end();
        pass = undefined;
        encoder.insertDebugMarker(stage.name);
        return stage.encode(encoder, timer);
      }
      const isLast = stages.slice(index, lastDraw).every((later) => !('encode' in later));
      pass ??= attachments.beginPass(encoder, { background: hasDrawn ? undefined : background, isLast }, timer);
      hasDrawn = true;
      pass.insertDebugMarker(stage.name);
      return 'draw' in stage ? stage.draw(pass) : stage.drawOver(pass, attachments.opaque);
    });
  } finally {
    // Also if a stage throws, so that the caller's other commands in that encoder can still be submitted.
    pass?.end();
  }
}

// A frame is a list of stages. Those that draw one after another share a render pass.
import type { PassTimer } from '../gpu/pass-timer.js';
import type { Attachments, Kept } from './attachments.js';

/** Records passes of its own. */
export interface EncodeStage {
  readonly name: string;
  /** What it needs `KEEP_OPAQUE` to keep. The colour can be had only before the last stage that draws. */
  readonly reads?: Kept;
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
  drawOver(pass: GPURenderPassEncoder): void;
}

/** Where colour and depth become readable. It keeps only what the stages up to the next one read, which may be nothing. */
export const KEEP_OPAQUE = 'keep opaque';

/** `false` or `undefined` is a stage that has nothing to do in this frame. */
export type Stage = EncodeStage | DrawStage | DrawOverStage | typeof KEEP_OPAQUE | false | undefined;

export interface StageTarget {
  readonly attachments: Attachments;
  /** The linear colour that the frame starts from. */
  readonly background: readonly number[];
}

interface KeepStage extends EncodeStage {
  readonly keeps: Kept;
}

type Recorded = KeepStage | EncodeStage | DrawStage | DrawOverStage;

function readBy(stage: Stage): Kept | undefined {
  if (typeof stage !== 'object' || 'draw' in stage) return undefined;
  return 'drawOver' in stage ? 'color' : stage.reads;
}

/** Those that have something to do. */
function busyStages(listed: readonly Stage[], attachments: Attachments): Recorded[] {
  return listed.flatMap((stage, index): Recorded | Recorded[] => {
    if (stage !== KEEP_OPAQUE) return stage || [];
    const next = listed.indexOf(KEEP_OPAQUE, index + 1);
    const reads = listed.slice(index, next < 0 ? undefined : next).map(readBy);
    const keeps = (['color', 'depth'] as const).find((kept) => reads.includes(kept));
    if (!keeps) return [];
    return { name: KEEP_OPAQUE, keeps, encode: (encoder, timer) => attachments.keepOpaque(encoder, keeps, timer) };
  });
}

export function recordStages(
  encoder: GPUCommandEncoder,
  listed: readonly Stage[],
  { attachments, background }: StageTarget,
  timer?: PassTimer,
): void {
  const stages = busyStages(listed, attachments);
  const lastDraw = stages.findLastIndex((stage) => !('encode' in stage));
  const firstDraw = stages.findIndex((stage) => !('encode' in stage));
  const beginPassAt = (start: number): GPURenderPassEncoder => {
    const end = stages.findIndex((stage, index) => index > start && 'encode' in stage);
    const isLast = end < 0 || end > lastDraw;
    const kept = end >= 0 && 'keeps' in stages[end] ? stages[end].keeps : undefined;
    return attachments.beginPass(
      encoder,
      { background: start === firstDraw ? background : undefined, isLast, kept },
      timer,
    );
  };
  let pass: GPURenderPassEncoder | undefined;
  try {
    stages.forEach((stage, index) => {
      if ('encode' in stage) {
        pass?.end();
        pass = undefined;
        encoder.insertDebugMarker(stage.name);
        return stage.encode(encoder, timer);
      }
      pass ??= beginPassAt(index);
      pass.insertDebugMarker(stage.name);
      return 'draw' in stage ? stage.draw(pass) : stage.drawOver(pass);
    });
  } finally {
    // Also if a stage throws, so that the caller's other commands in that encoder can still be submitted.
    pass?.end();
  }
}

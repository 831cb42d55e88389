// Rain, snow and bolts on a clear 2D canvas. A canvas is slow to change its colour, so particles are drawn in a few batches,
// and then all take the light at once.
import { constants } from '../../wgsl/precipitation/flat.wgsl';
import type { Bolt } from '../bolts/bolt.js';
import { subdivideBolts } from '../bolts/cpu.js';
import { clamp } from '../core/scalar.js';
import type { CoarseLight } from '../lights2d/coarse-light.js';
import { GROUND_MASK } from '../lights2d/schema.js';
import { flatParticles, type FlatParticle } from '../precipitation/cpu-flat.js';
import { flatEmitters, type FlatEmitter, type Precipitation2DState } from '../precipitation/flat-emitter.js';
import { inverted } from './affine.js';
import { byteOf, type Context2D, type CpuGround } from './cpu-ground.js';

const ALPHA_STEPS = 4;
/** A stroke is even, where the shader's drop fades to its sides and its ends. */
const DROP_LENGTH = 0.7;
const RING_RADIUS = 0.75;
const FLAKE_RADIUS = 0.85;

interface Batch {
  readonly path: Path2D;
  readonly alpha: number;
  readonly isSnow: boolean;
}

function addParticle(
  path: Path2D,
  { x, y, reach, isSplash }: FlatParticle,
  { slant }: FlatEmitter,
  isSnow: boolean,
): void {
  if (isSnow || isSplash) {
    const radius = reach * (isSnow ? FLAKE_RADIUS : RING_RADIUS);
    path.moveTo(x + radius, y);
    path.ellipse(x, y, radius, isSnow ? radius : 0.6 * radius, 0, 0, 2 * Math.PI);
    return;
  }
  const down = (DROP_LENGTH * reach) / Math.sqrt(slant * slant + 1);
  path.moveTo(x - slant * down, y - down);
  path.lineTo(x + slant * down, y + down);
}

function batchesOf(state: Precipitation2DState, { lattice, falling, falls }: CoarseLight, ground: CpuGround): Batch[] {
  const [a, b, c, d, e, f] = inverted(ground.toPicture);
  return flatEmitters(state).flatMap((emitter, kind) => {
    const [amounts, isSnow] = [falling[kind], kind === 1];
    if (!falls[kind]) return [];
    const amountAt = (x: number, y: number): number => {
      const column = clamp(Math.round(a * x + c * y + e), 0, lattice.columns - 1);
      return amounts[column + lattice.columns * clamp(Math.round(b * x + d * y + f), 0, lattice.rows - 1)];
    };
    const mostAlpha = isSnow ? 0.9 : 0.5;
    const batches = Array.from({ length: ALPHA_STEPS }, (_, step) => ({
      path: new Path2D(),
      alpha: (mostAlpha * (step + 1)) / ALPHA_STEPS,
      isSnow,
    }));
    for (const particle of flatParticles(emitter, isSnow, amountAt)) {
      const step = Math.round((ALPHA_STEPS * particle.alpha) / mostAlpha) - 1;
      if (step >= 0) addParticle(batches[step].path, particle, emitter, isSnow);
    }
    return batches;
  });
}

function drawBatches(context: Context2D, batches: readonly Batch[], color: string, alpha: number): void {
  context.strokeStyle = context.fillStyle = color;
  for (const batch of batches) {
    context.globalAlpha = alpha * batch.alpha;
    if (batch.isSnow) context.fill(batch.path);
    else context.stroke(batch.path);
  }
  context.globalAlpha = 1;
}

export function paintPrecipitation(
  context: Context2D,
  state: Precipitation2DState,
  light: CoarseLight,
  ground: CpuGround,
): void {
  const batches = batchesOf(state, light, ground);
  const zoom = state.view.zoom ?? 1;
  context.save();
  context.lineWidth = Math.max(0.75 * zoom, 1);
  drawBatches(context, batches, '#fff', 1);
  context.globalCompositeOperation = 'source-atop';
  ground.draw(context, GROUND_MASK);
  context.globalCompositeOperation = 'destination-over';
  const shift = Math.max(0.5 * zoom, 1);
  context.setTransform(1, 0, 0, 1, constants.SHADE_ACROSS * shift, constants.SHADE_DOWN * shift);
  drawBatches(context, batches, '#000', constants.SHADE_ALPHA);
  context.restore();
}

export function paintBolts(context: Context2D, bolts: readonly Bolt[]): void {
  context.save();
  context.lineCap = 'round';
  for (const { from, to, fromWidth, fromColor } of subdivideBolts(bolts)) {
    const bytes = fromColor.map((channel) => byteOf(channel * Math.min(fromWidth, 1)));
    const peak = Math.max(...bytes);
    if (peak === 0) continue;
    context.strokeStyle = `rgb(${bytes.map((byte) => (255 * byte) / peak).join(' ')} / ${peak / 255})`;
    context.lineWidth = Math.max(fromWidth, 1);
    context.beginPath();
    context.moveTo(from[0], from[1]);
    context.lineTo(to[0], to[1]);
    context.stroke();
  }
  context.restore();
}

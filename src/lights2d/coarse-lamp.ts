// One lamp's light at the points of a lattice.
//
// Most of them lie deep in shadow. So they are visited outward from the bulb, and one whose three neighbours towards the bulb
// are all hidden is hidden too. No beam slips between those, since shadows are blurred by the width of a step.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { withRoomFor } from '../core/room.js';
import { clamp } from '../core/scalar.js';
import { CasterFan } from './caster-fan.js';
import type { CpuCasters, LampCasters } from './cpu-casters.js';
import { LampShadows, passFilters } from './cpu-shadows.js';
import { passTexture, strengthAt } from './cpu-shine.js';
import type { Lamp2D } from './lamp-list.js';
import { ABOVE_LEFT, ABOVE_RIGHT, BELOW_LEFT, BELOW_RIGHT, type Lattice } from './lattice.js';
import type { MapMoment } from './moment.js';

/** In steps of the lattice: how far a point on a wall's face is moved into the open, and the radius by which shadows are blurred. */
const NUDGE = 0.01;
export const BLUR = 0.5;

/** Of each lit point: its x and y, and the shares of the lamp's red, green and blue that it gets. */
export const POINT_FLOATS = 5;

let found = /* @__PURE__ */ new Float32Array(0);

/** How far beside the way to a point its casters may lie, beyond the bulb's own width. */
export const marginOf = ({ perTile }: Lattice): number => BLUR + constants.WALL_DARK_DEPTH * perTile;

export const fanOf = (casters: LampCasters, { softness }: Lamp2D): CasterFan =>
  new CasterFan(casters, Math.max(softness, BLUR));

/** Where two walls meet at their corners, a point belongs to both sides, and has the light of the darker. */
function seenFrom(open: number, shadows: LampShadows, casters: LampCasters, x: number, y: number): number {
  const isBelow = (open & (BELOW_LEFT | BELOW_RIGHT)) !== 0;
  const isRight = (open & (isBelow ? BELOW_RIGHT : ABOVE_RIGHT)) !== 0;
  const nudgeX = isRight ? NUDGE : -NUDGE;
  const nudgeY = isBelow ? NUDGE : -NUDGE;
  const seen = shadows.visibility(casters, x + nudgeX, y + nudgeY);
  const isPinched = open === (ABOVE_LEFT | BELOW_RIGHT) || open === (ABOVE_RIGHT | BELOW_LEFT);
  return isPinched ? Math.min(seen, shadows.visibility(casters, x - nudgeX, y - nudgeY)) : seen;
}

/** The points of a lattice that a lamp lights past the tiles and these occluders. The lamp is in the lattice's space. */
export function litPointsOf(lamp: Lamp2D, lattice: Lattice, moment: MapMoment, casters: CpuCasters): Float32Array {
  const { bulbX, bulbY, softness } = lamp;
  const { columns, rows } = lattice;
  const fan =
    softness > 0
      ? fanOf(casters.of(lamp, { left: 0, top: 0, right: columns, bottom: rows }, marginOf(lattice)), lamp)
      : undefined;
  const openSides = lattice.openSides(moment.tiles.solid);
  const shadows = new LampShadows(softness, BLUR);
  const light = [0.5, 0.5, 0.5];
  const lit = (found = withRoomFor(found, POINT_FLOATS * columns * rows));
  let length = 0;
  // By column: how far a row of one quarter around the bulb has got, and beyond that the row before it.
  const isHidden = new Uint8Array(columns);
  for (let quarter = 0; quarter < 4; quarter++) {
    const stepX = quarter & 1 ? 1 : -1;
    const stepY = quarter & 2 ? 1 : -1;
    const firstX = clamp(Math.ceil(bulbX), 0, columns) - Number(stepX < 0);
    const firstY = clamp(Math.ceil(bulbY), 0, rows) - Number(stepY < 0);
    isHidden.fill(0);
    for (let y = firstY; y >= 0 && y < rows; y += stepY) {
      let areBothHidden = 0;
      for (let x = firstX; x >= 0 && x < columns; x += stepX) {
        const isBehindHidden = isHidden[x];
        if (areBothHidden & isBehindHidden) continue;
        const strength = strengthAt(lamp, x, y);
        const near = strength > 0 ? fan?.towards(x - bulbX, y - bulbY) : undefined;
        const seen = near ? seenFrom(openSides[x + columns * y], shadows, near, x - bulbX, y - bulbY) : 1;
        isHidden[x] = Number(seen === 0);
        areBothHidden = isBehindHidden & isHidden[x];
        if (strength * seen === 0) continue;
        light[0] = light[1] = light[2] = strength * seen;
        if (near && near.filters.length > 0) passFilters(light, near.filters, x - bulbX, y - bulbY);
        if (lamp.textureSize !== 0) passTexture(light, moment.textures.texels, lamp, x, y);
        lit[length++] = x;
        lit[length++] = y;
        for (let channel = 0; channel < 3; channel++) lit[length++] = light[channel];
      }
    }
  }
  return lit.slice(0, length);
}

// What `applyDaylight` does alike in every engine.
import { FlashGate } from '../bolts/flash-limiter.js';
import { checkFields, type Fields } from '../core/fields.js';
import { DAYLIGHT_FIELDS, daylightOf, withFlash, type Daylight, type DaylightState } from '../renderer/daylight.js';

export interface DayState<Sun, Ambient> extends DaylightState {
  /** Is aimed as by `aimSun`. Default: no directional light is touched. */
  readonly sun?: Sun;
  /** Takes all the ambient light. Default: the scene's own share it, and a scene with none is given one. */
  readonly ambient?: Ambient;
  /** Real seconds since the last frame, by which `flash` is kept safe. Default: measured. */
  readonly elapsed?: number;
}

const DAY_FIELDS: Fields<DayState<object, object>> = /* @__PURE__ */ Object.assign({}, DAYLIGHT_FIELDS, {
  sun: 'other',
  ambient: 'other',
  elapsed: 'number',
} as const);

export function checkDayFields(state: DayState<object, object>): void {
  checkFields('state', state, DAY_FIELDS);
}

const gates = /* @__PURE__ */ new WeakMap<object, FlashGate>();

/** This frame's daylight, with as much of the flash as is safe in this scene. */
export function daylightIn(scene: object, state: DayState<object, object>): Daylight {
  const { clock, weather, atmosphere, minLight, flash, elapsed } = state;
  const steady = daylightOf({ clock, weather, atmosphere, minLight });
  const gate = gates.get(scene) ?? new FlashGate();
  gates.set(scene, gate);
  return withFlash(steady, gate.pass(flash, elapsed));
}

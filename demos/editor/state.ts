// Everything about the editor that is not part of the level.
import type { Light2DInput, LightMap } from 'fulgur';
import { STONE } from './colors.js';
import { Lantern } from './lantern.js';
import type { View } from './view.js';

export const TABS = ['Lights', 'Shapes', 'Tiles', 'Regions', 'Walk'] as const;
export type Tab = (typeof TABS)[number];

export interface Brush {
  kind: 'wall' | 'glass' | 'glow' | 'stair';
  wallColor: string;
  glassColor: string;
  glowColor: string;
  glowStrength: number;
  /** Never the active layer. */
  stairTo?: string;
  region?: string;
  /** For fingers, which have no right button. */
  erases: boolean;
}

/**
 * What a key stands for once an undo or another tab has changed a list: the same item if it is still there, and
 * otherwise the one that was edited in its place.
 */
function follow<Key>(key: Key | undefined, before: [Key, unknown][], after: [Key, unknown][]): Key | undefined {
  const place = before.findIndex(([each]) => each === key);
  if (place < 0) return undefined;
  const text = JSON.stringify(before[place][1]);
  const isSame = (entry?: [Key, unknown]): boolean => JSON.stringify(entry?.[1]) === text;
  const same = isSame(after[place]) ? after[place] : after.find(isSame);
  return (same ?? (before.length === after.length ? after[place] : undefined))?.[0];
}

const byName = (names: Iterable<string>): [string, string][] => Array.from(names, (name) => [name, name]);

export class EditorState {
  tab: Tab = 'Lights';
  layer = '';
  /** The selected light's handle. */
  light: number | undefined;
  /** The selected occluder's handle, and which of its corners was last touched. */
  shape: number | undefined;
  corner: number | undefined;
  /** A new light that follows the pointer. */
  carried: Light2DInput | undefined;
  /** An occluder that is being drawn. */
  sketch: { kind: 'polygon' | 'circle'; points: number[][] } | undefined;
  /** The point of the map under the mouse. */
  hover: readonly number[] | undefined;
  readonly brush: Brush = {
    kind: 'wall',
    wallColor: STONE,
    glassColor: '#ff4060',
    glowColor: '#ff7a2a',
    glowStrength: 2,
    erases: false,
  };
  showsBuckets = false;
  readonly lantern = new Lantern();
  readonly view: View;

  constructor(view: View) {
    this.view = view;
  }

  /** Ends whatever is selected, carried or half drawn. */
  letGo(): void {
    this.light = this.shape = this.corner = this.carried = this.sketch = undefined;
  }

  /** Makes a layer the active one. A stair that led to it now leads back, for its other end. */
  enterLayer(layer: string): void {
    if (layer === this.layer) return;
    this.letGo();
    if (this.brush.stairTo === layer) this.brush.stairTo = this.layer;
    this.layer = layer;
  }

  /** Keeps the selection, the layer and the brush on the same things when `map` takes the place of `before`. */
  carryOver(before: LightMap | undefined, map: LightMap): void {
    const { brush } = this;
    if (before) {
      this.light = follow(this.light, [...before.lights.entries()], [...map.lights.entries()]);
      this.shape = follow(this.shape, [...before.occluders.entries()], [...map.occluders.entries()]);
      this.corner = undefined;
      this.layer = follow(this.layer, byName(before.layers), byName(map.layers)) ?? '';
      brush.stairTo = follow(brush.stairTo, byName(before.layers), byName(map.layers));
      brush.region = follow(brush.region, byName(before.regions.keys()), byName(map.regions.keys()));
    } else {
      this.letGo();
      this.layer = '';
      brush.stairTo = brush.region = undefined;
    }
    this.layer ||= map.layers[0];
    brush.region ??= map.regions.keys().next().value;
    if (brush.stairTo === this.layer) brush.stairTo = undefined;
    if (brush.kind === 'stair' && brush.stairTo === undefined) brush.kind = 'wall';
  }
}

// Simple shapes for the game's blocks. Lengths are in sixteenths of a cell.
import { FACES, type Face } from '../../core/faces.js';
import { clamp } from '../../core/scalar.js';
import { sixteenths, type ShapeBox } from '../../world/block.js';
import { DIRECTIONS, faceOf, lookUp, names, opposite, turned, type BlockState, type Properties } from './state.js';

const column = (width: number, top = 16, bottom = 0): ShapeBox =>
  sixteenths(8 - width / 2, bottom, 8 - width / 2, 8 + width / 2, top, 8 + width / 2);
const CUBE = column(16);

/** `whole`, changed along one axis to lie against a face. */
function against(face: Face, thickness: number, whole = CUBE): ShapeBox {
  const index = FACES.indexOf(face);
  const start = index & 1 ? 1 - thickness / 16 : 0;
  return { min: whole.min.with(index >> 1, start), max: whole.max.with(index >> 1, start + thickness / 16) };
}

const joinedFaces = (properties: Properties): Face[] =>
  DIRECTIONS.filter((direction) => !['false', 'none', undefined].includes(properties[direction])).map(faceOf);

/** A post, and the rails that reach from it to the neighbours that it joins. */
function joined(post: number, rails: readonly ShapeBox[]): (properties: Properties) => ShapeBox[] {
  return (properties) => [
    column(post),
    ...joinedFaces(properties)
      .filter((face) => face[1] !== 'y')
      .flatMap((face) => rails.map((rail) => against(face, 8 - post / 2, rail))),
  ];
}

function stairs({ facing, half, shape = 'straight' }: Properties): ShapeBox[] {
  const [back, base] = [faceOf(facing), half === 'top' ? '+y' : '-y'] as const;
  const [side, step] = [turned(back, shape.endsWith('left') ? -1 : 1), against(opposite(base), 8)];
  if (shape.startsWith('outer')) return [against(base, 8), against(side, 8, against(back, 8, step))];
  return [
    against(base, 8),
    against(back, 8, step),
    ...(shape.startsWith('inner') ? [against(side, 8, against(opposite(back), 8, step))] : []),
  ];
}

function rod({ axis, facing }: Properties): ShapeBox[] {
  return [against(axis ? (`+${axis}` as Face) : faceOf(facing), 16, column(2, 9, 7))];
}

function gate({ facing, open }: Properties): ShapeBox[] {
  return [1, -1].map((quarters) =>
    against(turned(faceOf(facing), quarters), open === 'true' ? 2 : 8, column(2, 15, 6)),
  );
}

const SHAPES: readonly (readonly [RegExp, readonly ShapeBox[] | ((properties: Properties) => ShapeBox[])])[] = [
  [names('barrier light structure_void moving_piston tripwire *_button bubble_column'), []],
  [names('*_stairs'), stairs],
  [names('*_slab'), ({ type }) => [type === 'double' ? CUBE : against(type === 'top' ? '+y' : '-y', 8)]],
  [names('snow'), ({ layers }) => [column(16, 2 * clamp(Number(layers) || 1, 1, 8))]],
  [names('*_fence'), joined(4, [column(2, 15, 12), column(2, 9, 6)])],
  [names('*_wall'), joined(8, [column(6, 14)])],
  [names('*glass_pane *_bars'), joined(2, [column(2)])],
  [names('*_fence_gate'), gate],
  [
    names('*_door'),
    ({ facing, open, hinge }) => [against(turned(faceOf(facing), open !== 'true' ? 2 : hinge === 'right' ? 1 : -1), 3)],
  ],
  [
    names('*_trapdoor'),
    ({ facing, open, half }) => [against(open === 'true' ? opposite(faceOf(facing)) : half === 'top' ? '+y' : '-y', 3)],
  ],
  [names('ladder *_wall_banner *_shelf'), ({ facing }) => [against(opposite(faceOf(facing)), 1, column(12))]],
  [
    names('*_wall_sign *_wall_fan tripwire_hook shelf_mushroom'),
    ({ facing }) => [against(opposite(faceOf(facing)), 2, column(14, 12, 4))],
  ],
  [names('*wall_torch'), ({ facing }) => [against(opposite(faceOf(facing)), 3, column(2, 13, 4))]],
  [names('vine'), (properties) => joinedFaces(properties).map((face) => against(face, 0.5))],
  [
    names('glow_lichen sculk_vein resin_clump'),
    (properties) => joinedFaces(properties).map((face) => against(face, 0.5, column(11, 13, 3))),
  ],
  [names('piston_head'), ({ facing }) => [against(faceOf(facing), 4)]],
  [names('*chain *_rod'), rod],
  [
    names(
      '*_carpet *_pressure_plate *rail redstone_wire repeater comparator lily_pad frogspawn pink_petals wildflowers leaf_litter',
    ),
    [column(16, 1)],
  ],
  [names('farmland dirt_path'), [column(16, 15)]],
  [names('*_bed stonecutter *campfire *cake *sculk_sensor sculk_shrieker daylight_detector'), [column(16, 8)]],
  [names('enchanting_table end_portal_frame *anvil lectern grindstone hopper'), [column(14, 12)]],
  [names('*chest cactus decorated_pot'), [column(14, 15)]],
  [
    names('lantern soul_lantern *copper_lantern bell'),
    ({ hanging }) => [hanging === 'true' ? column(6, 14, 6) : column(6, 8)],
  ],
  [names('*torch *candle lever brewing_stand'), [column(2, 10)]],
  [
    names(
      '*_head *_skull *_egg *_bud amethyst_cluster ice_crystal potted_* flower_pot sea_pickle conduit heavy_core dried_ghast *_statue',
    ),
    [column(7, 7)],
  ],
  [names('*_sign *_banner bamboo pointed_dripstone sulfur_spike icicle'), [column(3)]],
  [names('*azalea big_dripleaf'), [column(2, 10), column(16, 16, 10)]],
  [names('cocoa'), ({ facing }) => [against(faceOf(facing), 6, column(6, 12, 4))]],
  [
    names('nether_portal'),
    ({ axis }) => [axis === 'z' ? sixteenths(6, 0, 0, 10, 16, 16) : sixteenths(0, 0, 6, 16, 16, 10)],
  ],
];

export function shapeOf({ name, properties }: BlockState): readonly ShapeBox[] {
  const rule = lookUp(SHAPES, name) ?? [CUBE];
  return typeof rule === 'function' ? rule(properties) : rule;
}

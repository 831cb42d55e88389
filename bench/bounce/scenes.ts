// Scenes with the light on every face, as Blender's Cycles 3.4 computes it with 128 bounces. They were made for Fulgur.
import { VoxelWorld, type BlockDefinition, type BlockFace, type Box, type Vec3 } from 'fulgur';
import { FACES } from '../../src/core/faces.js';

const FILES = import.meta.glob<string>('./path-traced/*.json.gz', {
  query: '?url&inline',
  import: 'default',
  eager: true,
});

export interface LitScene {
  readonly world: VoxelWorld;
  readonly bounds: Box;
  readonly state: { readonly sky: Vec3; readonly sun?: { readonly direction: Vec3; readonly color: Vec3 } };
  readonly faces: readonly BlockFace[];
}

export interface TracedScene extends LitScene {
  /** Red, green and blue for each face. */
  readonly light: readonly number[];
}

interface SceneFile {
  readonly size: Vec3;
  readonly palette: BlockDefinition[];
  readonly ids: number[];
  readonly sky: Vec3;
  readonly sun?: LitScene['state']['sun'];
  /** x, y, z, side, red, green, blue. */
  readonly faces: number[][];
}

const pathOf = (name: string): string => `./path-traced/${name}.json.gz`;
export const SCENE_NAMES = Object.keys(FILES).map((path) => /([\w-]+)\.json/.exec(path)![1]);

export async function loadScene(name: string): Promise<TracedScene> {
  const { body } = await fetch(FILES[pathOf(name)]);
  const { size, palette, ids, sky, sun, faces } = (await new Response(
    body!.pipeThrough(new DecompressionStream('gzip')),
  ).json()) as SceneFile;
  const [world, bounds] = [new VoxelWorld({ palette }), { origin: [0, 0, 0], size }];
  world.setBlocks(bounds, Uint16Array.from(ids));
  return {
    world,
    bounds,
    state: { sky, sun },
    faces: faces.map((face) => ({ cell: face.slice(0, 3), face: FACES[face[3]] })),
    light: faces.flatMap((face) => face.slice(4)),
  };
}

/** Each value's error, as a share of that value and a hundredth of the mean. No scale is fitted. */
function errorsOf(got: ArrayLike<number>, wanted: ArrayLike<number>): number[] {
  const values = Array.from(wanted);
  const floor = (0.01 * values.reduce((sum, value) => sum + value)) / values.length || 1;
  return values.map((value, at) => Math.abs(got[at] - value) / (value + floor));
}

/** The mean error. */
export const errorOf = (got: ArrayLike<number>, wanted: ArrayLike<number>): number =>
  errorsOf(got, wanted).reduce((sum, error) => sum + error) / wanted.length;

/** The error that this share of the values keeps within. */
export const errorPercentileOf = (got: ArrayLike<number>, wanted: ArrayLike<number>, share: number): number =>
  errorsOf(got, wanted).sort((a, b) => a - b)[Math.floor(share * (wanted.length - 1))];

/** Each face's error: the mean of its three colours'. */
export function faceErrorsOf(got: ArrayLike<number>, wanted: ArrayLike<number>): number[] {
  const errors = errorsOf(got, wanted);
  return Array.from(
    { length: errors.length / 3 },
    (_, at) => (errors[3 * at] + errors[3 * at + 1] + errors[3 * at + 2]) / 3,
  );
}

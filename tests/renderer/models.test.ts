import { Clock, sceneWgsl, Weather, type Frame, type ModelOptions, type Renderer, type Vec3, type View } from 'fulgur';
import { expect, test } from 'vitest';
import { add } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, device } from '../support/gpu.js';
import { changedShare, maxDifference, pictureOf } from '../support/pictures.js';
// A device compiles a pipeline once, and each test file has its own device. These need the same pipelines.
import './blended-and-held.cases.js';
import './places.cases.js';
import { cubeMesh } from './cube.js';
import { colorAt, createStudio, lookingDown, placedAt, plain, shadowOf, valueAt } from './studio.js';

const [GROUND, GREY, LAMP] = [1, 2, 3];
const [morning, night] = (['10:00', '00:30'] as const).map((time) => new Clock({ time }));
const FAR_OUT = [900_000_000, 0, -900_000_000];

function yard(): ReturnType<typeof plain> {
  const scene = plain([
    { name: 'grey', color: '#999' },
    { name: 'lamp', emission: [15, 13, 11] },
  ]);
  scene.world.fill({ origin: [-12, 0, 12], size: [14, 12, 1] }, GROUND);
  scene.world.setBlock([9, 1, -6], LAMP);
  return scene;
}

/** A cube drawn by a game's own pipeline. */
function ownCube(renderer: Renderer, cell: Vec3): Pick<Frame, 'draw' | 'drawShadows'> {
  const { positions, normals, indices } = cubeMesh();
  const list = (values: ArrayLike<number>): string =>
    `array(${Array.from(indices, (index) => `vec3f(${[0, 1, 2].map((axis) => values[3 * index + axis]).join()})`).join()})`;
  const module = device.createShaderModule({
    // Names that Fulgur's own shaders use, too.
    code: `${sceneWgsl}
      struct Surface { @builtin(position) pixel: vec4f, @location(0) position: vec3f, @location(1) normal: vec3f }
      @vertex fn light(@builtin(vertex_index) at: u32) -> Surface {
        let position = vec3f(vec3i(${cell.join()}) - view.origin) + ${list(positions)}[at];
        return Surface(view.toClip * vec4f(position, 1.0), position, ${list(normals)}[at]);
      }
      @fragment fn shade(point: Surface) -> @location(0) vec4f {
        return shadeInScene(SceneMaterial(point.position, point.normal, vec3f(0.3185), 1.0, 0.0, 0.0));
      }`,
  });
  const { colorFormat, depthFormat, sampleCount } = renderer.drawTarget;
  const lit = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [renderer.viewLayout, null, renderer.sceneLayout] }),
    vertex: { module },
    fragment: { module, targets: [{ format: colorFormat }] },
    depthStencil: { format: depthFormat, depthWriteEnabled: true, depthCompare: 'greater' },
    multisample: { count: sampleCount },
  });
  const casting = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [renderer.viewLayout] }),
    vertex: { module },
    depthStencil: renderer.shadowDepth,
  });
  const drawWith =
    (pipeline: GPURenderPipeline) =>
    (pass: GPURenderPassEncoder, view: View): void => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, view.bindGroup);
      if (pipeline === lit) pass.setBindGroup(2, renderer.sceneBindGroup);
      pass.draw(36);
    };
  return { draw: drawWith(lit), drawShadows: drawWith(casting) };
}

const hazy = new Weather({ kind: 'thick', kinds: { thick: { haze: 0.999 } } });
const PLACES = [
  { name: 'in sun', cell: [3, 2, -3], frame: { clock: morning } },
  { name: "in a wall's shadow", cell: [-8, 2, 8], frame: { clock: morning } },
  { name: 'by a lamp', cell: [6, 2, -8], frame: { clock: night } },
  { name: 'by a moving light', cell: [-8, 2, -8], frame: { clock: night, lights: [{ position: [-5, 4, -5] }] } },
  { name: 'in haze', cell: [3, 2, -3], frame: { clock: morning, weather: hazy } },
];

test.each(PLACES)('a model cube is within 8/255 of a block cube $name', async ({ name, cell, frame }) => {
  const scene = yard();
  const studio = await createStudio(scene);
  const camera = { position: add(cell, [4, 3.5, 3.4]), target: add(cell, [0.5, 0.5, 0.5]) };
  const model = studio.renderer.createModel({ ...cubeMesh(), color: '#999' });
  const empty = await studio.shoot({ camera, ...frame });
  const stand = [await studio.shoot({ camera, ...frame, models: [{ model, transform: placedAt(cell) }] })];
  if (name.includes('wall')) stand.push(await studio.shoot({ camera, ...frame, ...ownCube(studio.renderer, cell) }));
  scene.world.setBlock(cell, GREY);
  const block = await studio.shoot({ camera, ...frame });
  expect(changedShare(empty, block)).toBeGreaterThan(0.02);
  for (const picture of stand) {
    for (const axis of [0, 1, 2]) {
      const middle = add(cell, [0.5, 0.5, 0.5].with(axis, 1));
      const [got, wanted] = [picture, block].map((each) => colorAt(each, camera, middle));
      expect
        .soft(maxDifference(got, wanted), `axis ${axis}: ${got.join()} for ${wanted.join()}`)
        .toBeLessThanOrEqual(8);
    }
  }
});

test("a model and a game's own cube cast a block's shadow, which leaves with them", async () => {
  const scene = yard();
  const studio = await createStudio(scene);
  const cell = [3, 6, -3];
  const camera = lookingDown(shadowOf(add(cell, [0.5, 0.5, 0.5]), morning), 4);
  const shoot = (extra: Partial<Frame> = {}): ReturnType<typeof studio.shoot> =>
    studio.shoot({ camera, clock: morning, ...extra });
  const placement = { model: studio.renderer.createModel(cubeMesh()), transform: placedAt(cell) };
  const [bare, ofModel, ofOwn] = [
    await shoot(),
    await shoot({ models: [placement] }),
    await shoot(ownCube(studio.renderer, cell)),
  ];
  expect(changedShare(bare, await shoot({ models: [{ ...placement, transform: placedAt([0, 5, 900]) }] }), 0)).toBe(0);
  expect(changedShare(bare, await shoot({ models: [{ ...placement, castsShadow: false }] }), 0)).toBe(0);
  scene.world.setBlock(cell, GREY);
  const ofBlock = await shoot();
  expect(valueAt(ofBlock, camera, camera.target)).toBeLessThan(0.7 * valueAt(bare, camera, camera.target));
  for (const picture of [ofModel, ofOwn]) expect(changedShare(picture, ofBlock, 24)).toBeLessThan(0.005);
});

test('instances have their own place and colour, textures are cut out, and a mirrored one is lit the same', async () => {
  const scene = plain([]);
  const bounds = { ...scene.bounds, origin: add(scene.bounds.origin, FAR_OUT) };
  scene.world.fill({ origin: bounds.origin, size: bounds.size.with(1, 8) }, GROUND);
  const studio = await createStudio({ world: scene.world, bounds });
  const solid = studio.renderer.createModel(cubeMesh());
  const striped = studio.renderer.createModel({
    ...cubeMesh(),
    texture: pictureOf([0, 0, 255], (x) => (x < 8 ? 255 : 0)),
  });
  const at = (x: number, y: number, z: number): Vec3 => add(FAR_OUT, [x, y, z]);
  const models = [
    { model: solid, transform: placedAt(at(-2, 0, -2)), color: '#f00' },
    { model: striped, transform: placedAt(at(0.5, 0, 0)) },
    { model: solid, transform: placedAt(at(0, 0, 500)) },
    { model: solid, transform: placedAt(at(2, 0, -2)).with(0, -1), color: '#f00' },
    { model: solid, transform: placedAt(at(-2, 0, 1)), color: '#0f0' },
  ];
  const camera = { ...lookingDown(FAR_OUT, 20), orthographicHeight: 5 };
  const frame = { camera, clock: new Clock({ time: '12:00' }), models };
  const picture = await studio.shoot(frame);
  const [red, mirrored, green, stripe, gap] = [
    [-1.5, -1.5],
    [1.5, -1.5],
    [-1.5, 1.5],
    [1, 0.25],
    [1, 0.75],
  ].map(([x, z]) => colorAt(picture, camera, at(x, 1, z)));
  expect(
    [red, green, stripe].map((color) => color.findIndex((value) => value > 0.6 * (color[0] + color[1] + color[2]))),
  ).toEqual([0, 1, 2]);
  expect(maxDifference(red, mirrored)).toBeLessThan(4);
  expect(gap[2]).toBeLessThan(1.5 * gap[0]);
  expect(creationsDuring(() => studio.draw(frame))).toEqual([]);
});

test('bad models and placements are refused by name, and change nothing', async () => {
  const scene = yard();
  const [studio, other] = [await createStudio(scene, [32, 32]), await createStudio(scene, [8, 8])];
  const { renderer } = studio;
  const model = renderer.createModel(cubeMesh());
  const good = { camera: lookingDown([0, 0, 0], 5), models: [{ model, transform: placedAt([0, 0, 0]) }] };
  const before = await studio.shoot(good);
  const bytes = renderer.byteLength;
  const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], normals: [0, 0, 1, 0, 0, 1, 0, 0, 1], indices: [0, 1, 2] };
  const badModels: [object, RegExp][] = [
    [{ indices: [0, 1, 3] }, /indices\[2\].*0 to 2/],
    [{ indices: [0, 1, -1] }, /indices\[2\]/],
    [{ indices: [0, 1, 1.5] }, /indices\[2\]/],
    [{ indices: [0, 1, 2, 0] }, /indices.length.*multiple of 3/],
    [{ indices: undefined }, /indices/],
    [{ normals: [0, 0, 1] }, /normals.length.*9, for 3 vertices/],
    [{ uvs: [0, 0] }, /uvs.length/],
    [{ positions: triangle.positions.with(4, NaN) }, /positions\[4\]/],
    [{ positions: { length: 3e9 } }, /positions.length/],
    [{ texture: pictureOf([1, 2, 3]) }, /uvs/],
    [{ uvs: [0, 0, 0, 0, 0, 0], texture: { width: 4096, height: 1, data: [] } }, /texture.width.*2048/],
    [{ colour: '#f00' }, /"colour"/],
    [{ metal: 2 }, /metal/],
  ];
  for (const [change, message] of badModels)
    await expectRefusal(() => renderer.createModel({ ...triangle, ...change } as ModelOptions), message);

  const gone = renderer.createModel({ ...cubeMesh(), texture: pictureOf([1, 2, 3]) });
  expect(renderer.byteLength).toBeGreaterThan(bytes);
  gone.destroy();
  gone.destroy();
  const place = (change: object): void =>
    studio.draw({
      ...good,
      models: [
        { ...good.models[0], transform: placedAt([1, 0, 1]) },
        { ...good.models[0], ...change },
      ],
    });
  await expectRefusal(() => place({ model: gone }), /models\[1\].model has been destroyed/, 'destroyed');
  await expectRefusal(() => place({ model: other.renderer.createModel(triangle) }), /this renderer's/);
  await expectRefusal(() => place({ transform: placedAt([0, NaN, 0]) }), /models\[1\].transform\[13\]/);
  await expectRefusal(() => place({ transform: [1, 2, 3] }), /16 numbers/);
  await expectRefusal(() => place({ transform: placedAt([0, 0, 0]).with(3, 5) }), /column-major/);
  await expectRefusal(() => place({ matrix: [] }), /"matrix"/);
  expect(renderer.byteLength).toBe(bytes);
  expect(changedShare(before, await studio.shoot(good), 0)).toBe(0);
});

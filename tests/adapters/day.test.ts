// What `applyDaylight` and the bolts do to an engine's objects. tests/engines/storm.test.ts looks at their pictures.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as babylon from 'fulgur/babylon';
import { Clock, daylightOf, Lightning, naturalBolt, subdivideBolts } from 'fulgur/cpu';
import { applyDaylight, ThreeBolts } from 'fulgur/three-webgl';
import * as THREE from 'three';
import { expect, test, vi } from 'vitest';
import { linearLights } from '../../src/babylon/linear-lights.js';
import { BoltKnots } from '../../src/engines/bolt-knots.js';
import { luminance } from '../../src/core/color.js';
import { add } from '../../src/core/vector.js';
import { lightableIn } from '../../src/engines/three-objects.js';
import { mostFlashes } from '../support/flashes.js';
import { maxDifference } from '../support/pictures.js';

const clock = new Clock({ time: 17 });
const daylight = daylightOf({ clock });
const bolt = naturalBolt({ from: [0, 9, 0], to: [0, -9, 0], intensity: 70 });

test('a three.js scene with no ambient light is given one, and is searched again only once that has left', () => {
  const scene = Object.assign(new THREE.Scene(), { fog: new THREE.FogExp2(0) });
  const search = vi.spyOn(scene, 'traverseVisible');
  for (let frame = 0; frame < 3; frame++) applyDaylight(scene, { clock });
  const [light, ...others] = scene.children as THREE.HemisphereLight[];
  expect([others, search.mock.calls.length, light.intensity]).toEqual([[], 1, Math.PI]);
  const colors = [scene.background as THREE.Color, scene.fog.color, light.color, light.groundColor];
  expect(colors.map((color) => color.toArray())).toEqual([
    daylight.horizon,
    daylight.horizon,
    daylight.above,
    daylight.below,
  ]);

  const own = [new THREE.AmbientLight(), new THREE.HemisphereLight()];
  scene.clear().add(new THREE.Group().add(...own));
  applyDaylight(scene, { clock });
  expect([scene.children.length, ...own.map(({ intensity }) => intensity)]).toEqual([1, Math.PI / 2, Math.PI / 2]);
});

test('a refused call changes nothing, and a named light is the only one that is touched', () => {
  const [named, other] = [new THREE.AmbientLight(), new THREE.AmbientLight()];
  const scene = new THREE.Scene().add(named, other);
  expect(() => applyDaylight(scene, { sun: other as never })).toThrow(/sun is of type AmbientLight/);
  expect([scene.background, named.intensity]).toEqual([null, 1]);
  applyDaylight(scene, { ambient: named });
  expect([named.intensity, other.intensity]).toEqual([Math.PI, 1]);
});

test("a Babylon scene's own light gets linear colours, and so does its background under a pipeline", () => {
  const scene = new Scene(new NullEngine());
  const light = new HemisphericLight('own', Vector3.Up(), scene);
  scene.ambientColor.set(0.5, 0.5, 0.5);
  scene.imageProcessingConfiguration.applyByPostProcess = true;
  babylon.applyDaylight(scene, { clock });
  expect([scene.lights.length, linearLights.has(light), scene.ambientColor.asArray()]).toEqual([1, true, [0, 0, 0]]);
  expect([light.diffuse.asArray(), light.groundColor.asArray()]).toEqual([daylight.above, daylight.below]);
  expect(scene.clearColor.asArray()).toEqual([...daylight.horizon, 1]);
});

test.each([
  ['three', applyDaylight.bind(null, new THREE.Scene())],
  ['Babylon', babylon.applyDaylight.bind(null, new Scene(new NullEngine()))],
])('in %s a strobe is held to three flashes a second, and a strike passes as it is', (_, apply) => {
  const strobe = Array.from({ length: 180 }, (_, frame) => {
    const flash = { key: String(frame), from: [0, 9, 0], to: [0, 0, 0], color: [1, 1, 1], level: (frame >> 1) % 2 };
    return luminance(apply({ clock, flash, elapsed: 1 / 60 }).above);
  });
  expect(mostFlashes(strobe, 60)).toBeGreaterThan(1);
  expect(mostFlashes(strobe, 60)).toBeLessThanOrEqual(3);

  apply({ elapsed: 1 });
  const [lightning, strikes] = [new Lightning(), [{ from: [0, 9, 0], to: [0, 0, 0], time: 0 }]];
  for (let frame = 0; frame < 60; frame++) {
    const { flash } = lightning.update({ strikes, time: frame / 60, elapsed: 1 / 60 });
    expect(apply({ clock, flash, elapsed: 1 / 60 })).toEqual(daylightOf({ clock, flash }));
  }
});

test("the knots are the twin's segments, far from the origin too, and when a kept shape is lit anew", () => {
  const knots = new BoltKnots({ glow: 0 });
  const far = { from: [1e8, 9, 0], to: [1e8, -9, 0], branching: 0.3, intensity: 1e6 };
  for (const each of [far, { ...far, width: 5, color: '#f80' }, { ...far, phase: 0.5 }, { ...far, seed: 1 }]) {
    knots.set([each]);
    const found = Array.from({ length: knots.indexCount / 6 }, (_, at) => [
      ...knots.texels.subarray(8 * at, 8 * at + 8),
    ])
      .filter((knot) => knot[7] > 0)
      .flatMap((knot) => [...add(knot, knots.origin), knot[3], knot[5] / 1e6]);
    const truth = subdivideBolts([each]).flatMap(({ from, fromWidth, fromColor }) => [
      ...from,
      fromWidth,
      fromColor[1] / 1e6,
    ]);
    expect(maxDifference(found, truth)).toBeLessThan(1e-5);
  }
});

test('bolts are neither picked nor lit, keep what they show when a list is refused, and leave nothing behind', () => {
  const bolts = new ThreeBolts({ maxSegments: 6000 });
  const scene = new THREE.Scene().add(bolts.mesh);
  bolts.update([bolt]);
  expect(new THREE.Raycaster(new THREE.Vector3(0, 0, 5)).intersectObject(scene)).toEqual([]);
  expect(lightableIn(scene)).toEqual([]);
  expect(() => bolts.update([bolt, bolt])).toThrow(/maxSegments is 6000/);
  expect(bolts.mesh.visible).toBe(true);
  bolts.destroy();
  expect(scene.children).toEqual([]);
  expect(() => bolts.update([])).toThrow(/destroyed/);

  const other = new Scene(new NullEngine());
  const others = new babylon.BabylonBolts(other);
  others.update([bolt]);
  expect(others.mesh.isPickable).toBe(false);
  others.destroy();
  expect([other.meshes, other.materials, other.textures]).toEqual([[], [], []]);
});

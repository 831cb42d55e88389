// What the rays for an engine's lights cost, in three's WebGLRenderer, beside its own shadow maps. It needs a browser.
import { flatteringHeading, Clock, MeshSet, unpackQuad, type Box, type VoxelWorld } from 'fulgur';
import { Terrain, villageScene } from 'fulgur/terrain';
import { aimSun, applyFloodLight } from 'fulgur/three-webgl';
import { GlFloodLight } from 'fulgur/webgl';
import * as THREE from 'three';
import { add } from '../src/core/vector.js';
import { QUAD_GROUPS } from '../src/world/quads.js';
import { type Bench, type Figure, type Row, type SuiteResult } from './harness.js';
import { quadCorners, quadTriangles } from './quad-corners.js';

const BOUNDS: Box = { origin: [-48, 0, -48], size: [96, 64, 96] };

/** The opaque blocks and the leaves, as a game would mesh them. */
function geometryOf(world: VoxelWorld): THREE.BufferGeometry {
  const positions: number[] = [];
  for (const mesh of new MeshSet(world, BOUNDS).update().values()) {
    for (let at = 0; mesh && at < mesh.groupStarts[QUAD_GROUPS.water]; at++) {
      const quad = unpackQuad(mesh.quads, at);
      if (world.palette[quad.id].crossed) continue;
      const corners = quadCorners(quad);
      for (const corner of quadTriangles(quad)) positions.push(...add(mesh.box.origin, corners[corner]));
    }
  }
  const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  return geometry;
}

type Method = 'three alone' | 'the flood, no shadows' | 'the flood and rays' | 'the flood and shadow maps';

export async function enginesSuite(bench: Bench): Promise<SuiteResult> {
  if (typeof document === 'undefined') return { workload: 'It needs a browser: add --browser.', rows: [], figures: [] };
  const [width, height] = bench.isHardware ? [1920, 1080] : [480, 270];
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  const gl = renderer.getContext();
  const { world } = villageScene();
  const light = new GlFloodLight(gl, { world, bounds: BOUNDS });
  light.update();

  const view = { position: [-6, Math.max(new Terrain().heightAt(-6, 30), 18) + 3, 30], target: [4, 20, 0] };
  const camera = new THREE.PerspectiveCamera(70, width / height);
  camera.position.fromArray(view.position);
  camera.lookAt(new THREE.Vector3().fromArray(view.target));
  const sun = new THREE.DirectionalLight().translateY(120);
  aimSun(sun, { clock: new Clock({ time: '16:00', heading: flatteringHeading(view) }) });
  Object.assign(sun.shadow.camera, { left: -70, right: 70, top: 70, bottom: -70 });
  sun.shadow.mapSize.set(2048, 2048);
  const torch = new THREE.PointLight('#fb6', 10, 14);
  torch.position.copy(camera.position).x += 0.5;
  const land: THREE.Mesh = Object.assign(new THREE.Mesh(geometryOf(world)), { castShadow: true, receiveShadow: true });
  const scene = new THREE.Scene().add(land, sun, torch, new THREE.HemisphereLight());

  const draw = (): void => {
    light.update();
    renderer.render(scene, camera);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
  const [rows, figures]: [Row[], Figure[]] = [[], []];
  const measure = async (method: Method, hasTorch: boolean): Promise<void> => {
    const name = `${hasTorch ? 'Sun and torch' : 'Sun'}: ${method}`;
    const hasMaps = method === 'the flood and shadow maps';
    const material = new THREE.MeshLambertMaterial();
    if (method !== 'three alone')
      applyFloodLight(material, light, { surface: 'blocks', shadows: method === 'the flood and rays' });
    [land.material, torch.visible] = [material, hasTorch];
    renderer.shadowMap.enabled = sun.castShadow = torch.castShadow = hasMaps;
    const first = await bench.cpu(`${name}, first frame`, draw, { samples: 1, warmUps: 0 });
    figures.push({ name: first.name, value: first.milliseconds, unit: 'ms' });
    rows.push(await bench.cpu(name, draw, { isPeer: hasMaps || method === 'three alone' }));
    material.dispose();
  };
  try {
    for (const hasTorch of [false, true])
      for (const method of [
        'three alone',
        'the flood, no shadows',
        'the flood and rays',
        'the flood and shadow maps',
      ] as const)
        await measure(method, hasTorch);
    figures.push({ name: 'GPU memory with rays', value: light.byteLength / 2 ** 20, unit: 'MiB' });
  } finally {
    light.destroy();
    renderer.dispose();
  }
  return {
    workload: `the village at 16:00 from the street, at ${width}×${height}, in three's WebGLRenderer`,
    rows,
    figures,
  };
}

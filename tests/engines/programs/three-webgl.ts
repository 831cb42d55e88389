import { aimSun, applyFloodLight } from 'fulgur/three-webgl';
import { GlFloodLight } from 'fulgur/webgl';
import { MeshLambertMaterial, WebGLRenderer } from 'three';
import { bounds, offer, world } from './ground.js';
import { threeRig } from './three-rig.js';

const renderer = new WebGLRenderer({ canvas: document.querySelector('canvas')!, antialias: true });
const light = new GlFloodLight(renderer.getContext(), { world, bounds });
const rig = threeRig({
  renderer,
  aimSun,
  createMatt: (color) => new MeshLambertMaterial({ color }),
  apply: (material, options) => applyFloodLight(material, light, options),
  update(boundsAt) {
    light.moveTo(boundsAt);
    light.update();
  },
});
offer({ ...rig, lightAt: (cell) => light.lightAt(cell) });

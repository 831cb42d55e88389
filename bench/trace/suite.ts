// Rays a second, by the tracer and by a plain walk from cell to cell.
import { Tracer, type Box, type Vec3 } from 'fulgur';
import { constants } from '../../wgsl/grid/trace.wgsl';
import { cellIndex } from '../../src/core/box.js';
import { randomStream } from '../../src/core/hash.js';
import { AIR, caveWorld, STONE, tiledWorld } from '../flood/cave-world.js';
import type { Bench, Figure, Row, SuiteResult } from '../harness.js';
import { createCaster, type ListedHit, type ListedRay, type Method } from './caster.js';

const SIDE = 256;
/** The rays of a point follow each other, as those of a face do in bounced light. */
const RAYS_PER_POINT = 64;
/** Rounding sends a few rays past the other side of an edge in the plain walk. */
const MOST_DISAGREEING = 0.001;

/** In all directions, from air that stands on stone: with more stone above it, or with none. */
function raysFrom(ids: Uint16Array, bounds: Box, isCovered: boolean, count: number): ListedRay[] {
  const random = randomStream(1);
  const idAt = (x: number, y: number, z: number): number => ids[cellIndex(bounds, x, y, z)];
  const rays: ListedRay[] = [];
  while (rays.length < count) {
    const origin = bounds.size.map((side) => 1 + Math.floor((side - 2) * random()));
    const [x, y, z] = origin;
    if (idAt(x, y, z) !== AIR || idAt(x, y - 1, z) !== STONE) continue;
    let above = y;
    while (above < bounds.size[1] && idAt(x, above, z) === AIR) above++;
    if (above < bounds.size[1] !== isCovered) continue;
    for (let ray = 0; ray < RAYS_PER_POINT; ray++)
      rays.push({ origin, start: [random(), random(), random()], direction: anyDirection(random), farthest: 1000 });
  }
  return rays;
}

function anyDirection(random: () => number): Vec3 {
  const [rise, around] = [2 * random() - 1, 2 * Math.PI * random()];
  const level = Math.sqrt(1 - rise * rise);
  return [level * Math.cos(around), rise, level * Math.sin(around)];
}

function requireSameHits(name: string, a: readonly ListedHit[], b: readonly ListedHit[]): void {
  const differing = a.filter(({ cell }, at) => cell.join() !== b[at].cell.join()).length;
  if (differing > MOST_DISAGREEING * a.length) throw new Error(`${name}: ${differing} of ${a.length} hits differ.`);
}

export async function traceSuite(bench: Bench): Promise<SuiteResult> {
  const caves = caveWorld(SIDE, 0);
  const scene = tiledWorld(caves, 1);
  const tracer = await Tracer.create(bench.device, scene);
  const count = bench.isHardware ? 2 ** 21 : 2 ** 18;
  const methods: [name: string, method: Method][] = [
    ['trace', { flags: constants.TRACE_ID }],
    ['plain walk', { plain: 'texture' }],
    ['plain walk through a buffer', { plain: caves.ids }],
  ];
  const [rows, figures]: [Row[], Figure[]] = [[], []];
  for (const [place, isCovered, atLeast] of [
    ['In open land', false, 2],
    ['In caves', true, 1],
  ] as const) {
    const rays = raysFrom(caves.ids, scene.bounds, isCovered, count);
    const rates: number[] = [];
    let traced: ListedHit[] | undefined;
    for (const [name, method] of methods) {
      const caster = await createCaster(bench.device, tracer, rays, method);
      const row = await bench.gpu(`${place}: ${name}`, (encoder, timer) => caster.encode(encoder, timer), {
        isPeer: 'plain' in method,
      });
      const hits = await caster.read();
      caster.destroy();
      traced ??= hits;
      requireSameHits(row.name, hits, traced);
      rows.push(row);
      rates.push(count / (row.gpuMilliseconds ?? row.milliseconds) / 1000);
    }
    figures.push(
      { name: `${place}: trace`, value: rates[0], unit: 'million rays/s' },
      { name: `${place}: against the plain walk`, value: rates[0] / rates[1], unit: '×', atLeast },
      { name: `${place}: against that through a buffer`, value: rates[0] / rates[2], unit: '×' },
    );
  }
  tracer.destroy();
  return {
    workload: `${count} rays in all directions from the floors of ${SIDE}×128×${SIDE} hills and caves`,
    rows,
    figures,
  };
}

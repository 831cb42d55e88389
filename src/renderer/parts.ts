// The parts of a renderer that all its cameras share.
import { BouncedLight } from '../bounce/bounced-light.js';
import { FloodLight } from '../flood/flood-light.js';
import { HALO } from '../flood/layout.js';
import type { Grid } from '../grid/grid.js';
import { RoofMap } from '../grid/roof-map.js';
import { TraceLayer } from '../grid/trace-layer.js';
import { Tracer } from '../grid/tracer.js';
import { BounceDaylight } from './bounce-daylight.js';
import { BoundsEdge } from './bounds-edge.js';
import type { Geometry } from './geometry.js';
import { Lighting } from './lighting.js';
import { Forms } from './mirrors/forms.js';
import type { Models } from './models.js';
import type { RendererOptions } from './options.js';
import type { Pipelines } from './pipelines.js';
import type { QualitySettings } from './quality.js';
import { RayAtlas } from './ray-atlas.js';

/** Those that hold the world, around one grid. They are made anew when the bounds change their size. */
export interface WorldParts {
  readonly grid: Grid;
  readonly roofs: RoofMap;
  readonly geometry: Geometry;
  readonly forms: Forms;
  readonly light: FloodLight;
  readonly tracer: Tracer;
  readonly lighting: Lighting;
  readonly daylight: BounceDaylight;
  readonly edge: BoundsEdge;
}

export interface Parts extends WorldParts {
  readonly quality: QualitySettings;
  readonly pipelines: Pipelines;
  readonly models: Models;
}

/** The grid's resources hold them. Their lighting shows no mode yet. */
export async function createWorldParts(grid: Grid, geometry: Geometry, options: RendererOptions): Promise<WorldParts> {
  const { resources, world, bounds } = grid;
  const { device } = resources;
  const light = resources.adopt(await FloodLight.create(device, { world, bounds }, grid));
  await grid.layer(TraceLayer).widen(HALO);
  const tracer = resources.adopt(await Tracer.create(device, { world, bounds }, grid));
  const roofs = await resources.watchMemory(() => grid.layer(RoofMap));
  const lighting = new Lighting({
    rays: () => RayAtlas.create(grid, geometry, light.bounds, options.rays),
    bounced: async () =>
      resources.adopt(await BouncedLight.create(device, { ...options.bounce, world, bounds: light.bounds }, grid)),
  });
  const [forms, daylight, edge] = [new Forms(resources), new BounceDaylight(), new BoundsEdge(grid)];
  return { grid, roofs, geometry, forms, light, tracer, lighting, daylight, edge };
}

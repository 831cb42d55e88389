// Makes a module of each `@example` in the source, for the compiler to check.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const FROM_FULGUR =
  'BouncedLight, cameraRay, Clock, contentWindow, FloodLight, HdrTarget, LightCanvas, LightMap, Lightning, ' +
  'Lights2D, Lines, MeshSet, Precipitation, raycast, RayLight, Renderer, Renderer2D, Sky, Tracer, VoxelWorld, Weather';

/** What any example may take for granted. */
const GIVEN = `
  import { ${FROM_FULGUR}, type Box, type Camera, type ChunkMesh, type View } from 'fulgur';
  import { CpuFloodLight, CpuTracer, floodLevels, type CpuLights2D } from 'fulgur/cpu';
  import { readWorld } from 'fulgur/formats';
  import { Terrain, TERRAIN_HEIGHT, terrainPalette } from 'fulgur/terrain';
  import { GlFloodLight } from 'fulgur/webgl';
  declare const device: GPUDevice, format: GPUTextureFormat, encoder: GPUCommandEncoder, pass: GPURenderPassEncoder;
  declare const target: GPUTexture, unlitPicture: GPUTexture, gl: WebGL2RenderingContext;
  declare const context: CanvasRenderingContext2D, elapsed: number, time: number, bounds: Box, camera: Camera;
  declare const view: View, clock: Clock, weather: Weather, map: LightMap, renderer: Renderer, lights: CpuLights2D;
  declare const chunks: Map<string, ChunkMesh>, playThunder: (delay: number) => void;`;

const WITHOUT_PIXI = 'declare const world: VoxelWorld, hero: { x: number; y: number };';
const inThree = (adapter: string): string => `${WITHOUT_PIXI}
  import { applyDaylight, applyFloodLight } from 'fulgur/${adapter}';
  declare const scene: import('three').Scene, sun: import('three').DirectionalLight;`;

const GIVEN_BY_FOLDER: Record<string, string | undefined> = {
  three: inThree('three'),
  'three-webgl': inThree('three-webgl'),
  babylon: `${WITHOUT_PIXI}
    import { applyDaylight, BabylonFlood } from 'fulgur/babylon';
    import type { Engine } from '@babylonjs/core/Engines/engine.js';
    import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
    import type { Scene } from '@babylonjs/core/scene.js';
    declare const engine: Engine, scene: Scene, sun: DirectionalLight;`,
  pixi: `
    import { PixiLights } from 'fulgur/pixi';
    import type { Application, Container, Sprite } from 'pixi.js';
    declare const app: Application, world: Container, hero: Sprite;`,
};

export function docExamples(sourceFolder: string): [name: string, text: string][] {
  const paths = readdirSync(sourceFolder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
  return paths.flatMap((path) =>
    Array.from(readFileSync(join(sourceFolder, path), 'utf8').matchAll(/@example\n([^]*?)\*\//g), ([, body], at) => {
      const given = GIVEN + (GIVEN_BY_FOLDER[path.split(sep)[0]] ?? WITHOUT_PIXI);
      // In a block of its own, an example may declare a name that others are given.
      return [`${at}-${path.replaceAll(sep, '-')}`, `${given}\n{\n${body.replace(/^ *\*/gm, '')}}\n`];
    }),
  );
}

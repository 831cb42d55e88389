// Brings every part's state up to a frame, without recording anything.
import type { StormInSight } from '../climate/storm.js';
import { boxCentre } from '../core/box.js';
import { cameraRays, reversedMatrices, type CameraRays } from '../core/camera-rays.js';
import { checkArray } from '../core/checks.js';
import type { Flash } from '../core/flash.js';
import type { Strike } from '../core/strike.js';
import type { Vec3 } from '../core/vector.js';
import type { CameraParts } from './camera-parts.js';
import { waterAround, waterOverhead } from './eye-water.js';
import { airStartOf, focusOf, rainWidthOf, skyInsetOf } from './focus.js';
import { keepOutOfWalls, type ShiningLight } from './frame-lights.js';
import type { CheckedFrame } from './frame.js';
import { jitterCamera } from './jitter.js';
import { waterFrontTexture } from './mirrors/layer-pass.js';
import { unite } from './mirrors/roughness.js';
import type { Parts } from './parts.js';
import { keyDirection } from './shadow-passes.js';
import { skyStateOf } from './sky-state.js';
import { VisibleQuads } from './visible-quads.js';

/** The scene's value for white on screen under a storm's exposure, to which bolts are scaled. */
const STORM_WHITE = 0.22;

/** A frame, with where its camera and its light stand. */
export interface AimedFrame extends CheckedFrame {
  readonly rays: CameraRays;
  /** Where rain, shadows and thunder are centred. */
  readonly focus: Vec3;
  readonly towardsKey: Vec3 | undefined;
  /** Its lights, with those that are held kept out of walls. */
  readonly shining: readonly ShiningLight[];
}

export interface Shot extends AimedFrame {
  readonly flash: Flash | undefined;
}

export function aimFrame({ grid, light }: Parts, frame: CheckedFrame): AimedFrame {
  const { camera, target, clock, weather, place } = frame;
  const rays = cameraRays(camera, target.width / target.height);
  const towardsKey = place.hasSky ? keyDirection(clock.heavens, weather.state.cloudCover) : undefined;
  const focus = focusOf(rays, light.bounds);
  const shining = frame.lights.map((each) => keepOutOfWalls(each, focus, { world: grid.world, window: light.bounds }));
  return { ...frame, rays, focus, towardsKey, shining };
}

export function updateWorld(
  { light, tracer, lighting, daylight, geometry, edge, roofs }: Parts,
  frame: AimedFrame,
): void {
  const { bounds } = light;
  const { time, towardsKey, focus } = frame;
  tracer.moveTo(bounds.origin);
  lighting.bounce?.moveTo(bounds.origin);
  if (lighting.bounce) daylight.apply(lighting.bounce, frame, focus, frame.shining);
  geometry.update(bounds, time, towardsKey);
  edge.update(bounds);
  roofs.moveTo(bounds.origin);
  roofs.update();
}

/** The frame's own, and the storm's. */
export function strikesOf({ light, roofs }: Parts, storm: StormInSight, frame: CheckedFrame): Strike[] {
  const { bounds } = light;
  const area = frame.strikeArea ?? {
    centre: boxCentre(bounds).toSpliced(1, 1),
    radius: Math.min(bounds.size[0], bounds.size[2]) / 2,
  };
  const heightAt = (x: number, z: number): number => roofs.heightAt(x, z) ?? bounds.origin[1];
  return [
    ...checkArray('strikes', frame.strikes ?? []),
    ...storm.strikes(frame.weather, { ...area, heightAt }, frame.time),
  ];
}

/** Finds the layers of mirrors that a picture needs. */
function updateMirrors(own: CameraParts, frame: AimedFrame, visible: VisibleQuads): void {
  const { attachments, view, mirrors, blockMirrors, placed, strikes } = own;
  const ofBlocks = blockMirrors.update(visible, frame.weather.wetness, frame.focus);
  const ofModels = placed.findMirrors();
  const found = {
    ...ofBlocks,
    solid: blockMirrors.showsSolids || ofModels ? unite(ofBlocks.solid, ofModels) : undefined,
  };
  mirrors.set(frame.showLevels ? {} : found, frame.sample);
  if (!mirrors.isOn) return;
  const bolts = strikes.isEmpty ? undefined : attachments.bolts;
  mirrors.beyond.set({ models: placed.solidInView, hasOwnThings: frame.draw !== undefined, bolts }, view);
}

/** After `updateWorld`. */
export function updateCamera(parts: Parts, own: CameraParts, frame: AimedFrame, strikes: Strike[]): Shot {
  const { grid, light, lighting, geometry, quality } = parts;
  const { attachments, view, sky, environment, precipitation, blocks, shafts } = own;
  const {
    camera,
    target,
    rays,
    focus,
    towardsKey,
    place,
    weather,
    time,
    elapsed,
    flashes,
    shining,
    horizon = Infinity,
  } = frame;
  const flash = own.strikes.update({ strikes, time, elapsed, flashes, listener: focus }, target.height, STORM_WHITE);
  if (place.hasSky)
    sky.set({ ...skyStateOf(frame, focus, flash, quality.cloudSteps), inset: skyInsetOf(rays, horizon) });
  precipitation.set({
    eye: focus,
    width: rainWidthOf(rays),
    time: weather.time,
    rain: (moment) => weather.stateAt(moment).rain,
    snow: (moment) => weather.stateAt(moment).snow,
    wind: [weather.state.windX, weather.state.windZ],
    drift: weather.drift,
  });

  attachments.beginFrame(target);
  const size = [target.width, target.height];
  view.setMatrices(jitterCamera(reversedMatrices(camera, target.width / target.height), frame.sample, size), size);
  const water = rays.isParallel ? undefined : waterAround(grid.world, rays.start, light.bounds);
  const air = { horizon, water, airStart: airStartOf(rays, focus, view) };
  const scene = { world: grid.world, window: light.bounds };
  const things = { lights: shining, casters: own.placed.casting, materials: geometry.materials };
  const meshes = [...geometry.store.meshes.values()];
  // A sample's lens looks round corners, and a diver needs the water's far border.
  const culls = !frame.sample && !water && own.occlusion.look(rays, view, light.bounds, meshes);
  const visible = new VisibleQuads(meshes, view, culls ? own.occlusion : undefined);
  updateMirrors(own, frame, visible);
  const { layers } = own.mirrors;
  const traced = {
    waterFront: layers.water.isOn ? waterFrontTexture(attachments).texture : undefined,
    hasWater: !geometry.sunkenChunks.isEmpty,
    tracesSolids: layers.solid.isOn,
    tracesWindows: layers.windows.isOn,
  };
  const hasPenumbra = Boolean(frame.sample?.sunSize);
  environment.set({ ...air, ...things, ...traced, view, focus, place, weather, time, flash, towardsKey, hasPenumbra });
  blocks.update(frame, visible);
  if (blocks.showsGlass) own.placed.sortAgainstGlass(rays, scene);
  const hidesAir =
    !place.hasSky ||
    water ||
    rays.isParallel ||
    frame.transparent ||
    frame.showLevels ||
    lighting.shown.includes('face');
  const strength = hidesAir ? 0 : (frame.shafts ?? Number(quality.fineDetail));
  // Under a lake the sun fills a glass room, which dust would turn milky.
  const dust = strength > 0 ? 1 - waterOverhead(grid.world, parts.roofs, focus) : 0;
  shafts.set(strength, dust, weather, towardsKey);
  return { ...frame, flash };
}

export { Tracer, tracingWgsl } from './grid/tracer.js';
export type { TracerOptions } from './grid/tracer-options.js';
export { FloodLight } from './flood/flood-light.js';
export type { FloodOptions as FloodLightOptions } from './flood/planner.js';
export { VoxelWorld, type VoxelWorldOptions } from './world/voxel-world.js';
export type { Box } from './core/box.js';
export type { Vec3 } from './core/vector.js';
export type { Block, BlockAnimation, BlockDefinition, BlockMaterial, BlockTextures, ShapeBox } from './world/block.js';
export type { Pixels } from './world/picture.js';
export { FulgurError, type FulgurErrorCode } from './core/errors.js';
export { describeAdapter, isSoftwareAdapter, requestTimedDevice } from './gpu/adapter.js';
export { PassTimer } from './gpu/pass-timer.js';
export type { Camera, DepthDirection, ViewMatrices } from './core/camera.js';
export { cameraRay } from './core/camera-rays.js';
export type { Color } from './core/color.js';
export type { Face } from './core/faces.js';
export { floodSamplingWgsl } from './flood/sampling.js';
export type { ColorEncoding, DrawTarget } from './gpu/target.js';
export { View, viewWgsl } from './gpu/view.js';
export { flatteringHeading, frameWorld } from './renderer/framing.js';
export type { RendererOptions } from './renderer/options.js';
export { Renderer } from './renderer/renderer.js';
export { raycast, type Ray, type RaycastOptions, type RayHit } from './world/raycast.js';
export type { Bolt } from './bolts/bolt.js';
export { Bolts, type BoltsOptions } from './bolts/bolts.js';
export type { BoltSegment } from './bolts/cpu.js';
export {
  Lightning,
  type Impact,
  type LightningFrame,
  type LightningInput,
  type LightningOptions,
} from './bolts/lightning.js';
export { electricArc, naturalBolt } from './bolts/presets.js';
export { strikeAt, type StrikeState } from './bolts/strike-timing.js';
export { LEADER_SECONDS, STRIKE_SECONDS, type Strike } from './core/strike.js';
export type { SegmentSource } from './gpu/segments.js';
export { Lines, segmentLayoutWgsl, type CountedSegments, type LinesOptions } from './lines/lines.js';
export type { Polyline } from './lines/polyline.js';
export { Clock, DAY_PHASES, type ClockOptions, type DayPhase, type TimeOfDay } from './climate/clock.js';
export { stormStrikes, type StormOptions, type StrikeArea } from './climate/storm.js';
export { Weather, WEATHER_KINDS, type WeatherOptions, type WeatherState } from './climate/weather.js';
export type { Flash } from './core/flash.js';
export type { Heavens } from './core/heavens.js';
export type { Particle } from './precipitation/cpu.js';
export type {
  ParticleLighting,
  PrecipitationKind,
  PrecipitationOptions,
  PrecipitationState,
} from './precipitation/emitter.js';
export { Precipitation } from './precipitation/precipitation.js';
export type { ModelOptions } from './renderer/model-data.js';
export type { Model } from './renderer/models.js';
export type { ModelPlacement } from './renderer/placement.js';
export { sceneWgsl } from './renderer/scene.js';
export type { Frame } from './renderer/frame.js';
export type { FrameSample, Lens } from './renderer/sample.js';
export type { FrameLight } from './renderer/frame-lights.js';
export type { Fog } from './renderer/place.js';
export type { OpaqueScene } from './post/attachments.js';
export type { Finish } from './post/finisher.js';
export { HdrTarget, type HdrTargetOptions } from './post/hdr-target.js';
export { QUALITIES, type Quality } from './renderer/quality.js';
export type { AtmosphereOptions } from './sky/atmosphere.js';
export type { SkyLight } from './sky/cpu.js';
export { domeMesh, type DomeMesh, type DomeShape } from './sky/dome.js';
export type { SkyConditions, SkyState } from './sky/scene.js';
export { Sky, type SkyOptions } from './sky/sky.js';
export { skyLightWgsl } from './sky/tables.js';
export type { PointLight } from './core/point-light.js';
export type { RayLightOptions } from './rays/options.js';
export type { BakeCounts, PatchLight } from './rays/patch-light.js';
export type { PatchedMesh } from './rays/patches.js';
export { rayAtlasWgsl, RayLight } from './rays/ray-light.js';
export { unpackQuad, type Quad } from './world/quads.js';
export { BouncedLight, bounceSamplingWgsl } from './bounce/bounced-light.js';
export type { BlockFace } from './bounce/face-values.js';
export type { BouncedLightOptions, BounceState, BounceTuning } from './bounce/options.js';
export { LIGHTING_MODES, type LightingMode } from './renderer/lighting-modes.js';
export { loadLightMap, MAX_LIGHT_MAP_BYTES, saveLightMap } from './lights2d/document.js';
export { LightMap, type Tile, type TileInput } from './lights2d/light-map.js';
export type { Bounce2DOptions } from './lights2d/bounce-grid.js';
export type { LightSet } from './lights2d/light-set.js';
export type { OccluderSet } from './lights2d/occluder-set.js';
export { Lights2D, type Lights2DOptions } from './lights2d/lights-2d.js';
export type { Rect } from './lights2d/rect.js';
export type { Lights2DState } from './lights2d/scene.js';
export type { MapView, Point2D, View2D } from './core/view-2d.js';
export type {
  Color2D,
  Light2D,
  Light2DInput,
  LightMapOptions,
  Occluder,
  OccluderInput,
  Region,
  RegionInput,
} from './lights2d/schema.js';
export { traceOccluder, type TraceOptions } from './lights2d/trace-occluder.js';
export { BUILT_IN_LIGHT_TEXTURES } from './lights2d/textures.js';
export { Precipitation2D, type Precipitation2DOptions } from './precipitation/precipitation-2d.js';
export type { Precipitation2DState } from './precipitation/flat-emitter.js';
export { Renderer2D, type Frame2D, type Renderer2DOptions } from './renderer2d/renderer-2d.js';
export { contentWindow, REGION_WINDOW, type WindowOptions } from './world/content-window.js';
export type { ChunkMesh } from './world/chunk-meshes.js';
export { MeshSet, type MeshChanges, type MeshSource } from './world/mesh-set.js';
export type { WorldWatcher } from './world/watcher.js';
export type { RoofMap } from './grid/roof-map.js';
export { daylightOf, type Daylight, type DaylightState } from './renderer/daylight.js';
export { sunlightOf, type SunlightState } from './renderer/sunlight.js';
export { LightCanvas, type LightCanvasOptions, type LightCanvasState } from './canvas/light-canvas.js';
export type { MappedSprite } from './canvas/mapped-sprite.js';
export type { LightRoute } from './canvas/light-layer.js';
export type { TileLayer } from './canvas/tile-layer.js';
export type { LightAtOptions } from './lights2d/light-at.js';
export type { SpriteImage } from './canvas/sprite-image.js';
export { setTint, tintAt } from './world/tints.js';
export { turnBlock, type Turn } from './world/turn.js';
export type { BlockModel } from './world/block-model.js';
export type { BlockTint } from './world/block-types.js';

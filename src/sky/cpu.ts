import { checkChoice } from '../core/checks.js';
import { luminance } from '../core/color.js';
import { mix, saturate, smoothstep } from '../core/scalar.js';
import { add, lerp, multiply, normalize, scale, type Vec3 } from '../core/vector.js';
import { resolveAtmosphere, type Atmosphere, type TableName } from './atmosphere.js';
import { lightReaching, skyViewUnit, type Table } from './cpu-atmosphere.js';
import { tabulateMultipleScattering, tabulateSkyView, tabulateTransmittance } from './cpu-tables.js';
import { checkDirection, MOON_LEADS_BELOW, resolveSkyScene, type SkyConditions, type SkyScene } from './scene.js';

/** The sky's light on the world. Every colour is the radiance of a white surface that faces its source. */
export interface SkyLight {
  /** The sun, or at night the moon, under the clouds. */
  readonly keyDirection: Vec3;
  readonly key: Vec3;
  /** How much of the sky the clouds have closed, from 0 to 1. */
  readonly overcast: number;
  readonly above: Vec3;
  readonly below: Vec3;
  /** The horizon towards -x, +x, -z and +z. */
  readonly west: Vec3;
  readonly east: Vec3;
  readonly north: Vec3;
  readonly south: Vec3;
  readonly cloudKeyDirection: Vec3;
  readonly cloudKey: Vec3;
  readonly cloudAmbient: Vec3;
}

export const CLOUD_BASE_KM = 1.1;
export const NEAR_ALBEDO = 0.25;
/** The height of the directions that count as the horizon. */
export const HORIZON_RISE = 0.07;
const AIRGLOW = [0.0011, 0.0018, 0.0036];

export const airglow = (rise: number): Vec3 => scale(AIRGLOW, 1.6 - 0.9 * saturate(rise));

const mean = (colors: readonly Vec3[]): Vec3 => scale(colors.reduce(add), 1 / colors.length);

const overcastOf = (cloudCover: number): number => smoothstep(0.45, 0.92, cloudCover);

export const underClouds = (key: Vec3, cloudCover: number): Vec3 =>
  scale(key, (1 - overcastOf(cloudCover)) * (1 - 0.3 * cloudCover));

/** `reaching` is the share of a light that gets through the air, by the height of its direction. */
export function keyLightOf(
  { sun, moon, sunIlluminance, moonIlluminance }: SkyScene,
  reaching: (rise: number) => Vec3,
  handOver = MOON_LEADS_BELOW,
): [direction: Vec3, color: Vec3] {
  const [direction, illuminance] =
    sun[1] < handOver ? [moon, scale(moonIlluminance, saturate((handOver - sun[1]) * 12))] : [sun, sunIlluminance];
  return [direction, scale(multiply(illuminance, reaching(direction[1])), 1 / Math.PI)];
}

/** All of the sky's light but the horizon's. `clear` is what the cloudless sky gives an upward surface. */
export function lightUnderClouds(
  scene: SkyScene,
  clear: Vec3,
  reaching: (altitudeKm: number, rise: number) => Vec3,
): Omit<SkyLight, 'west' | 'east' | 'north' | 'south'> {
  const { cloudCover, cloudDarkness, night, altitudeKm } = scene;
  const [keyDirection, unshaded] = keyLightOf(scene, (rise) => reaching(altitudeKm, rise));
  const [cloudKeyDirection, cloudKey] = keyLightOf(scene, (rise) => reaching(3 * CLOUD_BASE_KM, rise), -0.05);

  const overcast = overcastOf(cloudCover);
  const onClouds = add(clear, scale(cloudKey, 0.03 + 0.5 * saturate(cloudKeyDirection[1])));
  const grey = scale([0.86, 1, 1.26], luminance(onClouds));
  const cloudAmbient = scale(lerp(onClouds, grey, 0.3 + 0.45 * overcast), mix(0.8, 0.16 + 0.45 * night, cloudDarkness));
  const key = underClouds(unshaded, cloudCover);
  const above = lerp(clear, cloudAmbient, Math.max(overcast, 0.6 * cloudCover));
  const below = scale(add(above, scale(key, saturate(keyDirection[1]))), NEAR_ALBEDO);
  return { keyDirection, overcast, key, above, below, cloudKeyDirection, cloudKey, cloudAmbient };
}

/** `Sky` without a GPU: the same tables and light. It works out only the texels that are read. */
export class CpuSky {
  #air!: Atmosphere;
  #scene!: SkyScene;
  #tables!: Record<TableName, Table>;

  constructor(conditions: SkyConditions) {
    this.set(conditions);
  }

  set(conditions: SkyConditions): void {
    const [scene, air] = [resolveSkyScene(conditions), resolveAtmosphere(conditions.atmosphere ?? {})];
    const kept = JSON.stringify(air) === JSON.stringify(this.#air) ? this.#tables : undefined;
    const transmittance = kept?.transmittance ?? tabulateTransmittance(air);
    const multipleScattering = kept?.multipleScattering ?? tabulateMultipleScattering(air, transmittance);
    this.#tables = {
      transmittance,
      multipleScattering,
      skyView: tabulateSkyView(air, scene, transmittance, multipleScattering),
    };
    [this.#scene, this.#air] = [scene, air];
  }

  /** Three numbers to a texel, row by row and layer by layer. */
  readTable(name: TableName): Float32Array {
    return this.#tables[checkChoice('name', name, Object.keys(this.#tables) as TableName[])].texels;
  }

  /** The radiance of the cloudless sky in a direction, without sun, moon and stars. */
  clearSky(towards: Vec3): Vec3 {
    const direction = checkDirection('direction', towards);
    const lights = [this.#scene.sun, this.#scene.moon].map((light, layer) =>
      this.#tables.skyView.sample(skyViewUnit(direction, light), layer),
    );
    return [...lights, airglow(direction[1])].reduce(add);
  }

  gatherSkyLight(): SkyLight {
    const clear = mean(
      Array.from({ length: 36 }, (_, index) => {
        const [u, v] = [((index % 6) - 2.5) / 3, (Math.floor(index / 6) - 2.5) / 3];
        const [x, z] = [u * Math.sqrt(1 - 0.5 * v * v), v * Math.sqrt(1 - 0.5 * u * u)];
        return this.clearSky([x, Math.sqrt(1 - x * x - z * z), z]);
      }),
    );
    const light = lightUnderClouds(this.#scene, clear, (altitudeKm, rise) =>
      lightReaching(this.#tables.transmittance, altitudeKm, rise),
    );
    const [west, east, north, south] = [
      [-1, 0],
      [1, 0],
      [0, -1],
      [0, 1],
    ].map(([x, z]) =>
      lerp(
        mean([-0.5, 0, 0.5].map((turn) => this.clearSky(normalize([x + turn * z, HORIZON_RISE, z + turn * x])))),
        light.cloudAmbient,
        light.overcast,
      ),
    );
    return { ...light, west, east, north, south };
  }
}

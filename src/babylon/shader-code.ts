// What the plugin adds to Babylon's standard and PBR shaders, in either language, by the names of Babylon's injection
// points. One that starts with `!` is a regular expression. For those, Babylon 6 fills in each group once, and replaces
// the first place that reads as the match does. So a replacement may hold its match only if no other match reads alike.
import floodOnMesh from '../../wgsl/engines/flood_on_mesh.wgsl';
import shadowOnMesh from '../../wgsl/engines/shadow_on_mesh.wgsl';
import { FLOOD_ON_MESH_GLSL, SHADOW_ON_MESH_GLSL } from '../engines/mesh-glsl.js';
import { ENDLESS_RANGE, FORM_CONTRAST, SUNLIT_SKY } from '../engines/mesh-light.js';

export interface ShaderKind {
  readonly isWgsl: boolean;
  readonly isPbr: boolean;
  readonly maxLights: number;
  /** Babylon does without them on some phones, and a light's uniforms then have other names. */
  readonly hasUniformBuffers: boolean;
}

interface Language {
  /** At the centroid, or a multisampled sliver would take its light from far outside itself. */
  readonly varying: Record<'vertex' | 'fragment', string>;
  readonly definitions: Record<'flood' | 'shadow', string>;
  /** The first arguments of each function. */
  readonly bindings: Record<'flood' | 'shadow', string>;
  readonly uniforms: string;
  readonly inputs: string;
  readonly outputs: string;
  readonly uint: string;
  readonly vec3: string;
  readonly vec4: string;
  readonly variable: (type: string) => string;
  readonly array: (type: string, name: string, length: number) => string;
}

const GLSL: Language = {
  varying: { vertex: 'centroid out vec3 vFulgurPosition;', fragment: 'centroid in vec3 vFulgurPosition;' },
  definitions: { flood: FLOOD_ON_MESH_GLSL, shadow: SHADOW_ON_MESH_GLSL },
  bindings: { flood: '', shadow: '' },
  uniforms: '',
  inputs: '',
  outputs: '',
  uint: 'uint',
  vec3: 'vec3',
  vec4: 'vec4',
  variable: (type) => type,
  array: (type, name, length) => `${type} ${name}[${length}];`,
};

const WGSL_VARYING = 'perspective centroid varying vFulgurPosition: vec3f;';
const WGSL: Language = {
  varying: { vertex: WGSL_VARYING, fragment: WGSL_VARYING },
  definitions: {
    flood: `var fulgurLight: texture_3d<u32>;\nvar fulgurGround: texture_2d<u32>;\n${floodOnMesh.code}`,
    shadow: `var fulgurBricks: texture_3d<u32>;\nvar fulgurIds: texture_3d<u32>;\nvar fulgurOptics: texture_2d<u32>;\n${shadowOnMesh.code}`,
  },
  bindings: {
    flood: 'fulgurLight, fulgurGround, uniforms.fulgurPlace, uniforms.fulgurFlood, ',
    shadow:
      'fulgurLight, fulgurGround, fulgurBricks, fulgurIds, fulgurOptics, uniforms.fulgurPlace, uniforms.fulgurFlood, uniforms.fulgurBlocks, ',
  },
  uniforms: 'uniforms.',
  inputs: 'fragmentInputs.',
  outputs: 'vertexOutputs.',
  uint: 'u32',
  vec3: 'vec3f',
  vec4: 'vec4f',
  variable: () => 'var',
  array: (type, name, length) => `var ${name}: array<${type}f, ${length}>;`,
};

const GAMMA = 2.2;
/** Above 0, where `pow` is not defined. */
const power = ({ vec3 }: Language, color: string, exponent: number): string =>
  `pow(max(${color}, ${vec3}(1e-12)), ${vec3}(${exponent}))`;

export function vertexCode({ isWgsl }: ShaderKind): Record<string, string> {
  const { varying, outputs } = isWgsl ? WGSL : GLSL;
  return {
    CUSTOM_VERTEX_DEFINITIONS: `#ifdef FULGUR\n${varying.vertex}\n#endif`,
    CUSTOM_VERTEX_MAIN_END: `#ifdef FULGUR\n${outputs}vFulgurPosition = ${outputs}vPositionW;\n#endif`,
  };
}

/** Gives one light its share, or else the way to it for a ray. */
function listLight(language: Language, { isPbr, hasUniformBuffers }: ShaderKind, at: number): string {
  const { vec3, vec4, inputs } = language;
  const [data, diffuse, specular] = ['vLightData', 'vLightDiffuse', 'vLightSpecular'].map((name) =>
    hasUniformBuffers ? `light${at}.${name}` : name + at,
  );
  // A light that is off casts no ray. PBR's falloff goes on past a light's range.
  const isOn = `sign(dot(abs(${diffuse}.rgb) + abs(${specular}.rgb), ${vec3}(1.0)))`;
  const range = isPbr ? ENDLESS_RANGE : `clamp(${diffuse}.a, 1e-6, ${ENDLESS_RANGE})`;
  return `
    #ifdef LIGHT${at}
    fulgurCount = ${at + 1};
    fulgurToLights[${at}] = ${vec4}(-1.0);
    fulgurShares[${at}] = ${vec3}(1.0);
    #if defined(HEMILIGHT${at})
    fulgurShares[${at}] = ${vec3}(fulgurFound.x);
    #elif defined(DIRLIGHT${at}) && !defined(FULGUR_SHADOWS)
    fulgurShares[${at}] = ${vec3}(smoothstep(0.0, ${SUNLIT_SKY}, fulgurFound.x));
    #elif defined(DIRLIGHT${at})
    fulgurToLights[${at}] = ${vec4}(-${data}.xyz, ${isOn} - 1.0);
    #elif defined(POINTLIGHT${at}) || defined(SPOTLIGHT${at})
    fulgurToLights[${at}] = ${vec4}(${data}.xyz - ${inputs}vFulgurPosition, (2.0 * ${isOn} - 1.0) * ${range});
    #endif
    #endif`;
}

/** All rays are cast from one call, since a compiler copies the tracer to each. */
function beforeLights(language: Language, kind: ShaderKind): string {
  const { variable, array, bindings, uniforms, inputs, vec3 } = language;
  const lights = Array.from({ length: kind.maxLights }, (_, at) => listLight(language, kind, at));
  return `
    ${['Sky', 'Share'].map((name) => `${variable('vec3')} fulgur${name} = ${vec3}(1.0);`).join('\n')}
    ${['Linear', 'LinearShare', 'Lit'].map((name) => `${variable('vec3')} fulgur${name} = ${vec3}(0.0);`).join('\n')}
    ${variable('vec3')} fulgurDiffuseShare = ${vec3}(1.0);
    #ifdef FULGUR
    #ifdef FULGUR_BLOCKS
    ${variable('bool')} fulgurIsBlocks = true;
    #else
    ${variable('bool')} fulgurIsBlocks = false;
    #endif
    ${variable('vec3')} fulgurNormal = normalW;
    #ifdef NORMAL
    fulgurNormal = normalize(${inputs}vNormalW) * sign(dot(${inputs}vNormalW, normalW));
    #endif
    ${variable('vec3')} fulgurPosition = (${inputs}vFulgurPosition - ${uniforms}fulgurPlace[0].xyz) * ${uniforms}fulgurPlace[0].w;
    ${variable('vec4')} fulgurFound = fulgurFloodOnMesh(${bindings.flood}fulgurPosition, fulgurNormal, fulgurIsBlocks);
    fulgurSky = ${kind.isPbr ? 'fulgurFound.xxx' : power(language, 'fulgurFound.xxx', 1 / GAMMA)};
    fulgurLinear = fulgurFound.yzw * ${uniforms}fulgurPlace[1].w * mix(1.0, normalW.y, ${FORM_CONTRAST});
    ${array('vec4', 'fulgurToLights', Math.max(kind.maxLights, 1))}
    ${array('vec3', 'fulgurShares', Math.max(kind.maxLights, 1))}
    ${variable('int')} fulgurCount = 0;
    ${variable('int')} fulgurAt = 0;
    ${lights.join('')}
    #ifdef FULGUR_SHADOWS
    while (fulgurAt < fulgurCount) {
      if (fulgurToLights[fulgurAt].w >= 0.0) {
        fulgurShares[fulgurAt] = fulgurShadowOnMesh(${bindings.shadow}fulgurPosition, fulgurNormal, fulgurToLights[fulgurAt], fulgurFound.x);
      }
      fulgurAt++;
    }
    #endif
    #endif`;
}

/** The line that begins each light's code, with its number. */
const EACH_LIGHT = '!#if defined\\(SHADOWONLY\\).*LIGHTMAPEXCLUDED(\\d+)\\).*';
/** Where a light adds to the diffuse sum, and to any. */
const ADDS_DIFFUSE = '!diffuseBase\\+=(info\\.[^;]+);';
const ADDS = '!(\\w+Base)\\+=((?:info\\.|lightmapColor|computeCustom)[^;]+);';

const pbrCode = (): Record<string, string> => ({
  [EACH_LIGHT]: '#ifdef FULGUR\nfulgurShare = fulgurShares[$1];\n#endif\n$0',
  [ADDS]: '$1+=fulgurShare*$2;',
  CUSTOM_FRAGMENT_BEFORE_FINALCOLORCOMPOSITION: `
    finalAmbient = finalAmbient * fulgurSky + surfaceAlbedo.rgb * fulgurLinear;
    #if defined(REFLECTION) && !defined(UNLIT)
    finalIrradiance *= fulgurSky;
    finalRadianceScaled *= fulgurSky;
    #endif`,
});

/** A standard material is lit in gamma space. Lamps, and the lights that Fulgur colours, are summed apart and join in linear space. */
function standardCode(language: Language): Record<string, string> {
  const { uint, uniforms } = language;
  const own = `diffuseBase + ${uniforms}vAmbientColor * fulgurSky`;
  const joined = power(language, `${power(language, own, GAMMA)} + fulgurLinear`, 1 / GAMMA);
  return {
    [EACH_LIGHT]: `#ifdef FULGUR
      fulgurAt = $1;
      fulgurShare = ${power(language, 'fulgurShares[fulgurAt]', 1 / GAMMA)};
      fulgurLinearShare = fulgurShares[fulgurAt];
      fulgurDiffuseShare = fulgurShare;
      if (((${uint}(${uniforms}fulgurLinearLights.x) >> ${uint}(fulgurAt)) & 1u) == 1u) {
        fulgurDiffuseShare *= 0.0;
      } else {
        fulgurLinearShare *= 0.0;
      }
      #endif\n$0`,
    [ADDS_DIFFUSE]: 'fulgurLit=$1;fulgurLinear+=fulgurLinearShare*fulgurLit;diffuseBase+=fulgurDiffuseShare*fulgurLit;',
    [ADDS]: '$1+=fulgurShare*$2;',
    '!vAmbientColor,': `vAmbientColor * fulgurSky + diffuseColor * (${joined} - (${own})),`,
    '!\\+reflectionColor\\.rgb\\+': '+reflectionColor.rgb*fulgurSky+',
  };
}

export function fragmentCode(kind: ShaderKind): Record<string, string> {
  const language = kind.isWgsl ? WGSL : GLSL;
  const { varying, definitions } = language;
  return {
    CUSTOM_FRAGMENT_DEFINITIONS: `#ifdef FULGUR\n${varying.fragment}\n${definitions.flood}\n#endif\n#ifdef FULGUR_SHADOWS\n${definitions.shadow}\n#endif`,
    CUSTOM_FRAGMENT_BEFORE_LIGHTS: beforeLights(language, kind),
    ...(kind.isPbr ? pbrCode() : standardCode(language)),
  };
}

// What the plugin adds to Babylon's standard and PBR shaders, in either language.
import onMesh from '../../wgsl/babylon/flood.wgsl';
import { FORM_CONTRAST, MESH_LIGHT_GLSL, SUNLIT_SKY } from '../canvas/mesh-light.js';

const GLSL = {
  definitions: `uniform highp usampler2DArray fulgurLight;\n${MESH_LIGHT_GLSL}`,
  variable: (type: string): string => type,
  vec3: 'vec3',
  ivec3: 'ivec3',
  uniforms: '',
  inputs: '',
};
const WGSL: typeof GLSL = {
  definitions: `var fulgurLight: texture_3d<u32>;\n${onMesh.code}`,
  variable: () => 'var',
  vec3: 'vec3f',
  ivec3: 'vec3i',
  uniforms: 'uniforms.',
  inputs: 'fragmentInputs.',
};

/** By the names of Babylon's injection points. One that starts with `!` is a regular expression. */
export function fragmentCode(isWgsl: boolean, isPbr: boolean): Record<string, string> {
  const { definitions, variable, vec3, ivec3, uniforms, inputs } = isWgsl ? WGSL : GLSL;
  const window = ['Origin', 'Size', 'Wrap'].map((part) => `${ivec3}(${uniforms}fulgur${part}.xyz)`).join(', ');
  // A standard material is lit in gamma space.
  const gamma = isPbr ? '1.0' : '0.4545';
  return {
    CUSTOM_FRAGMENT_DEFINITIONS: `#ifdef FULGUR\n${definitions}\n#endif`,
    CUSTOM_FRAGMENT_BEFORE_LIGHTS: `
      ${variable('float')} fulgurSky = 1.0;
      ${variable('float')} fulgurSunlit = 1.0;
      ${variable('float')} fulgurShare = 1.0;
      ${variable('vec3')} fulgurLamps = ${vec3}(0.0);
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
      ${variable('vec4')} fulgurFlood = fulgurFloodOnMesh(fulgurLight, ${window}, ${inputs}vPositionW + ${uniforms}fulgurShift.xyz, fulgurNormal, fulgurIsBlocks);
      fulgurSky = pow(fulgurFlood.x + 1e-12, ${gamma});
      fulgurSunlit = smoothstep(0.0, ${SUNLIT_SKY}, fulgurFlood.x);
      fulgurLamps = pow(fulgurFlood.yzw * ${uniforms}fulgurShift.w * mix(1.0, normalW.y, ${FORM_CONTRAST}) + 1e-12, ${vec3}(${gamma}));
      #endif`,
    '!#define CUSTOM_LIGHT(\\d+)_COLOR': `$0
      #if defined(DIRLIGHT$1)
      fulgurShare = fulgurSunlit;
      #elif defined(HEMILIGHT$1)
      fulgurShare = fulgurSky;
      #else
      fulgurShare = 1.0;
      #endif`,
    '!aggShadow\\+=shadow;': '$0shadow*=fulgurShare;',
    ...(isPbr
      ? {
          CUSTOM_FRAGMENT_BEFORE_FINALCOLORCOMPOSITION: `
            finalAmbient = finalAmbient * fulgurSky + surfaceAlbedo.rgb * fulgurLamps;
            #if defined(REFLECTION) && !defined(UNLIT)
            finalIrradiance *= fulgurSky;
            finalRadianceScaled *= fulgurSky;
            #endif`,
        }
      : {
          '!vAmbientColor(?=,)': '$0*fulgurSky+diffuseColor*fulgurLamps',
          '!\\+reflectionColor\\.rgb(?=\\+)': '$0*fulgurSky',
        }),
  };
}

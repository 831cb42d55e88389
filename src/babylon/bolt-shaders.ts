// The bolts' shaders, as a ShaderMaterial takes them in either language.
import shader from '../../wgsl/engines/bolts.wgsl';
import { boltFragmentGlsl, boltVertexGlsl } from '../engines/bolt-glsl.js';

export interface BoltShaders {
  readonly vertexSource: string;
  readonly fragmentSource: string;
}

export const BOLT_UNIFORMS = ['worldView', 'projection', 'viewport', 'encoding'];

export const glslBolts = (): BoltShaders => ({
  vertexSource: `
    precision highp float;
    uniform mat4 worldView;
    uniform mat4 projection;
    ${boltVertexGlsl()}
    void main(void) {
      gl_Position = placeBoltCorner(projection * worldView);
    }`,
  fragmentSource: `
    precision highp float;
    uniform float encoding;
    ${boltFragmentGlsl()}
    void main(void) {
      vec4 bolt = shadeBolt();
      gl_FragColor = toScreenBlend(pow(bolt.rgb + 1e-12, vec3(encoding)), bolt.a);
    }`,
});

export function wgslBolts(): BoltShaders {
  const members = ['ends', 'neighbours', 'bisectors', 'startLook', 'endLook'];
  const varyings = members.map((name) => `flat varying ${name}: vec4f;`).join('\n');
  return {
    vertexSource: `
      attribute position: vec3f;
      uniform worldView: mat4x4f;
      uniform projection: mat4x4f;
      uniform viewport: vec4f;
      var knots: texture_2d<f32>;
      ${varyings}
      ${shader.code}
      @vertex
      fn main(input: VertexInputs) -> FragmentInputs {
        let toClip = uniforms.projection * uniforms.worldView;
        let corner = placeBoltCorner(knots, i32(vertexInputs.vertexIndex), toClip, uniforms.viewport);
        vertexOutputs.position = corner.clip;
        ${members.map((name) => `vertexOutputs.${name} = corner.quad.${name};`).join('\n')}
      }`,
    fragmentSource: `
      uniform encoding: f32;
      ${varyings}
      ${shader.code}
      @fragment
      fn main(input: FragmentInputs) -> FragmentOutputs {
        let quad = BoltQuad(${members.map((name) => `fragmentInputs.${name}`).join(', ')});
        let bolt = shadeBolt(fragmentInputs.position.xy, quad);
        fragmentOutputs.color = toScreenBlend(pow(bolt.rgb + 1e-12, vec3f(uniforms.encoding)), bolt.a);
      }`,
  };
}

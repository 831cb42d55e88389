// What becomes of three's own lights on a lit material.
import * as TSL from 'three/tsl';
import type { DirectionalLight, Light, LightingModel, LightsNode, Node, NodeBuilder, PointLight } from 'three/webgpu';
import { ENDLESS_RANGE } from '../engines/mesh-light.js';

/** The share of a light that reaches the surface, if that is not all of it. */
export type Shares = (light: Light, builder: NodeBuilder) => Node<'vec3'> | undefined;

/** three's types leave these out. */
type ArrayVariable<Type extends 'vec3' | 'vec4'> = { element(at: Node | number): Node<Type> };
type WithLights = NodeBuilder & { readonly lightsNode: LightsNode };

const isSun = (light: object): boolean => 'isDirectionalLight' in light || 'isSunLight' in light;
const isLamp = (light: object): boolean => 'isPointLight' in light || 'isSpotLight' in light;

/** As wgsl/engines/shadow_on_mesh.wgsl takes it. */
function wayTo(light: Light, point: Node<'vec3'>): Node<'vec4'> {
  const range = TSL.uniform(0).onRenderUpdate(() => {
    if (light.intensity * Math.max(...light.color) === 0) return -1;
    return isSun(light) ? 0 : (light as PointLight).distance || ENDLESS_RANGE;
  });
  const place = TSL.lightPosition(light) as Node<'vec3'>;
  if (isLamp(light)) return TSL.vec4(place.sub(point), range);
  // A sun light has no target, and shines towards the scene's origin.
  const hasTarget = (light as DirectionalLight).target !== undefined;
  return TSL.vec4(hasTarget ? place.sub(TSL.lightTargetPosition(light) as Node<'vec3'>) : place, range);
}

export const sunsByFlood =
  (sunlit: Node<'float'>): Shares =>
  (light) =>
    isSun(light) ? TSL.vec3(sunlit) : undefined;

/** For one shader. It casts a ray for each light, all from one call, since a compiler copies the tracer to each. */
export function lightsByRays(point: Node<'vec3'>, cast: (toLight: Node<'vec4'>) => Node<'vec3'>): Shares {
  let shares: Map<Light, Node<'vec3'>> | undefined;
  const castAll = (lights: readonly Light[]): Map<Light, Node<'vec3'>> => {
    const ways = TSL.array(lights.map((light) => wayTo(light, point))).toVar() as unknown as ArrayVariable<'vec4'>;
    const found = TSL.array('vec3', lights.length).toVar() as unknown as ArrayVariable<'vec3'>;
    TSL.Loop(lights.length, ({ i }) => void found.element(i).assign(cast(ways.element(i))));
    return new Map(lights.map((light, at) => [light, found.element(at)]));
  };
  return (light, builder) => {
    if (!isSun(light) && !isLamp(light)) return undefined;
    shares ??= castAll((builder as WithLights).lightsNode.getLights().filter((each) => isSun(each) || isLamp(each)));
    return shares.get(light);
  };
}

export function dimLights(model: LightingModel, shareOf: Shares): LightingModel {
  const direct = model.direct.bind(model);
  model.direct = (input, builder) => {
    const { light } = input.lightNode as { light?: Light };
    const share = light && shareOf(light, builder);
    direct(share ? { ...input, lightColor: share.mul(input.lightColor as Node<'vec3'>) } : input, builder);
  };
  return model;
}

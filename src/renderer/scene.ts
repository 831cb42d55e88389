import shader from '../../wgsl/renderer/scene.wgsl';

/**
 * WGSL to put before your own: `shadeInScene`, its `SceneMaterial`, and `view`. It takes groups 0 and 2, from a
 * `Renderer`, and leaves 1 and 3 to you. All its other names begin with `fulgur_`.
 */
export const sceneWgsl: string = shader.code;

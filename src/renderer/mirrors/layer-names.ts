/** The layers of mirrors, in the order in which a frame traces them. `solid` also has the glass that bends. */
export const LAYER_NAMES = ['solid', 'water', 'windows'] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

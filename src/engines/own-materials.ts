/** Materials that Fulgur's own meshes draw with, such as the bolts'. The flood passes over them. */
export const ownMaterials: WeakSet<object> = /* @__PURE__ */ new WeakSet();

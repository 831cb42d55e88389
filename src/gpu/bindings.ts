// Bind groups, filled by the names that their shader gives the bindings.

/** Every device accepts dynamic uniform offsets that are multiples of this. */
export const UNIFORM_STRIDE = 256;

/** What a shader file exports as `group`. */
export interface BindingGroup<Name extends string = string> {
  readonly index: number;
  readonly entries: Readonly<Record<Name, Omit<GPUBindGroupLayoutEntry, 'visibility'>>>;
}

export type Bindable = GPUBuffer | GPUTexture | GPUSampler;
export type PassKind = 'compute' | 'draw';

/** The same group, in which the uniform `name` is chosen from a row of them that lie `UNIFORM_STRIDE` apart. */
export function withRowOf<Name extends string>(group: BindingGroup<Name>, name: NoInfer<Name>): BindingGroup<Name> {
  const entry = { ...group.entries[name], buffer: { hasDynamicOffset: true } };
  return { ...group, entries: { ...group.entries, [name]: entry } };
}

/** Only some bindings of a group, for an entry point that must not be given the others. */
export function only<Name extends string>(
  group: BindingGroup<NoInfer<Name>>,
  names: readonly Name[],
): BindingGroup<Name> {
  return { ...group, entries: Object.fromEntries(names.map((name) => [name, group.entries[name]])) as never };
}

/** One group whose bindings two files declare. */
export function joined<A extends string, B extends string>(
  a: BindingGroup<A>,
  b: BindingGroup<B>,
): BindingGroup<A | B> {
  return { index: a.index, entries: { ...a.entries, ...b.entries } as never };
}

export function layoutOf(device: GPUDevice, { entries }: BindingGroup, kind: PassKind): GPUBindGroupLayout {
  const visibility = kind === 'compute' ? GPUShaderStage.COMPUTE : GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  return device.createBindGroupLayout({ entries: Object.values(entries).map((entry) => ({ ...entry, visibility })) });
}

/** A bind group that is made again only when one of its resources was replaced. */
export class Bindings<Name extends string> {
  readonly layout: GPUBindGroupLayout;
  readonly #device: GPUDevice;
  readonly #group: BindingGroup<Name>;
  #items: readonly Bindable[] = [];
  #made!: GPUBindGroup;

  constructor(device: GPUDevice, group: BindingGroup<Name>, kind: PassKind) {
    this.#device = device;
    this.#group = group;
    this.layout = layoutOf(device, group, kind);
  }

  of(named: Readonly<Record<Name, Bindable>>): GPUBindGroup {
    const names = Object.keys(this.#group.entries) as Name[];
    if (names.every((name, at) => named[name] === this.#items[at])) return this.#made;
    const entries = names.map((name) => {
      const { binding, buffer, texture, storageTexture } = this.#group.entries[name];
      const item: Bindable = named[name];
      if ('createView' in item)
        return { binding, resource: item.createView({ dimension: (texture ?? storageTexture)!.viewDimension }) };
      const size = buffer?.hasDynamicOffset ? UNIFORM_STRIDE : undefined;
      return { binding, resource: 'mapAsync' in item ? { buffer: item, size } : item };
    });
    this.#items = names.map((name) => named[name]);
    return (this.#made = this.#device.createBindGroup({ layout: this.layout, entries }));
  }

  /** `place` chooses from the group's row of uniforms, if it has one. */
  set(pass: GPUBindingCommandsMixin, named: Readonly<Record<Name, Bindable>>, place?: number): void {
    pass.setBindGroup(this.#group.index, this.of(named), place === undefined ? [] : [place * UNIFORM_STRIDE]);
  }
}

/** For a field that holds the bindings of an imported `group`. */
export type BindingsOf<Group extends BindingGroup> = Bindings<keyof Group['entries'] & string>;

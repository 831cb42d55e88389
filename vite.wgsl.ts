// Lets TypeScript import a .wgsl file. Its default export is the `Shader` with all that it imports linked in, `group`
// is the `BindingGroup` that it declares, `constants` holds its plain numbers, and each struct of plain numbers is a `Struct` named
// in capitals, with `NAME_BYTES` for its size and `NAME_WORDS` for the word at which each member starts.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { link, type LinkerTransform } from 'wesl/core';
import type * as Reflection from 'wgsl_reflect';
// @ts-expect-error The package's entry point does not load in Node, and this file has no types of its own.
import * as reflection from 'wgsl_reflect/wgsl_reflect.module.js';
import type { Member } from './src/gpu/struct.js';

const { WgslReflect } = reflection as typeof Reflection;
const inProject = (...path: string[]): string => normalizePath(join(import.meta.dirname, ...path));
const shadersIn = (folder: string): string[] =>
  readdirSync(inProject(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.wgsl'))
    .map((path) => inProject(folder, path));
const moduleName = (file: string): string => normalizePath(relative(inProject('wgsl'), file)).replaceAll('../', '');
const matches = (source: string, pattern: RegExp): string[] => [...source.matchAll(pattern)].map(([, name]) => name);

/** These share a module with names that users choose. What they import gets a prefix, but for the documented `view`. */
const BESIDE_USERS_CODE = /^three\/|^engines\/\w+_on_mesh\.|^renderer\/scene\./;

/** Nothing but its own entry points is looked up in these, or joined to them, and they count against a size budget. */
const KERNELS = /^flood\/kernels\./;

/** In the order of their frequency in minified JavaScript, beside which they are compressed. */
const LETTERS = 'etnrioaslcudfpmhgvybxwkjqz';
const lettered = (count: number): string => LETTERS[count % 26] + (Math.floor(count / 26) || '');

/** Gives each function's locals a small letter, which no global has for its name. */
const shortenLocals: LinkerTransform = (linked) => {
  const counts = new Map<unknown, number>();
  for (const declaration of new Set(linked.bindings.refersTo.values())) {
    if (declaration === 'std' || declaration.isGlobal) continue;
    let scope = declaration.containingScope;
    while (scope.parent?.parent) scope = scope.parent;
    const count = counts.get(scope) ?? 0;
    counts.set(scope, count + 1);
    declaration.originalName = lettered(count);
  }
  return linked;
};

/** Standard WGSL. Global names are kept, since TypeScript and users refer to them. */
export async function linkShader(file: string, isShipped = false): Promise<string> {
  const weslSrc = Object.fromEntries(
    [...shadersIn('wgsl'), file].map((path) => [moduleName(path), readFileSync(path, 'utf8')]),
  );
  const [root, source] = [moduleName(file), weslSrc[moduleName(file)]];
  // The root keeps all that it imports, which is how it takes another file's entry point.
  const imported = matches(source, /^import package::[\w:]*::\{?([\w,\s]+)\}?;/gm).flatMap((names) =>
    names.match(/\w+/g)!,
  );
  weslSrc[root] += `\nfn keptByRoot() {\n${imported.map((name) => `  _ = ${name};\n`).join('')}}\n`;
  // `import caller::name` is for what TypeScript declares at run time.
  const fromCaller = new Set(matches(Object.values(weslSrc).join('\n'), /^import caller::(\w+);/gm));
  const prefix = BESIDE_USERS_CODE.test(root) ? `fulgur_${basename(root, '.wgsl')}_` : '';
  const kept = new Set([
    ...imported,
    ...fromCaller,
    ...matches(Object.values(weslSrc).join('\n'), /^override (\w+)/gm),
  ]);
  const numbers = new Map<string, number>();
  const shortName = (name: string): string =>
    lettered(numbers.get(name) ?? numbers.set(name, numbers.size).size - 1).toUpperCase();
  const { dest } = await link({
    weslSrc,
    rootModuleName: root,
    debugWeslRoot: 'wgsl',
    virtualLibs: { caller: () => [...fromCaller].map((name) => `const ${name} = 1u;`).join('\n') },
    mangler: (_declaration, _module, name) => {
      if (prefix) return name.toLowerCase() === 'view' ? name : prefix + name;
      return isShipped && KERNELS.test(root) && !kept.has(name) ? shortName(name) : name;
    },
    config: { plugins: isShipped && !prefix ? [{ transform: shortenLocals }] : [] },
    keepComments: false,
  });
  return [...fromCaller].reduce(
    (code, name) => code.replace(`const ${name} = 1u;`, ''),
    dest.replace(/^fn keptByRoot\(\) \{[^}]*\}/m, ''),
  );
}

/** Minifiers leave strings alone. A declaration keeps its own line, for the sake of the compiler's messages. */
const squeezed = (code: string): string =>
  `${code
    .replace(/\n(?: +|(?=\}))/g, ' ')
    .replace(/ ?([,:;=*(){}|^+/%]|&&?|<<?|>>?|!=|->) ?/g, '$1')
    .replace(/ -(?:=| (?!-))/g, (minus) => minus.trim())
    .replaceAll(',}', '}')
    .replaceAll('/*', '/ *')
    .replace(/\n+/g, '\n')
    .trim()}\n`;

/** For `KERNELS`: like declarations side by side, short names for the members of structs, and no suffix on a number whose type follows from its place. */
function shortened(code: string): string {
  const members = [...new Set(matches(matches(code, /^struct \w+\{([^}]*)/gm).join(), /(\w+):/g))];
  return code
    .split('\n')
    .toSorted()
    .join('\n')
    .replace(/\w+/g, (word) => (members.includes(word) ? lettered(members.indexOf(word)) : word))
    .replace(/(?<=[\w)\]](?:<<|>>|[=!]=|[&*+-]))(\d+)u\b(?!<<)/g, '$1')
    .replace(/(?<=vec\du\()[\w,]+(?=\))/g, (list) => list.replace(/\b(\d+|0x[\da-f]+)u\b/g, '$1'));
}

function layoutEntry({ binding, type, access, resourceType }: Reflection.VariableInfo): object {
  const { Uniform, Storage } = (reflection as typeof Reflection).ResourceType;
  if (resourceType === Uniform) return { binding, buffer: {} };
  if (resourceType === Storage)
    return { binding, buffer: { type: access === 'read_write' ? 'storage' : 'read-only-storage' } };
  if (type.name.startsWith('sampler'))
    return { binding, sampler: type.name === 'sampler' ? {} : { type: 'comparison' } };
  const viewDimension = /\dd(_array)?|cube/.exec(type.name)![0].replace('_', '-');
  const format = (type as Reflection.TemplateInfo).format?.name;
  if (type.name.includes('storage')) {
    const { access: kind } = type as Reflection.TemplateInfo;
    const how = { read: 'read-only', read_write: 'read-write' }[kind ?? ''];
    return { binding, storageTexture: { format, viewDimension, access: how } };
  }
  const sampleType = type.name.includes('depth') ? 'depth' : { f32: 'float', u32: 'uint', i32: 'sint' }[format!];
  return { binding, texture: { sampleType, viewDimension, multisampled: type.name.includes('multi') || undefined } };
}

/** Undefined for a member that is not one number or an unpadded row of them. Its struct then exports only its size. */
function memberOf({ name, offset, size, type }: Reflection.MemberInfo): Member | undefined {
  const kind = /^(?:array<(?!vec3))?(?:([fiu])32|(?:vec\d|mat4x4)([fiu]))\b/.exec(type.getTypeName());
  return kind ? [name, offset, size / 4, (kind[1] ?? kind[2]) as Member[3]] : undefined;
}

interface Export {
  readonly name: string;
  readonly type: string;
  readonly value: string;
}

function groupExport(file: string, variables: readonly Reflection.VariableInfo[]): Export {
  const index = variables[0].group;
  if (variables.some(({ group }) => group !== index)) throw new Error(`${file} must declare one bind group at most.`);
  const entries = Object.fromEntries(variables.map((variable) => [variable.name, layoutEntry(variable)]));
  const names = variables.map(({ name }) => `'${name}'`).join(' | ');
  return { name: 'group', type: `BindingGroup<${names}>`, value: JSON.stringify({ index, entries }) };
}

function structExport({ name, size, members: reflected }: Reflection.StructInfo): Export[] {
  const capitals = name.replace(/(?<=[a-z])(?=[A-Z\d])/g, '_').toUpperCase();
  const bytes = { name: `${capitals}_BYTES`, type: 'number', value: String(size) };
  const members = reflected.map(memberOf);
  if (!members.every((member) => member !== undefined)) return [bytes];
  const fields = members.map(([field, , words]) => `${field}: ${words === 1 ? 'number' : 'ArrayLike<number>'}`);
  const words = JSON.stringify(Object.fromEntries(members.map(([field, offset]) => [field, offset / 4])));
  return [
    {
      name: capitals,
      type: `Struct<{ ${fields.join('; ')} }>`,
      value: `/* @__PURE__ */ defineStruct(${size}, ${JSON.stringify(members)})`,
    },
    bytes,
    { name: `${capitals}_WORDS`, type: `Readonly<${words}>`, value: words },
  ];
}

function constantsExport(source: string): Export {
  const found = [...source.matchAll(/^const (\w+) = (0x[\da-f]+|-?[\d.]+(?:e-?\d+)?)[uif]?;/gm)];
  return {
    name: 'constants',
    type: `Readonly<Record<${found.map(([, name]) => `'${name}'`).join(' | ') || 'never'}, number>>`,
    value: `{ ${found.map(([, name, value]) => `${name}: ${value}`).join(', ')} }`,
  };
}

async function exportsOf(file: string, isShipped = false): Promise<Export[]> {
  const [source, code] = [readFileSync(file, 'utf8'), await linkShader(file, isShipped)];
  // Without the functions, some of which this parser cannot read.
  const declarations = matches(code, /^(struct [^}]*\}|@group[^;]*;|const \w+ = \w+;)/gm).join('\n');
  const { structs, uniforms, storage, textures, samplers } = new WgslReflect(declarations);
  const declared = new Set(matches(source, /^(?:struct|@group[^;]*?\svar(?:<.*?>)?) (\w+)/gm));
  const variables = [...uniforms, ...storage, ...textures, ...samplers].filter(({ name }) => declared.has(name));
  const small = isShipped && KERNELS.test(moduleName(file)) ? shortened(squeezed(code)) : squeezed(code);
  return [
    { name: 'shader', type: 'Shader', value: JSON.stringify({ label: moduleName(file), code: small }) },
    ...(variables.length > 0 ? [groupExport(file, variables)] : []),
    constantsExport(source),
    ...structs.filter(({ name }) => declared.has(name)).flatMap(structExport),
  ];
}

export const linkShaders: Plugin = {
  name: 'link-shaders',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('.wgsl')) return undefined;
    for (const file of shadersIn('wgsl')) this.addWatchFile(file);
    return [
      `import { defineStruct } from ${JSON.stringify(inProject('src/gpu/struct.ts'))};`,
      ...(await exportsOf(id, this.environment.mode === 'build')).map(
        ({ name, value }) => `export const ${name} = ${value};`,
      ),
      'export default shader;',
    ].join('\n');
  },
};

/** Writes the types of those imports where tsconfig.json finds them, so that a wrong name is a type error. */
export const declareShaders: Plugin = {
  name: 'declare-shaders',
  async buildStart() {
    rmSync(inProject('.cache/types'), { recursive: true, force: true });
    for (const file of ['wgsl', 'bench', 'tests'].flatMap(shadersIn)) {
      const path = inProject('.cache/types', relative(inProject(), file)).replace(/\.wgsl$/, '.d.wgsl.ts');
      const gpu = normalizePath(relative(dirname(path), inProject('src/gpu')));
      const lines = [
        `import type { BindingGroup } from '${gpu}/bindings.js';`,
        `import type { Shader } from '${gpu}/pipelines.js';`,
        `import type { Struct } from '${gpu}/struct.js';`,
        ...(await exportsOf(file)).map(({ name, type }) => `export const ${name}: ${type};`),
        'export default shader;',
      ];
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, lines.join('\n'));
    }
  },
};

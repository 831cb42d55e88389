// Splits a MagicaVoxel file into its models, scene nodes, colours and materials.
import { FulgurError } from '../../core/errors.js';
import type { Vec3 } from '../../core/vector.js';
import { ByteReader } from '../byte-reader.js';

export type Attributes = ReadonlyMap<string, string>;

export interface VoxModel {
  readonly size: Vec3;
  /** x, y, z and colour index, a byte each. */
  readonly voxels: Uint8Array;
}

/** A transform, group or shape. Of an animation, only the first frame is kept. */
export interface VoxNode {
  readonly hidden: boolean;
  readonly layer?: number;
  readonly transform?: Attributes;
  readonly children?: readonly number[];
  readonly model?: number;
}

export interface VoxFile {
  readonly models: VoxModel[];
  readonly nodes: Map<number, VoxNode>;
  readonly hiddenLayers: Set<number>;
  readonly materials: Map<number, Attributes>;
  /** RGBA bytes for colour indices 1 to 255. */
  colors?: Uint8Array;
}

const MAX_VOX_CHUNKS = 1_000_000;
/** MagicaVoxel stops at 256. Other editors write larger sizes, though a voxel's coordinates are still bytes. */
const MAX_MODEL_SIDE = 2048;

export const corrupt = (problem: string): FulgurError =>
  new FulgurError('corrupt-file', `The .vox file is damaged: ${problem}.`);

function readAttributes(reader: ByteReader): Attributes {
  return new Map(reader.list(() => [reader.text(reader.int32()), reader.text(reader.int32())] as const));
}

function firstFrame<Frame extends { attributes: Attributes }>(frames: readonly Frame[]): Frame | undefined {
  const indexOf = ({ attributes }: Frame): number => Number(attributes.get('_f') ?? 0);
  return frames.toSorted((a, b) => indexOf(a) - indexOf(b))[0];
}

function readNode(kind: string, reader: ByteReader): VoxNode {
  const hidden = readAttributes(reader).get('_hidden') === '1';
  if (kind === 'nGRP') return { hidden, children: reader.list(() => reader.int32()) };
  if (kind === 'nSHP') {
    return {
      hidden,
      model: firstFrame(reader.list(() => ({ model: reader.int32(), attributes: readAttributes(reader) })))?.model,
    };
  }
  const [child, , layer] = [reader.int32(), reader.int32(), reader.int32()];
  const transform = firstFrame(reader.list(() => ({ attributes: readAttributes(reader) })))?.attributes;
  return { hidden, layer, children: [child], transform };
}

/** The first of an old material's optional values, in the order of their bits. */
const OLD_PROPERTIES = ['_plastic', '_rough', '_spec', '_ior'];

/** Files from before MagicaVoxel 0.99 have a material type, a weight, and a value for each bit of a mask. */
function readOldMaterial(reader: ByteReader): Attributes {
  const type = ['_diffuse', '_metal', '_glass', '_emit'][reader.int32()];
  const material = new Map(Object.entries({ _type: type, _weight: String(reader.float32()) }));
  const mask = reader.remaining >= 4 ? reader.int32() : 0;
  for (const [bit, key] of OLD_PROPERTIES.entries())
    if ((mask >> bit) & 1 && reader.remaining >= 4) material.set(key, String(reader.float32()));
  return material;
}

export function readVoxChunks(bytes: Uint8Array): VoxFile {
  const header = new ByteReader(bytes.subarray(4), 'The .vox file');
  header.int32();
  if (header.text(4) !== 'MAIN') throw corrupt('it has no MAIN chunk');
  const [ownLength, childrenLength] = [header.int32(), header.int32()];
  header.bytes(ownLength);
  const body = new ByteReader(header.bytes(childrenLength), 'The .vox file');

  const file: VoxFile = { models: [], nodes: new Map(), hiddenLayers: new Set(), materials: new Map() };
  let size: Vec3 | undefined;
  for (let count = 0; body.remaining > 0; count++) {
    if (count === MAX_VOX_CHUNKS)
      throw new FulgurError('limit-exceeded', `The .vox file has more than ${MAX_VOX_CHUNKS} chunks.`);
    const [kind, length] = [body.text(4), body.int32(), body.int32()];
    const reader = new ByteReader(body.bytes(length), `A ${JSON.stringify(kind)} chunk of the .vox file`);
    switch (kind) {
      case 'SIZE':
        size = [reader.int32(), reader.int32(), reader.int32()];
        if (size.some((side) => side < 0 || side > MAX_MODEL_SIDE)) throw corrupt(`a model measures ${size.join('×')}`);
        break;
      case 'XYZI':
        if (!size) throw corrupt('a model has no SIZE chunk');
        file.models.push({ size, voxels: reader.bytes(4 * reader.int32()) });
        break;
      case 'TDCZ':
        throw new FulgurError(
          'unsupported-format',
          "This is Teardown's compressed variant of .vox (TDCZ chunks), which cannot be read. Use the uncompressed original.",
        );
      case 'RGBA':
        file.colors = reader.bytes(4 * 255);
        break;
      case 'nTRN':
      case 'nGRP':
      case 'nSHP':
        file.nodes.set(reader.int32(), readNode(kind, reader));
        break;
      case 'LAYR': {
        const layer = reader.int32();
        if (readAttributes(reader).get('_hidden') === '1') file.hiddenLayers.add(layer);
        break;
      }
      case 'MATL':
      case 'MATT':
        file.materials.set(reader.int32(), kind === 'MATL' ? readAttributes(reader) : readOldMaterial(reader));
        break;
    }
  }
  if (file.models.length === 0) throw corrupt('it has no model');
  return file;
}

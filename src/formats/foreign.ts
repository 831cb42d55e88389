// Names the files that are brought in place of those that can be read.
import { FulgurError } from '../core/errors.js';

/** By the hex digits of the first bytes. */
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  // NBT whose first name has its length in little-endian order.
  [/^0a00000[1-9a-c](?!00)..00/, 'NBT of Minecraft Bedrock Edition, such as a .mcstructure'],
  [/^..000000......000a0000/, 'a level.dat of Minecraft Bedrock Edition'],
  [/^504b0[35]/, 'a zip archive, such as a resource pack, a Bedrock .mcworld, or a world folder to unpack first'],
  [/^78(01|5e|9c|da)|^4c5a34426c6f636b/, 'compressed data, such as one Minecraft chunk in a .mcc file'],
  [/^c3ff13183cca9d9a/, 'a Minecraft region in the .linear format'],
  [/^0ae5bb36/, 'an Axiom blueprint'],
  [/^4d54534d/, 'a Luanti .mts schematic'],
  [/^474f5820/, 'a Goxel .gox'],
  [/^51422032|^5142434c/, 'a Qubicle model'],
  [/^676c5446/, 'a glTF model'],
  [/^89504e47/, 'a PNG picture'],
];
const LEVEL_DB_ENDING = '57fb808b247547db';

const hexOf = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export function foreignFormatOf(bytes: Uint8Array): string | undefined {
  if (hexOf(bytes.subarray(-8)) === LEVEL_DB_ENDING) return 'a LevelDB table, as in a Minecraft Bedrock Edition world';
  const start = hexOf(bytes.subarray(0, 16));
  return SIGNATURES.find(([pattern]) => pattern.test(start))?.[1];
}

/** The refusal of a file, which says what it is where that is known. */
export function unreadable(found: string | undefined): FulgurError {
  return new FulgurError(
    'unsupported-format',
    `The file is not a MagicaVoxel .vox, a Sponge .schem, a .litematic or an Anvil .mca file.${found ? ` It is ${found}.` : ''}`,
  );
}

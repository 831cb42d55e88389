/** The same words if `length` of them fit, or else a copy with room to spare. */
export function withRoomFor<Words extends Int32Array | Uint32Array | Float32Array>(
  words: Words,
  length: number,
): Words {
  if (length <= words.length) return words;
  const grown = new (words.constructor as new (length: number) => Words)(2 * length);
  grown.set(words);
  return grown;
}

/** Freezes plain data through and through, so that what the library hands out cannot rewrite what it keeps. */
export function frozen<Data>(data: Data): Data {
  if (typeof data !== 'object' || data === null || Object.isFrozen(data)) return data;
  for (const item of Object.values(Object.freeze(data))) frozen(item);
  return data;
}

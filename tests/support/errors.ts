import { FulgurError, type FulgurErrorCode } from 'fulgur';
import { expect } from 'vitest';

/** Expects `action` to throw or reject with a FulgurError of this code, whose message matches. */
export async function expectRefusal(
  action: () => unknown,
  message: RegExp,
  code: FulgurErrorCode = 'invalid-argument',
): Promise<void> {
  const error = await (async () => action())().then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(FulgurError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
}

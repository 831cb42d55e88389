/** Stable codes: programs may branch on them, while messages may be reworded. */
export type FulgurErrorCode =
  | 'invalid-argument'
  | 'limit-exceeded'
  | 'out-of-memory'
  | 'destroyed'
  | 'device-lost'
  | 'no-adapter'
  | 'unsupported-format'
  | 'corrupt-file';

/** The one error type of the library. A call that throws it has changed nothing. */
export class FulgurError extends Error {
  override readonly name = 'FulgurError';
  readonly code: FulgurErrorCode;

  constructor(code: FulgurErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A short rendering of any value for a message. */
function show(value: unknown, depth = 0): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value) && depth < 2) {
    const items = value.slice(0, 6).map((item) => show(item, depth + 1));
    return `[${items.join(', ')}${value.length > 6 ? ', …' : ''}]`;
  }
  if (typeof value === 'object' && value !== null) return `of type ${value.constructor?.name ?? 'Object'}`;
  return typeof value === 'function' ? 'a function' : String(value);
}

/** An error that names the argument, its value and what is allowed. */
export function invalidArgument(name: string, value: unknown, allowed: string): FulgurError {
  return new FulgurError('invalid-argument', `${name} is ${show(value)}, but must be ${allowed}.`);
}

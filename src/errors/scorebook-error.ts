/**
 * A failure that a person can act on. `code` is stable and namespaced, such as `bowling.too-many-pins` or
 * `store.unreachable`; `message` is a sentence that names the cause and the place.
 */
export class ScorebookError extends Error {
  override readonly name = 'ScorebookError';

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: readonly string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

import { ScorebookError } from '../errors/scorebook-error.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function parseJson(bytes: Uint8Array, code: string, subject: string): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch {
    // The parser's own message quotes the text, which may hold a token.
    throw new ScorebookError(
      code,
      `${subject} ${bytes.length === 0 ? 'is empty, and must be' : 'is not'} JSON in UTF-8.`,
    );
  }
}

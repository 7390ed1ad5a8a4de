import { ScorebookError } from '../errors/scorebook-error.js';
import { isNestedTooDeeply } from '../io/json.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function parseJson(bytes: Uint8Array, code: string, subject: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(bytes));
  } catch {
    // The parser's own message quotes the text, which may hold a token.
    const problem = bytes.length === 0 ? 'is empty, and must be' : 'is not';
    throw new ScorebookError(code, `${subject} ${problem} JSON in UTF-8.`);
  }
  if (isNestedTooDeeply(value)) throw new ScorebookError(code, `${subject} is nested too deeply.`);
  return value;
}

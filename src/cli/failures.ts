import { messageOf, ScorebookError } from '../errors/scorebook-error.js';

/** The codes, and whole families of codes, that mean that the input could not be understood. All else is a refusal. */
const notUnderstood = new Set([
  'usage',
  'audit',
  'definition',
  'export',
  'file',
  'marks',
  'query',
  'receipt',
  'sheet',
  'backup.too-new',
  'backup.unreadable',
  'bot.speed',
  'command.invalid',
  'history.too-large',
  'history.too-new',
  'history.unreadable',
  'secret.too-short',
  'serve.invalid-option',
  'server.invalid-url',
  'store.invalid-url',
  'store.newer-format',
]);

export function exitCodeOf({ code }: ScorebookError): 1 | 2 {
  return notUnderstood.has(code) || notUnderstood.has(code.replace(/\..*/, '')) ? 2 : 1;
}

export function wrongUsage(message: string): ScorebookError {
  return new ScorebookError('usage.invalid', message);
}

export function failureOf(error: unknown): ScorebookError {
  if (error instanceof ScorebookError) return error;
  return new ScorebookError('internal.error', `Something unexpected went wrong: ${messageOf(error)}`);
}

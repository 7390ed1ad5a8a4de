import pRetry from 'p-retry';
import { messageOf, ScorebookError } from '../errors/scorebook-error.js';
import { retryPolicy, unreachable } from './retry.js';

type Value = string | number | boolean | undefined;

export interface Call {
  readonly query?: Readonly<Record<string, Value | readonly Value[]>>;
  /** Makes it a POST. */
  readonly body?: string | Blob;
  readonly token?: string;
  readonly commandId?: string;
  readonly expectedRevision?: number;
}

interface Reply {
  readonly bytes: Uint8Array;
  readonly text: string;
  readonly headers: Headers;
}

// A command that meets silence is sent again. Other calls may rightly take long, such as the audit of a long match.
const commandPatienceMs = 15_000;
// Keeps the byte-order mark by which a spreadsheet knows an exported sheet's encoding.
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Calls a route, and again while the failure may pass. That is safe: each either reads, or stores nothing twice. */
export async function call(
  base: URL,
  path: string,
  { query = {}, body, token, commandId, expectedRevision }: Call = {},
): Promise<Reply> {
  const url = new URL(path, base);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) if (value !== undefined) url.searchParams.append(name, String(value));
  }
  const headers = new Headers();
  // Headers hold only Latin-1, and lose spaces at their ends.
  if (token !== undefined) headers.set('authorization', `Bearer ${encodeURI(token.trim())}`);
  if (commandId !== undefined) headers.set('idempotency-key', encodeURI(commandId));
  if (expectedRevision !== undefined) headers.set('if-match', `"${expectedRevision}"`);
  if (typeof body === 'string') headers.set('content-type', 'application/json');

  return pRetry(() => {
    const signal = commandId === undefined ? undefined : AbortSignal.timeout(commandPatienceMs);
    return attempt(url, { method: body === undefined ? 'GET' : 'POST', headers, body, signal });
  }, retryPolicy);
}

export async function callForJson<T>(base: URL, path: string, options?: Call): Promise<T> {
  const answer = parseJson((await call(base, path, options)).text);
  if (answer === undefined) throw unreachable(base, 'what came back is not JSON');
  return answer as T;
}

/** Too long to guess. Pages on plain HTTP have no `crypto.randomUUID`. */
export function newCommandId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), byte => byte.toString(16).padStart(2, '0')).join('');
}

export function parseJson(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

async function attempt(url: URL, request: RequestInit): Promise<Reply> {
  const lost = (error: unknown): never => {
    throw unreachable(url, messageOf((error instanceof Error && error.cause) || error) || 'the connection failed');
  };
  const response = await fetch(url, request).catch(lost);
  const bytes = new Uint8Array(await response.arrayBuffer().catch(lost));
  const text = utf8.decode(bytes);
  if (response.ok) return { bytes, text, headers: response.headers };
  const problem = parseJson(text) ?? {};
  if ('code' in problem && 'detail' in problem) throw new ScorebookError(String(problem.code), String(problem.detail));
  throw unreachable(url, `something else replied with status ${response.status}`);
}

export type FileContent = Blob | Uint8Array;

export function blobOf(file: FileContent): Blob {
  return file instanceof Blob ? file : new Blob([new Uint8Array(file)]);
}

export function pathOf(game: string, rest = ''): string {
  // An empty id, or dots, would lead to another route.
  return `api/games/${/^\.*$/.test(game) ? '%20' : encodeURIComponent(game)}${rest}`;
}

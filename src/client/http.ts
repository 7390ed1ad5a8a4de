import pRetry from 'p-retry';
import { messageOf, ScorebookError } from '../errors/scorebook-error.js';
import { parseObject } from '../io/json.js';
import { retryPolicy, unreachable } from './retry.js';

interface Request {
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly query?: readonly (readonly [string, string])[];
  readonly body?: string | Blob | undefined;
  /** A command that meets silence is sent again. Other calls may rightly take long, such as a long match's audit. */
  readonly isCommand?: boolean;
}

interface Reply {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** It is decoded when it is read, which takes long for a long history. */
  readonly text: string;
  readonly headers: Headers;
}

const commandPatienceMs = 15_000;
// Keeps the byte-order mark by which a spreadsheet knows an exported sheet's encoding.
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** What a proxy in front of the server means by a status. Trying again would not help. */
const proxyRefusals: Readonly<Record<number, readonly [code: string, what: string, advice?: string]>> = {
  401: ['access.token-needed', 'asks for a sign-in of its own'],
  403: ['access.forbidden', 'forbids this request'],
  413: ['request.too-large', 'takes no request of this size', ' In nginx, client_max_body_size sets the limit.'],
  429: ['limit.requests', 'takes no more requests for now'],
};

/** Requests to one server. */
export class Http {
  constructor(
    /** It ends in a slash. */
    readonly base: URL,
    private readonly send: typeof fetch = (...given) => fetch(...given),
  ) {}

  /** Asks again while the failure may pass. That is safe: each route either reads, or stores nothing twice. */
  request(path: string, { query = [], isCommand, ...request }: Request = {}): Promise<Reply> {
    const url = new URL(`.${path}`, this.base);
    for (const [name, value] of query) url.searchParams.append(name, value);
    const type = typeof request.body === 'string' && { 'content-type': 'application/json' };
    return pRetry(() => {
      const signal = isCommand ? AbortSignal.timeout(commandPatienceMs) : undefined;
      return this.#attempt(url, { ...request, headers: { ...type, ...request.headers }, signal });
    }, retryPolicy);
  }

  async json<Answer>(path: string, request?: Request): Promise<Answer> {
    const answer = parseObject((await this.request(path, request)).text);
    if (answer === undefined) throw unreachable(this.base, 'what came back is not JSON');
    return answer as Answer;
  }

  async #attempt(url: URL, request: RequestInit): Promise<Reply> {
    const lost = (error: unknown): never => {
      throw unreachable(url, messageOf((error instanceof Error && error.cause) || error) || 'the connection failed');
    };
    // A browser's `fetch` refuses to be called as a method of another object.
    const { send } = this;
    const response = await send(url, request).catch(lost);
    const bytes = new Uint8Array(await response.arrayBuffer().catch(lost));
    const reply = {
      bytes,
      headers: response.headers,
      get text(): string {
        return utf8.decode(bytes);
      },
    };
    if (response.ok) return reply;
    const problem = parseObject(reply.text) ?? {};
    if ('code' in problem && 'detail' in problem) {
      const { questions } = problem as Pick<ScorebookError, 'questions'>;
      throw new ScorebookError(String(problem.code), String(problem.detail), { questions });
    }
    const [code, what, advice = ''] = proxyRefusals[response.status] ?? [];
    if (!code) throw unreachable(url, `something else replied with status ${response.status}`);
    throw new ScorebookError(
      code,
      `Something in front of the server at ${url.host} ${what} (status ${response.status}).${advice}`,
    );
  }
}

/** A server's address, ending in a slash. */
export function baseOf(url: string | URL): URL {
  const given = parseUrl(String(url));
  if (given?.protocol !== 'http:' && given?.protocol !== 'https:') {
    const message = `A server's address looks like http://127.0.0.1:7300, which ${JSON.stringify(url)} does not.`;
    throw new ScorebookError('server.invalid-url', message);
  }
  return new URL(given.pathname.replace(/\/*$/, '/'), given.origin);
}

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

/** Too long to guess. Pages on plain HTTP have no `crypto.randomUUID`. */
export function newCommandId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), byte => byte.toString(16).padStart(2, '0')).join('');
}

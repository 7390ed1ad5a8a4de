import { STATUS_CODES, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { FastifyBaseLogger, FastifyReply } from 'fastify';
import { z } from 'zod';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';
import { sizes } from './limits.js';

const choiceSchema = z.object({ label: z.string(), options: z.record(z.string(), z.unknown()) });
const questionSchema = z.object({ id: z.string(), text: z.string(), choices: z.array(choiceSchema).readonly() });

export const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  questions: z.array(questionSchema).readonly().optional(),
});

const mediaType = 'application/problem+json';

/** By code, or else by its namespace. What is not listed is against the rules. */
const statuses = new Map(
  Object.entries({
    400: [
      'request',
      'query',
      'command',
      'audit',
      'receipt',
      'export',
      'sheet',
      'file',
      'history.unreadable',
      'store.invalid-cursor',
    ],
    401: ['access.token-needed', 'access.invalid-token'],
    403: ['access', 'mirror.read-only'],
    404: [
      'route',
      'game.unknown',
      'game.hidden',
      'game.unknown-revision',
      'league.unknown',
      'grant.unknown',
      'projection.unknown',
    ],
    409: ['command.id-reused', 'game.contended'],
    412: ['game.stale'],
    413: ['request.too-large', 'history.too-large', 'sheet.too-large'],
    422: ['limit.events', 'limit.grants'],
    429: ['limit'],
    431: ['request.headers-too-large'],
    500: ['server', 'projection.failed', 'history.damaged', 'store.damaged', 'store.newer-format'],
    503: ['store', 'server.stopping'],
  }).flatMap(([status, codes]) => codes.map(code => [code, Number(status)] as const)),
);

export function statusOf({ code }: ScorebookError): number {
  return statuses.get(code) ?? statuses.get(code.replace(/\..*/, '')) ?? 422;
}

/** What a caller may be told of a failure. The server's own faults go to the log, and only there in detail. */
export function tellable(error: unknown, log: FastifyBaseLogger): ScorebookError {
  if (!(error instanceof ScorebookError)) {
    log.error({ err: error }, 'unexpected failure');
    return new ScorebookError('server.failed', 'The server failed unexpectedly. Its log says how.');
  }
  if (statusOf(error) >= 500 && error.code !== 'server.stopping') log.error({ code: error.code }, error.message);
  return error;
}

export function stopping(): ScorebookError {
  return new ScorebookError('server.stopping', 'The server is stopping.');
}

/** Answers as RFC 9457 has it. */
export function sendProblem(error: unknown, reply: FastifyReply): void {
  const problem = tellable(fromFramework(error, reply) ?? error, reply.log);
  const status = statusOf(problem);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (status === 429 || status === 503) reply.header('retry-after', '1');
  reply.code(status).type(mediaType).send(bodyOf(problem));
}

/** Answers what Node could not read as a request, and for which there is therefore no reply to fill in. */
export function refuseConnection(error: Error, connection: Duplex): void {
  // Any other error is of a caller who has gone or never spoke, and who might take an answer for that of a later
  // request.
  if (!('code' in error && String(error.code).startsWith('HPE_'))) return void connection.destroy();
  const problem = hasCode(error, 'HPE_HEADER_OVERFLOW')
    ? new ScorebookError('request.headers-too-large', "The request's address and headers are too long.")
    : malformed();
  refuseOnConnection(problem, connection);
}

/** Answers a request that Fastify does not get to see. */
export function refuseRequest(problem: ScorebookError, response: ServerResponse): void {
  response.writeHead(statusOf(problem), { 'content-type': `${mediaType}; charset=utf-8` });
  response.end(JSON.stringify(bodyOf(problem)));
}

/** The same where there is only a connection, which it ends. */
export function refuseOnConnection(problem: ScorebookError, connection: Duplex): void {
  const status = statusOf(problem);
  const body = JSON.stringify(bodyOf(problem));
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\ncontent-type: ${mediaType}; charset=utf-8`;
  connection.on('error', () => {});
  if (connection.writable) connection.write(`${head}\r\ncontent-length: ${body.length}\r\n\r\n${body}`);
  connection.destroy();
}

function bodyOf(problem: ScorebookError): z.output<typeof problemSchema> {
  const status = statusOf(problem);
  const { code, message: detail, questions } = problem;
  return { title: STATUS_CODES[status] ?? '', status, code, detail, ...(questions && { questions }) };
}

function malformed(): ScorebookError {
  return new ScorebookError('request.invalid', 'The request is not well formed.');
}

function fromFramework(error: unknown, { request }: FastifyReply): ScorebookError | undefined {
  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
  if (status === 413) {
    const limit = request.routeOptions.bodyLimit;
    const message =
      limit > sizes.body
        ? `The file is over the server's limit of ${limit / 2 ** 20} MiB. "scorebook audit" and "scorebook import" read larger ones.`
        : `The request's body is over the limit of ${limit / 1024} KiB.`;
    return new ScorebookError('request.too-large', message);
  }
  return status < 500 ? malformed() : undefined;
}

import { unescape } from 'node:querystring';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import { requireKnownOptions } from '../errors/unknown-option.js';
import { parsePairs } from '../files/sheets/options.js';
import type { Argument, Input } from '../runtime/input.js';
import type { Operation, Route } from '../runtime/operation.js';
import { headerNames, pairNames, parametersOf, receiptBytes } from '../runtime/wire.js';
import { headerOf } from './api.js';
import { parseJson } from './json.js';

/** Where each argument and option of an operation is in a request to one of its routes. */
export interface Layout {
  readonly params: z.ZodObject;
  readonly querystring: z.ZodObject;
  readonly headers: z.ZodObject;
  readonly body: z.ZodType | undefined;
  /** The fields of an argument that is an object, which are parameters of the query. */
  readonly fields: Readonly<Record<string, readonly string[]>>;
}

const asPairs = {
  answers: z.array(z.string()).optional().describe('ID=VALUE, once for each question that is answered.'),
  claims: z.array(z.string()).optional().describe('NAME=SCORE, once for each claim.'),
  columns: z.array(z.string()).optional().describe("FIELD=HEADER, once for each of a sheet's columns that is named."),
};

export function layoutOf({ args, options }: Operation, { route, body }: Route): Layout {
  type Shape = Record<string, z.ZodType>;
  const [params, query, headers]: [Shape, Shape, Shape] = [{}, {}, {}];
  const fields: Record<string, string[]> = {};
  const inQuery = body === 'options' ? [] : Object.entries<z.ZodType>(options.shape);
  for (const [name, schema] of [...args, ...inQuery] as Argument[]) {
    if (name === body || name === 'onProgress') continue;
    if (parametersOf(route).includes(name)) {
      params[name] = schema;
    } else if (isKeyOf(headerNames, name)) {
      headers[headerNames[name]] = asHeader(schema);
    } else if (isKeyOf(pairNames, name)) {
      query[pairNames[name]] = asPairs[name];
    } else if (schema instanceof z.ZodObject) {
      Object.assign(query, schema.shape);
      fields[name] = Object.keys(schema.shape);
    } else {
      query[name] = schema;
    }
  }
  if (body === 'file' && 'receipt' in query) {
    query[receiptBytes] = z
      .int()
      .min(0)
      .optional()
      .describe('How many bytes of the body, before the file, are a receipt.');
  }
  const inBody = body === 'options' ? options : args.find(([name]) => name === body)?.[1];
  return {
    params: z.object(params),
    querystring: z.strictObject(query),
    headers: z.object(headers),
    body: inBody,
    fields,
  };
}

/** An operation's input from a request whose query has been checked. */
export function inputOf(request: FastifyRequest, { body }: Route, { fields, headers, body: options }: Layout): Input {
  const {
    answer,
    claim,
    column,
    [receiptBytes]: fileStart,
    ...query
  } = request.query as Input & {
    answer?: string[];
    claim?: string[];
    column?: string[];
    [receiptBytes]?: number;
  };
  const input: Record<string, unknown> = { ...query };
  for (const [name, inner] of Object.entries(fields)) {
    input[name] = Object.fromEntries(inner.map(field => [field, query[field]]));
    for (const field of inner) delete input[field];
  }
  if (claim) input.claims = Object.fromEntries(claim.map(parseClaim));
  if (answer) input.answers = parsePairs(answer);
  if (column) input.columns = parsePairs(column);
  if (headerNames.commandId in headers.shape) input.commandId = commandIdOf(request);
  if (headerNames.expectedRevision in headers.shape) input.expectedRevision = parseIfMatch(request);

  const bytes = request.body instanceof Uint8Array ? request.body : new Uint8Array();
  if (fileStart !== undefined) input.receipt = new TextDecoder().decode(bytes.subarray(0, fileStart));
  if (body === 'file') input.file = fileStart === undefined ? bytes : bytes.slice(fileStart);
  else if (body === 'options') Object.assign(input, optionsIn(bytes, options));
  else if (body) input[body] = parseJson(bytes, 'request.invalid', "The request's body");
  return Object.assign(input, request.params);
}

function optionsIn(bytes: Uint8Array, schema: z.ZodType | undefined): object {
  const options = parseJson(bytes, 'request.invalid', "The request's body");
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new ScorebookError('request.invalid', "The request's body must be an object.");
  }
  requireKnownOptions(options, Object.keys((schema as z.ZodObject).shape));
  return options;
}

/** A header holds only Latin-1, so the client percent-encodes an id. Any other text is taken as it is. */
function commandIdOf(request: FastifyRequest): string | undefined {
  const id = headerOf(request, headerNames.commandId);
  return id && unescape(id);
}

function parseClaim(text: string): [name: string, score: number] {
  const [, name, score] = /^(.+)=(\d+)$/s.exec(text) ?? [];
  if (name !== undefined) return [name, Number(score)];
  throw new ScorebookError('audit.invalid-claim', `A claim is written NAME=SCORE, not ${JSON.stringify(text)}.`);
}

function parseIfMatch(request: FastifyRequest): number | undefined {
  const header = headerOf(request, headerNames.expectedRevision) ?? '*';
  if (header === '*') return undefined;
  const revision = /^("?)(-?[\d.]{1,15})\1$/.exec(header)?.[2];
  if (revision !== undefined) return Number(revision);
  throw new ScorebookError('request.invalid', `If-Match must be one revision in quotes, such as "7", not ${header}.`);
}

function asHeader({ description = '' }: z.ZodType): z.ZodType {
  return z.string().optional().describe(description);
}

function isKeyOf<Names extends object>(names: Names, name: string): name is keyof Names & string {
  return Object.hasOwn(names, name);
}

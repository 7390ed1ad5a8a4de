import type { FastifyRequest, FastifySchemaCompiler } from 'fastify';
import { z } from 'zod';
import { parseObject } from '../io/json.js';
import { inputParser, type Input } from '../runtime/input.js';
import { placeholder } from '../runtime/wire.js';

type Query = Record<string, string | string[]>;

/** Checks a query as the library checks options. Whatever else a request holds is for its handler to judge. */
export const compileValidator: FastifySchemaCompiler<z.ZodObject> = ({ schema, httpPart }) => {
  if (httpPart !== 'querystring') return () => true;
  // Most routes of most servers are never asked, and need not slow the start.
  let parse: ((raw: Query) => Input) | undefined;
  return (raw: Query) => ({ value: (parse ??= queryParser(schema))(raw) });
};

function queryParser(schema: z.ZodObject): (raw: Query) => Input {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const parse = inputParser([], schema);
  return raw =>
    parse(Object.fromEntries(Object.entries(raw).map(([name, text]) => [name, read(text, properties[name])])));
}

/** Moves a name that a path cannot carry from the query to its place. */
export function fillPlaceholders(request: FastifyRequest): void {
  const [params, query] = [request.params, request.query] as [Record<string, unknown>, Record<string, unknown>];
  for (const [name, value] of Object.entries(params)) {
    if (value !== placeholder || typeof query[name] !== 'string') continue;
    params[name] = query[name];
    delete query[name];
  }
}

/** A query holds only text, so each value is first read as the type that its schema asks for. */
function read(text: string | string[], property: z.core.JSONSchema._JSONSchema | undefined): unknown {
  const type = typeof property === 'object' && property.type;
  if (type === 'object') return parseObject(String(text)) ?? text;
  if (type === 'array') return [text].flat();
  if ((type === 'integer' || type === 'number') && /^-?\d+(\.\d+)?$/.test(String(text))) return Number(text);
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}

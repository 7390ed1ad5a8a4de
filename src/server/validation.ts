import type { FastifyRequest, FastifySchemaCompiler } from 'fastify';
import { z } from 'zod';
import { parseObject } from '../io/json.js';
import { inputParser } from '../runtime/input.js';
import { placeholder } from '../runtime/wire.js';

/** Checks a query as the library checks options. Whatever else a request holds is for its handler to judge. */
export const compileValidator: FastifySchemaCompiler<z.ZodObject> = ({ schema, httpPart }) => {
  if (httpPart !== 'querystring') return () => true;
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const parse = inputParser([], schema);
  return (raw: Record<string, string | string[]>) => {
    const query = Object.fromEntries(Object.entries(raw).map(([name, text]) => [name, read(text, properties[name])]));
    return { value: parse(query) };
  };
};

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

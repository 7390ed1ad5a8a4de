import type { FastifySchemaCompiler } from 'fastify';
import { z } from 'zod';
import { explain } from '../commands/parse.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { takesFile } from './api.js';
import { parseJson } from './json.js';

/** Checks queries and JSON bodies in Scorebook's own words. Paths, headers and files are for the handler to judge. */
export const compileValidator: FastifySchemaCompiler<z.ZodType> = ({ schema, httpPart }) => {
  if (httpPart === 'querystring') return queryParser(schema);
  return httpPart === 'body' && schema !== takesFile.body ? bodyParser(schema) : () => true;
};

function bodyParser(schema: z.ZodType): (bytes: Uint8Array | null) => { value: unknown } {
  return bytes => {
    const value = parseJson(bytes ?? new Uint8Array(), 'request.invalid', "The request's body");
    // The body is passed on as it came, because zod's copy of it would drop a claim for someone named __proto__.
    if (schema.safeParse(value).success) return { value };
    throw new ScorebookError('request.invalid', `The request's body cannot be used: ${explain(schema, value)}.`);
  };
}

/** A query holds only text, so each value is first read as the type that its schema asks for. */
function queryParser(schema: z.ZodType): (raw: Record<string, string | string[]>) => { value: unknown } {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input' });
  return raw => {
    const query = Object.fromEntries(Object.entries(raw).map(([name, text]) => [name, read(text, properties[name])]));
    const parsed = schema.safeParse(query);
    if (parsed.success) return { value: parsed.data };
    const known = `It takes ${Object.keys(properties).join(', ')}`;
    throw new ScorebookError('query.invalid', `The query cannot be used: ${explain(schema, query)}. ${known}.`);
  };
}

function read(text: string | string[], property: z.core.JSONSchema._JSONSchema | undefined): unknown {
  const type = typeof property === 'object' && property.type;
  if (type === 'array') return [text].flat();
  if (type === 'integer' && /^-?\d+$/.test(String(text))) return Number(text);
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}

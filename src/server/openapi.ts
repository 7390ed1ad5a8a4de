import { z } from 'zod';
import { route, type Route } from './route.js';
import { shapes } from './shapes.js';

/** Adds the route that describes them all, from the schemas that check their input. */
export function withDescription(routes: readonly Route[]): readonly Route[] {
  let description: object | undefined;
  const all: readonly Route[] = [
    ...routes,
    route({
      method: 'GET',
      path: '/api/openapi.json',
      summary: 'This description.',
      gives: z.looseObject({ openapi: z.string() }),
      handle: () => (description ??= describe(all)),
    }),
  ];
  return all;
}

function describe(routes: readonly Route[]): object {
  const paths: Record<string, object> = {};
  for (const each of routes) {
    const path = each.path.replace(':game', '{game}');
    paths[path] = { ...paths[path], [each.method.toLowerCase()]: operationOf(each) };
  }
  const problem = { 'application/problem+json': { schema: jsonSchemaOf(shapes.problem) } };
  return {
    openapi: '3.1.0',
    info: { title: 'Scorebook', version: '1' },
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { problem: { description: 'A refusal or a failure, with a stable code.', content: problem } },
    },
  };
}

function operationOf({ path, summary, query, headers = {}, body, takesToken, status = 200, gives }: Route): object {
  const text = { type: 'string' };
  const queried = Object.entries((query && jsonSchemaOf(query).properties) ?? {});
  const content = gives instanceof z.ZodType ? jsonContent(gives) : Object.fromEntries(gives.map(type => [type, {}]));
  return {
    summary,
    security: takesToken ? [{ token: [] }, {}] : undefined,
    parameters: [
      ...(path.includes(':game') ? [{ in: 'path', name: 'game', required: true, schema: text }] : []),
      ...queried.map(([name, schema]) => ({ in: 'query', name, schema })),
      ...Object.entries(headers).map(([name, description]) => ({ in: 'header', name, description, schema: text })),
    ],
    requestBody: body && {
      required: true,
      content: typeof body === 'number' ? { 'application/octet-stream': {} } : jsonContent(body),
    },
    responses: { [status]: { description: summary, content }, default: { $ref: '#/components/responses/problem' } },
  };
}

function jsonContent(schema: z.ZodType): object {
  return { 'application/json': { schema: jsonSchemaOf(schema) } };
}

function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described;
}

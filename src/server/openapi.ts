import { readFileSync } from 'node:fs';
import swagger from '@fastify/swagger';
import type { FastifySchema } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { typeOf } from '../commands/rulebook.js';
import type { Game } from '../games/game.js';
import { builtIn } from '../games/stream-types.js';
import { anyone } from '../operations/access/rules.js';
import { fileTypes } from '../services/files/exports.js';
import { described, gives, givesMedia, noQuery, type Api, type DeclaredRoute } from './api.js';
import { eventStream } from './event-streams.js';
import { problemSchema } from './problems.js';
import { layoutOf } from './requests.js';

/** What the build has read from the declarations' comments and types. */
interface Built {
  readonly operations: Record<string, { readonly summary: string; readonly schema: object } | undefined>;
  readonly schemas: { readonly View: { readonly anyOf: object[] } };
}

const builtAnswers = new URL('../../dist/server/answers.json', import.meta.url);
const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });

/** Serves the description of the routes that are added after it. */
export async function describeRoutes(api: Api, games: readonly Game[]): Promise<void> {
  let built: Built | undefined;
  const read = (): Built => (built ??= JSON.parse(readFileSync(builtAnswers, 'utf8')) as Built);
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Scorebook', version: '1' },
      ...(api.basePath && { servers: [{ url: api.basePath }] }),
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    convertConstToEnum: false,
    transform(document) {
      const declared = document.route.config?.declared;
      const schema = { ...(declared && describe(declared, read())), ...document.schema };
      return jsonSchemaTransform({ ...document, schema });
    },
    transformObject(document) {
      const whole = 'openapiObject' in document ? document.openapiObject : {};
      Object.assign(whole.components?.schemas ?? {}, answersOf(read(), games), commandsOf(games), {
        Problem: { ...z.toJSONSchema(problemSchema, { io: 'input' }), $schema: undefined },
      });
      return whole;
    },
  });
  const schema = {
    operationId: 'getDescription',
    summary: 'This description.',
    querystring: noQuery,
    response: gives(z.looseObject({})),
  };
  api.get('/api/openapi.json', { schema }, () => api.swagger());
}

function describe({ name, operation, route }: DeclaredRoute, { operations }: Built): FastifySchema {
  const { kind, access, http } = operation;
  const { params, headers, body } = layoutOf(operation, route);
  const { summary = '', schema = {} } = operations[name] ?? {};
  const operationId = route.id ?? name.replace(/\.(.)/g, (_, letter: string) => letter.toUpperCase());
  const security: FastifySchema['security'] = access === anyone ? undefined : [{ token: [] }, {}];
  const common = { operationId, summary, description: `Who may call it: ${access.who}.`, params, headers, security };
  if (route === http?.live) {
    return {
      ...common,
      summary: `Server-sent, now and after each change: ${summary}`,
      response: givesMedia([eventStream]),
    };
  }
  const answer = http?.wrap ? { type: 'object', properties: { [http.wrap]: schema }, required: [http.wrap] } : schema;
  return {
    ...common,
    ...(route.body === 'file' ? { consumes: ['application/octet-stream'], body: z.file() } : body && { body }),
    response:
      kind === 'download'
        ? givesMedia(Object.values(fileTypes).map(({ type }) => type))
        : gives(described(answer), http?.location ? 201 : 200),
  };
}

function answersOf({ schemas: answers }: Built, games: readonly Game[]): object {
  const kinds = [...new Set(games.filter(game => !builtIn.includes(game)).map(({ kind }) => kind))];
  // Naming the kinds lets a generated client tell a user's game from Scorebook's own.
  const ofKinds = { type: 'object', properties: { kind: { type: 'string', enum: kinds } }, required: ['kind'] };
  if (kinds.length > 0) answers.View.anyOf.push({ allOf: [ref('PlainView'), ofKinds] });
  return answers;
}

/** Each is named like `bowling.RollBall`, and is as the newest version of the rules that has it takes it. */
function commandsOf(games: readonly Game[]): object {
  const [openers, others] = [new Map<string, object>(), new Map<string, object>()];
  for (const { kind, schemas, roles, opener } of games) {
    for (const schema of schemas) {
      const type = typeOf(schema);
      const [name, group] = [`${kind}.${type}`, type === opener ? openers : others];
      if (group.has(name) || roles[type]?.includes('clock')) continue;
      group.set(name, { ...z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), $schema: undefined });
    }
  }
  const anyOf = (group: Map<string, object>): object => ({ anyOf: [...group.keys()].map(ref) });
  return { ...Object.fromEntries([...openers, ...others]), Opener: anyOf(openers), AnyCommand: anyOf(others) };
}

import { readFileSync } from 'node:fs';
import swagger from '@fastify/swagger';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { typeOf } from '../commands/rulebook.js';
import type { Game } from '../games/game.js';
import { builtIn } from '../games/stream-types.js';
import { gives, type Api } from './api.js';

const builtAnswers = new URL('../../dist/server/answers.json', import.meta.url);
const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });

/** Serves the description of the routes that are added after it. */
export async function describeRoutes(api: Api, games: readonly Game[]): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Scorebook', version: '1' },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    convertConstToEnum: false,
    transform: jsonSchemaTransform,
    transformObject(document) {
      const described = 'openapiObject' in document ? document.openapiObject : {};
      Object.assign(described.components?.schemas ?? {}, answersOf(games), commandsOf(games));
      return described;
    },
  });
  const schema = { operationId: 'getDescription', summary: 'This description.', response: gives('Description') };
  api.get('/api/openapi.json', { schema }, () => api.swagger());
}

function answersOf(games: readonly Game[]): object {
  const answers = JSON.parse(readFileSync(builtAnswers, 'utf8')) as { View: { anyOf: object[] } };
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

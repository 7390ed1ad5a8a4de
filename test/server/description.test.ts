import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { candlepin } from '../../examples/candlepin/candlepin.js';
import { ask, bowling, hostMatch, roll, serveInProcess } from './serving.js';

const opener = { type: 'StartCandlepin', bowlers: ['A'] };

async function described() {
  const served = await serveInProcess({}, { games: [candlepin] });
  const { json, body } = await ask(`${served.url}/api/openapi.json`);
  const $defs = JSON.parse(body.replaceAll('#/components/schemas/', '#/$defs/')).components.schemas;
  const schemaOf = schema =>
    z.fromJSONSchema({ ...JSON.parse(JSON.stringify(schema).replaceAll('components/schemas', '$defs')), $defs });
  const operations = Object.values<object>(json.paths).flatMap(Object.values);
  return { ...served, body, schemas: json.components.schemas, operations, schemaOf };
}

test('every operation has an id of its own and a problem, and every reference leads somewhere', async () => {
  const { operations, body, schemas } = await described();
  expect(new Set(operations.map(each => each.operationId).filter(Boolean)).size).toBe(operations.length);
  expect(operations.filter(each => !each.responses.default.content['application/problem+json'])).toEqual([]);
  const references = [...body.matchAll(/"\$ref":"(.*?)"/g)].map(([, to]) => to!.replace('#/components/schemas/', ''));
  expect(references.filter(name => !schemas[name])).toEqual([]);
  expect(schemas.BowlingView.required).toContain('bowlers');
  expect(schemas.TetrisView.required).toContain('players');
});

test("two games' commands of one name are described apart", async () => {
  const { schemas, schemaOf } = await described();
  expect(Object.keys(schemas['candlepin.RollBall'].properties)).toEqual(['type', 'pins']);
  expect(Object.keys(schemas['bowling.RollBall'].properties)).toContain('standing');
  const opens = schemaOf({ $ref: '#/components/schemas/Opener' });
  expect([opener, bowling, roll(3)].map(command => opens.safeParse(command).success)).toEqual([true, true, false]);
});

test('real answers fit the schemas that describe them', async () => {
  const { url, client, operations, schemaOf } = await described();
  async function expectFit(id: string, path: string, body?: unknown) {
    const { status, json } = await ask(url + path, { body });
    const { responses } = operations.find(each => each.operationId === id);
    const { schema } = responses[status!].content['application/json'];
    expect(schemaOf(schema).safeParse(json).error, `${id} ${path}`).toBeUndefined();
    expect(schemaOf(schema).safeParse({}).success).toBe(false);
    return json;
  }
  await expectFit('importExamples', '/api/examples', '');
  await expectFit('createGame', '/api/games', opener);
  await hostMatch(client, ['A']);
  await expectFit('getStandings', '/api/standings');
  await expectFit('auditFile', '/api/audit', readFileSync('examples/league-night.csv'));
  const { games } = await expectFit('listGames', '/api/games');
  for (const game of new Map(games.map(each => [each.kind + each.status, each.game])).values()) {
    const routes = { getView: '', getLog: '/log', getAudit: '/audit', getReceipt: '/receipt' };
    for (const [id, rest] of Object.entries(routes)) await expectFit(id, `/api/games/${String(game)}${rest}`);
  }
});

test("the fields that a user's game adds to its view are all sent", async () => {
  const { url } = await described();
  const { game } = (await ask(`${url}/api/games`, { body: opener })).json;
  expect((await ask(`${url}/api/games/${game}`)).json.up).toEqual({ bowler: 'A', frame: 1, standing: 10 });
});

test('the log gives the sentences after a revision, and none at the end', async () => {
  const { url } = await described();
  const { game, token } = (await ask(`${url}/api/games`, { body: opener })).json;
  await ask(`${url}/api/games/${game}/commands`, { body: roll(7), token });
  const log = async (query: string) => (await ask(`${url}/api/games/${game}/log${query}`)).json;
  expect((await log('')).events.map(event => event.revision)).toEqual([0, 1]);
  expect((await log('?after=0')).events).toMatchObject([{ sentence: 'Ball rolled: bowler A, frame 1, pins 7.' }]);
  expect(await log('?after=1')).toEqual({ events: [] });
  expect((await log('?after=2')).code).toBe('game.unknown-revision');
});

import { describe, expect, test } from 'vitest';
import { methods } from '../../src/client/routes.js';
import { furnished, methodOf, outcomeOf } from './samples.js';

const officials = ['secretary', 'operator'];

/** Who may call what. Anyone may call the rest, which must then store nothing. */
const allowed = {
  access: ['operator'],
  import: ['operator'],
  importExamples: ['operator'],
  invitations: ['matchHost', 'operator'],
  next: ['player', 'matchHost', 'operator'],
  send: ['laneHost', 'operator'],
  'leagues.correct': ['laneHost', ...officials],
  'leagues.import': officials,
  'leagues.openLanes': ['lane', ...officials],
  'leagues.recap': officials,
  'leagues.send': officials,
  'leagues.start': ['operator'],
  'leagues.take': officials,
  'leagues.token': officials,
};

describe.each(['client', 'book'] as const)('through the %s', way => {
  test('every role is tried on every operation, and a refused call stores nothing', async () => {
    const world = await furnished();
    const { store, tokens, calls } = world;
    // Without a token the library is the store's owner, and no guest.
    const roles = Object.keys(tokens).filter(role => way === 'client' || role !== 'guest');
    const admitted = {};
    const strayWrites: string[] = [];
    for (const name of Object.keys(methods)) {
      admitted[name] = [];
      for (const role of roles) {
        const end = await store.endCursor();
        const { code } = await outcomeOf(methodOf(world[way], name)(...calls[name], { token: tokens[role] }));
        const isRefused = code?.startsWith('access.');
        if (!isRefused) admitted[name].push(role);
        const mayWrite = !isRefused && (name in allowed || name === 'create');
        if (!mayWrite && end !== (await store.endCursor())) strayWrites.push(`${role}: ${name}`);
      }
    }
    expect(admitted).toEqual(Object.fromEntries(Object.keys(methods).map(name => [name, allowed[name] ?? roles])));
    expect(strayWrites).toEqual([]);
  });
});

test('a query that is watched has the same rule as one that is asked', async () => {
  const { client, tokens, calls } = await furnished();
  const watched = token =>
    outcomeOf(
      new Promise((next, error) => client.live.invitations(calls.invitations[0], { token }).subscribe({ next, error })),
    );
  expect((await watched(tokens.matchHost)).result).toHaveLength(2);
  expect((await watched(tokens.player)).code).toBe('access.forbidden');
  expect((await watched(undefined)).code).toBe('access.token-needed');
});

test('no token opens what needs the store', async () => {
  const { book, tokens } = await furnished();
  await expect(book.rebuild({ token: tokens.operator })).rejects.toMatchObject({ code: 'access.forbidden' });
});

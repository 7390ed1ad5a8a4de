import { expect, test } from 'vitest';
import { methods } from '../../src/client/routes.js';
import { furnished, methodOf, outcomeOf } from './samples.js';

const secretaries = ['secretary', 'grantedSecretary'];
const officials = [...secretaries, 'operator'];
const insiders = ['member', 'otherSecretary', ...officials];

/** Who may call what, in every mode. */
const allowed = {
  access: ['lane', 'otherLane', ...insiders],
  hide: ['operator'],
  import: ['operator'],
  importExamples: ['operator'],
  invitations: ['matchHost', 'operator'],
  next: ['player', 'matchHost', 'operator'],
  send: ['laneHost', 'operator'],
  unhide: ['operator'],
  'grants.create': officials,
  'grants.list': officials,
  'grants.replace': ['stranger', 'operator'],
  'grants.revoke': officials,
  'grants.revokeAll': ['operator'],
  'leagues.closeWeek': officials,
  'leagues.correct': ['laneHost', ...officials],
  'leagues.import': officials,
  'leagues.openLanes': ['lane', ...officials],
  'leagues.recap': officials,
  'leagues.send': officials,
  'leagues.start': ['operator'],
  'leagues.take': officials,
  'leagues.token': officials,
};

/** The rest only read, and must store nothing. Their samples are about the lane's game, its league, or all. */
function readersOf(name: string) {
  const [first] = methods[name].args;
  if (first === 'game') return ['laneHost', 'lane', 'otherLane', ...insiders];
  return first === 'name' && name !== 'projection' ? ['lane', 'otherLane', ...insiders] : insiders;
}

// The last ends every token.
const names = Object.keys(methods).sort((a, b) => Number(a === 'grants.revokeAll') - Number(b === 'grants.revokeAll'));

test.each([
  ['book', 'open'],
  ['client', 'open'],
  ['client', 'members'],
  ['client', 'private'],
] as const)('through the %s, %s, every role is tried on every operation', async (way, mode) => {
  const world = await furnished(mode);
  const { store, tokens, calls } = world;
  // Without a token the library is the store's owner, and no guest.
  const roles = Object.keys(tokens).filter(role => way === 'client' || role !== 'guest');
  const expectedOf = (name: string) => {
    if (name === 'create') return mode === 'open' ? roles : insiders;
    return allowed[name] ?? (mode === 'private' && name !== 'publicKey' ? readersOf(name) : roles);
  };
  const stored = async () => [await store.endCursor(), await store.getMetadata('access')].join();
  const admitted = {};
  const strayWrites: string[] = [];
  for (const name of names) {
    admitted[name] = [];
    for (const role of roles) {
      const before = await stored();
      const { code } = await outcomeOf(methodOf(world[way], name)(...calls[name], { token: tokens[role] }));
      const isRefused = code?.startsWith('access.');
      if (!isRefused) admitted[name].push(role);
      const mayWrite = !isRefused && (name in allowed || name === 'create');
      if (!mayWrite && before !== (await stored())) strayWrites.push(`${role}: ${name}`);
    }
    admitted[name].sort();
  }
  expect(admitted).toEqual(Object.fromEntries(names.map(name => [name, expectedOf(name).toSorted()])));
  expect(strayWrites).toEqual([]);
});

test('a query that is watched has the same rule as one that is asked', async () => {
  const { client, tokens } = await furnished();
  const watched = token =>
    outcomeOf(new Promise((next, error) => client.live.list({ hidden: true, token }).subscribe({ next, error })));
  expect((await watched(tokens.operator)).result).toEqual([]);
  expect((await watched(tokens.player)).code).toBe('access.forbidden');
  expect((await watched(undefined)).code).toBe('access.token-needed');
});

test('no token opens what needs the store', async () => {
  const { book, tokens } = await furnished();
  await expect(book.rebuild({ token: tokens.operator })).rejects.toMatchObject({ code: 'access.forbidden' });
});

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditFile, type Scorebook } from '../../src/index.js';
import { openBook } from '../books.js';
import { forge, parseHistory } from '../forge.js';
import { firstNight, signed, startDuos } from '../server/duos.js';
import { ask, bowling, roll, serveInProcess } from '../server/serving.js';

const [ann, ben] = [{ actor: 'user-17' }, { actor: 'user-18' }];
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const actorsIn = (events: ReturnType<typeof parseHistory>) =>
  events.filter(({ command }) => command).map(({ command }) => command.actor);
const lanes = {
  week: 2,
  team: 'Pin Pals',
  number: 1,
  lines: [
    { bowler: 'Ann', team: 'Pin Pals' },
    { bowler: 'Cy', team: 'Gutter Kings' },
  ],
};

test('a command id belongs to its sender and actor, and is unchanged without an actor', async () => {
  const book = await openBook();
  const create = async (options = {}) => (await book.create(bowling, { commandId: 'one', ...options })).game;
  const game = await create();
  expect(game).toBe(sha256('local\none').slice(0, 16));
  expect(await create(ann)).toBe(sha256('local user-17\none').slice(0, 16));

  for (const who of [ann, ben, ann, {}, { actor: ' user-18 ' }])
    await book.send(game, roll(1), { commandId: 'ball', ...who });
  expect(actorsIn(await book.history(game))).toEqual([undefined, 'user-17', 'user-18', undefined]);
});

test("two grants behind one sender share neither keys nor a socket's numbers, and are recorded by label", async () => {
  const { book, client } = await serveInProcess();
  const { game } = await book.create(bowling);
  const grants = await Promise.all(['Kim', 'Lee'].map(label => book.grants.create({ role: 'operator', label })));
  const seats = await Promise.all(grants.map(({ token }) => client.play(game, token)));
  for (const seat of seats) await seat.send(roll(1));
  for (const { token } of [...grants, ...grants]) await client.send(game, roll(2), { token, commandId: 'ball' });
  expect(actorsIn(await book.history(game))).toEqual([undefined, 'Kim', 'Lee', 'Kim', 'Lee']);
});

test.each([
  ['', 'must not be empty'],
  ['two\nlines', 'must not hold control characters'],
  ['x'.repeat(121), '120'],
  [17, 'text'],
])('the actor %j is refused', async (actor, why) => {
  const book = await openBook();
  const refusal = await book.create(bowling, { actor: actor as string }).catch(error => error);
  expect([refusal.code, refusal.message]).toEqual(['command.invalid', expect.stringMatching(`^"actor" .*${why}`)]);
  expect(await book.list()).toEqual([]);
});

test("only the store's own program names an actor, with a token or without", async () => {
  const { book, client, url } = await serveInProcess();
  const { game, token } = await client.create(bowling);
  const refusal = { code: 'access.forbidden', message: expect.stringContaining('may name an actor') };
  await expect(client.send(game, roll(1), { token, ...ann })).rejects.toMatchObject(refusal);
  const answer = await fetch(`${url}/api/games/${game}/commands?actor=user-17`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(roll(1)),
  });
  expect(await answer.json()).toMatchObject({ status: 403, code: refusal.code, detail: refusal.message });

  await book.send(game, roll(2), { token, ...ann });
  const { events } = (await ask(`${url}/api/games/${game}/log`)).json;
  expect(events.map(({ sentence }) => sentence).slice(1)).toEqual([
    expect.stringMatching(/\. \[sent by "user-17" as the host]$/),
  ]);
});

test("the next round and its joins have the actor, and the rules' deals have none", async () => {
  const book = await openBook({ store: ':memory:', clock: false });
  const { game } = await book.create({ type: 'HostMatch', players: 2 });
  for (const player of ['A', 'B']) await book.join(game, player);
  await book.send(game, { type: 'AbandonGame', reason: 'Again' });
  const commands = (await book.history((await book.next(game, ann)).game)).flatMap(({ command }) => command ?? []);
  const own = commands.filter(({ sender }) => sender === 'local').map(({ body, actor }) => [body.type, actor]);
  expect(own).toEqual(['HostMatch', 'JoinMatch', 'JoinMatch'].map(type => [type, 'user-17']));
  expect(commands.filter(({ sender, actor }) => sender !== 'local' && actor)).toEqual([]);
});

async function storedIn(book: Scorebook) {
  return parseHistory(await book.leagues.export('Duos'));
}

test("every league act records its actor in each stream, and derived games are everyone's", async () => {
  const sheet = Buffer.from('name,team,week,game,total\nAnn,Pin Pals,3,1,100\n');
  const mended = Buffer.from('name,team,week,game,total\nAnn,Pin Pals,3,1,101\n');
  async function season(who: { actor?: string }) {
    const served = await serveInProcess({}, { clock: false });
    const { book } = served;
    await startDuos(served);
    const before = (await storedIn(book)).map(({ hash }) => hash);
    await book.leagues.recap('Duos', firstNight, who);
    const { game } = await book.leagues.openLanes('Duos', lanes, who);
    await book.leagues.import('Duos', sheet, who);
    await book.import(mended, { league: 'Duos', update: true, ...who });
    await book.leagues.send('Duos', { type: 'AdjustPoints', team: 'Pin Pals', week: 1, points: 1, ...signed }, who);
    await book.leagues.correct('Duos', game, { type: 'AmendGame', title: 'Lanes 1 and 2', ...signed }, who);
    await book.leagues.correct('Duos', game, { type: 'OpenDispute', against: 'Ann', ...signed }, who);
    const events = (await storedIn(book)).filter(({ hash }) => !before.includes(hash));
    return { book, events, games: new Set(events.map(event => event.game)) };
  }

  const [named, unnamed] = [await season(ann), await season({})];
  expect(new Set(actorsIn(named.events))).toEqual(new Set(['user-17']));
  expect(named.games).toEqual(unnamed.games);
  const { amendments, protests } = await named.book.leagues.record('Duos');
  const author = { sender: 'local', actor: 'user-17' };
  expect(amendments).toMatchObject([author, author, author]);
  expect(protests).toMatchObject([{ by: signed.by, ...author }]);
  expect((await named.book.leagues.audit('Duos')).ok).toBe(true);
});

const match = readFileSync('test/golden/tetris-2/battle.jsonl', 'utf8');

test("an imported history keeps its own actors, and does not get the importer's", async () => {
  const book = await openBook({ store: ':memory:', clock: false });
  await book.import(Buffer.from(match), ann);
  expect(await book.export(parseHistory(match)[0].game)).toBe(match);
});

test.each([
  ['an actor that is no text', () => true, 17, 'actor'],
  ['an actor with an escape', () => true, 'a\u001b[2J', 'actor must be one trimmed line'],
  ['an actor on a deal', ({ sender }) => sender === 'rules', 'Kim', 'nobody acts for the rules'],
])('%s fails the audit, and is not imported', async (_, where, actor, message) => {
  const file = forge(match, events => {
    events.find(({ command }) => command && where(command)).command.actor = actor;
  });
  expect((await auditFile(file)).games[0].findings[0].detail).toContain(message);
  await expect((await openBook()).import(file)).rejects.toMatchObject({ code: 'import.unsound' });
});

test('a match whose every input has an actor packs nearly as small, and unpacks to the same bytes', async () => {
  const withActors = forge(match, events => {
    for (const { command } of events)
      if (command && !['clock', 'rules'].includes(command.sender)) command.actor = `The link of ${command.sender}`;
  });
  const { game } = parseHistory(match)[0];
  const sizes: number[] = [];
  for (const file of [Buffer.from(match), withActors]) {
    const [book, other] = [await openBook({ store: ':memory:', clock: false }), await openBook()];
    await book.import(file);
    const packed = await book.export(game, { format: 'packed' });
    await other.import(packed);
    expect(await other.export(game)).toBe(await book.export(game));
    sizes.push(packed.length);
  }
  expect(sizes[1] - sizes[0]).toBeGreaterThan(0);
  expect(sizes[1] - sizes[0]).toBeLessThan(60);
});

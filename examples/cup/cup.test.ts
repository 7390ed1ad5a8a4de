import { firstValueFrom } from 'rxjs';
import { auditFile, openScorebook } from 'scorebook';
import { expect, onTestFinished, test, vi } from 'vitest';
import { asHtml, asText } from './bracket.js';
import { cup } from './cup.js';
import { advance, giveWalkover, read, run, setOf, watch } from './host.js';
import { falseResults } from './workflow.js';

const ruling = { by: 'Host', reason: 'Seen' };

/** A cup of these players, strongest first, whose first sets are open. */
async function given(players: string[], firstTo = 2) {
  const book = await openScorebook({ store: ':memory:', games: [cup], clock: false });
  onTestFinished(() => book.close());
  const { game: id } = await book.create({ type: 'DrawCup', title: 'The Cup', players, firstTo });
  await advance(book, id);

  /** Plays a set round by round, each of which its loser leaves. */
  async function play(...losers: string[]) {
    const games = [setOf(await book.view(id), losers[0])!];
    for (const { player, token } of await book.invitations(games[0])) await book.join(games[0], player, { token });
    for (const [round, player] of losers.entries()) {
      if (round > 0) games.push((await book.next(games[round - 1])).game);
      await book.send(games[round], { type: 'LeaveMatch', player });
    }
    return games;
  }
  async function bracket() {
    await advance(book, id);
    return asText(await read(book, id))
      .replaceAll(/, game \w+/g, '')
      .split('\n');
  }
  return { book, id, play, bracket };
}

test('the strongest seeds get the byes, and can meet only late', async () => {
  const { bracket } = await given(['Ann', 'Ben', 'Cy', 'Di', 'Ed']);
  expect(await bracket()).toEqual([
    'The Cup',
    'Quarter-final',
    '  Ann v (bye)',
    '  Di 0 v Ed 0 (set 1)',
    '  Ben v (bye)',
    '  Cy v (bye)',
    'Semi-final',
    '  Ann v ?',
    '  Ben 0 v Cy 0 (set 2)',
    'Final',
    '  ? v ?',
  ]);
});

test.each([2, 3, 6, 9])('a cup of %i has one set fewer than players, and the first seed can win it', async size => {
  const players = Array.from({ length: size }, (_, seed) => `Seed ${seed + 1}`);
  const { book, id } = await given(players);
  for (let sets = 0; sets < size - 1; sets++) {
    const open = (await book.view(id)).sets.find(({ winner }) => !winner)!;
    await giveWalkover(
      book,
      id,
      players.find(player => open.players.includes(player))!,
      'Stronger',
    );
    await advance(book, id);
  }
  expect(await book.view(id)).toMatchObject({ status: 'over', champion: 'Seed 1', sets: { length: size - 1 } });
});

test('a void set is abandoned and played again, and one receipt covers every round of every set', async () => {
  const { book, id, play, bracket } = await given(['Ann', 'Ben', 'Cy']);
  const voided = await play('Ben');
  await book.send(id, { type: 'VoidSet', set: 1, reason: 'A power cut' });
  await advance(book, id);
  expect((await book.view(voided[0])).status).toBe('abandoned');
  const replayed = await play('Cy', 'Ben', 'Cy');
  await advance(book, id);
  await giveWalkover(book, id, 'Ben', 'Ann went home');
  expect(await bracket()).toEqual([
    'Ben has won The Cup',
    'Semi-final',
    '  Ann v (bye)',
    '  Ben 2 v Cy 1 (set 2)',
    'Final',
    '  Ann v Ben walkover (set 3)',
  ]);

  const [evidence, key] = [await book.evidence(id), await book.publicKey()];
  const verdictOf = async (text: string) => (await auditFile(Buffer.from(text), { games: [cup], key })).verdict;
  expect(await verdictOf(evidence)).toBe('passed');
  for (const game of [...voided, ...replayed, (await book.view(id)).sets[2].game]) {
    const lines = evidence
      .split('\n')
      .filter(line => !line.includes(`"game":"${game}","hash"`) || line.includes('"signature"'));
    expect(await verdictOf(lines.join('\n'))).toBe('failed');
  }
});

test('a reopened set leaves the next one standing, until a ruling gives it another winner', async () => {
  const { book, id, play, bracket } = await given(['Ann', 'Ben', 'Cy']);
  const [first, second] = await play('Cy', 'Cy');
  await advance(book, id);
  const [final] = await play('Ann', 'Ann');
  expect(await bracket()).toContain('Ben has won The Cup');

  await book.send(second, { type: 'AbandonGame', reason: 'A stuck key' });
  expect(await bracket()).toEqual(expect.arrayContaining(['The Cup', '  Ann 0 v Ben 2 (set 2)']));
  await book.send(first, { type: 'AwardMatch', player: 'Cy', set: true, ...ruling });
  expect(await bracket()).toEqual(expect.arrayContaining(['The Cup', '  Ann 0 v Cy 0 (set 3)']));
  expect((await book.view(final)).status).toBe('abandoned');
});

test('by itself it opens the final, replays a set whose rounds were all abandoned, and keeps the bracket live', async () => {
  const { book, id, play } = await given(['Ann', 'Ben', '<Cy>'], 1);
  run(book, 'test');
  let shown = '';
  watch(book, id).subscribe(standing => (shown = asHtml(standing)));
  const shows = (text: string) => vi.waitFor(() => expect(shown).toContain(text), { timeout: 30_000 });
  await book.send(setOf(await book.view(id), 'Ben')!, { type: 'AbandonGame', reason: 'A fire alarm' });
  await shows('Watch set 2');
  await play('Ben');
  await shows('Watch set 3');
  await play('Ann');
  await shows('<h1>&#60;Cy&#62; has won The Cup</h1>');
  expect((await firstValueFrom(watch(book, id))).series.size).toBe(3);
});

test('a set that is voided after the next has begun is played first', async () => {
  const { book, id, play, bracket } = await given(['Ann', 'Ben', 'Cy'], 1);
  await play('Cy');
  await advance(book, id);
  await book.send(id, { type: 'VoidSet', set: 1, reason: 'A stuck key' });
  await advance(book, id);
  await giveWalkover(book, id, 'Ben', 'Cy went home');
  expect((await bracket()).slice(3)).toEqual(['  Ben walkover v Cy (set 3)', 'Final', '  Ann 0 v Ben 0 (set 2)']);
});

test('a false result is found, even in a cup that was then abandoned', async () => {
  const { book, id, play } = await given(['Ann', 'Ben', 'Cy'], 1);
  const faults = async () => falseResults(await read(book, id));
  await play('Cy');
  await advance(book, id);
  expect(await faults()).toEqual([]);
  await book.send(id, { type: 'RecordWinner', set: 1, winner: 'Ben', isWalkover: true });
  expect(await faults()).toEqual(['Set 1 was not a walkover.']);
  await book.send(id, { type: 'RecordWinner', set: 1, winner: 'Cy', isWalkover: false });
  await book.send(id, { type: 'RecordGame', set: 3, game: (await book.view(id)).sets[0].game! });
  await book.send(id, { type: 'RecordWinner', set: 3, winner: 'Cy', isWalkover: false });
  await book.send(id, { type: 'AbandonGame', reason: 'Nothing to see' });
  expect(await faults()).toEqual([
    'The cup gives set 1 to Cy, but its history gives it to Ben.',
    'Set 3 is Ann v Cy, but names a match of other players.',
  ]);
});

test("a cup that names someone else's match cannot void it, and holds up no other cup", async () => {
  const { book, id } = await given(['Ann', 'Ben']);
  const match = setOf(await book.view(id), 'Ann')!;
  const { game: rogue } = await book.create({ type: 'DrawCup', title: 'The Cup', players: ['Ann', 'Ben'], firstTo: 2 });
  await book.send(rogue, { type: 'RecordGame', set: 1, game: match });
  await book.send(rogue, { type: 'VoidSet', set: 1, reason: 'Spite' });
  await expect(advance(book, rogue)).rejects.toMatchObject({ code: 'cup.opened' });
  expect((await book.view(match)).status).not.toBe('abandoned');

  vi.spyOn(console, 'error').mockReturnValue();
  run(book, 'test');
  await giveWalkover(book, id, 'Ann', 'Ben is late');
  await vi.waitFor(async () => expect((await book.view(id)).champion).toBe('Ann'), { timeout: 30_000 });
});

test('a cup that was moved to another store can still void its sets', async () => {
  const [{ book, id }, { book: other }] = [await given(['Ann', 'Ben']), await given(['Cy', 'Di'])];
  await other.import(Buffer.from(await book.evidence(id)));
  await other.send(id, { type: 'VoidSet', set: 1, reason: 'Moved' });
  await advance(other, id);
  expect((await other.view(setOf(await book.view(id), 'Ann')!)).status).toBe('abandoned');
});

test("a member's own cup opens no sets", async () => {
  const { book } = await given(['Ann', 'Ben']);
  const { token } = await book.grants.create({ role: 'member', label: 'Desk' });
  const { game } = await book.create({ type: 'DrawCup', title: 'Mine', players: ['Cy', 'Di'], firstTo: 1 }, { token });
  await advance(book, game);
  expect((await book.view(game)).sets).toMatchObject([{ game: null }]);
});

test.each([
  [{ type: 'VoidSet', set: 9, reason: 'No' }, 'cup.unknown-set'],
  [{ type: 'RecordGame', set: 1, game: 'another' }, 'cup.opened'],
  [{ type: 'RecordWinner', set: 1, winner: 'Ann', isWalkover: false }, 'cup.not-in-set'],
] as const)('%j is refused', async (command, code) => {
  const { book, id } = await given(['Ann', 'Ben', 'Cy']);
  await expect(book.send(id, command)).rejects.toMatchObject({ code });
});

test.each([[['Ann']], [['Ann', 'ann']], [['Ann', 'Аnn']], [['Ann', 'B\nen']]])(
  'there is no cup of %j',
  async players => {
    await expect(given(players)).rejects.toMatchObject({ code: 'command.invalid' });
  },
);

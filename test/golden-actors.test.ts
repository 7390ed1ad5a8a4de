import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openBook } from './books.js';
import { openTerminal } from './cli/terminal.js';

const [plain, packed] = ['test/golden/actors-1/league.jsonl', 'test/golden/actors-1/league.sbk'];
const game = 'f388682572f8a1c9';
const [lane, desk] = ['Lane link, week 5, Owls', 'Zoë <b>"desk"</b>'];

test.each([plain, packed])('%s opens whole, and says who did what', async file => {
  const book = await openBook();
  await book.import(file);
  expect(await book.leagues.export('Thursday')).toBe(readFileSync(plain, 'utf8'));
  expect((await book.leagues.audit('Thursday')).ok).toBe(true);

  expect((await book.audit(game)).games[0].corrections).toMatchObject([{ by: 'Kim', sender: 'local', actor: lane }]);
  expect((await book.view(game)).disputes).toMatchObject([{ by: 'Ann', actor: 'user-17', resolvedActor: desk }]);
  const { amendments, protests } = await book.leagues.record('Thursday');
  expect(amendments.map(({ reason, by, actor }) => [reason, by, actor])).toEqual([
    ['Late', 'Kim', desk],
    ['Miscounted', 'Kim', lane],
  ]);
  expect(protests).toMatchObject([{ by: 'Ann', sender: 'local', actor: 'user-17' }]);
});

test("a stored command id is still its actor's", async () => {
  const book = await openBook();
  await book.import(plain);
  const retry = (actor: string) =>
    book.send(game, { type: 'RecordFrame', balls: [3, 5] }, { commandId: 'frame 1', actor });
  expect((await retry(lane)).events[0].command).toMatchObject({ actor: lane, body: { balls: [3, 5] } });
  await expect(retry(desk)).rejects.toMatchObject({ code: expect.stringMatching(/^bowling\./) });
});

test('the terminal shows each actor beside the typed name', async () => {
  const { scorebook } = openTerminal();
  await scorebook('import', plain);
  const printed = async (...args: string[]) => (await scorebook(...args)).out.replaceAll(/\s+/g, ' ');
  const sentBy = (actor: string) => `[sent by ${JSON.stringify(actor)} as the store's owner`;

  expect(await printed('log', game)).toContain(
    `Kim corrects frame 2 of Ann from 34 to 3/: Miscounted ${sentBy(lane)}, `,
  );
  expect(await printed('audit', game)).toContain(`"Miscounted" ${sentBy(lane)}]`);
  const shown = await printed('replay', game);
  expect(shown).toContain(`"It was a spare" ${sentBy('user-17')}, `);
  expect(shown).toContain(`Ruling by Kim: "Both teams agree" ${sentBy(desk)}, `);
  const changes = await printed('league', 'changes', 'Thursday');
  expect(changes).toContain(`Kim takes 1 point from Cats in week 5: Late ${sentBy(desk)}]`);
  expect(changes).toContain(`Miscounted ${sentBy(lane)}]`);
});

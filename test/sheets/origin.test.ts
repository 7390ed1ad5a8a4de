import { expect, test } from 'vitest';
import { auditFile, type Scorebook } from '../../src/index.js';
import { openBook } from '../books.js';
import { forge, parseHistory } from '../forge.js';
import { ask, serveInProcess } from '../server/serving.js';
import { file, marks } from './reading/samples.js';

const header = 'bowler,date,game,handicap,marks,total';
const first = file(header, `Ann,2026-01-14,1,20,${marks},167`);
const mended = file(header, `Ann,2026-01-14,1,25,${marks.replace('9-', '8-')},165`);
const everyChange =
  'For Ann, frame 3 was 8- and is now 9-; the total was 165 and is now 167; the handicap is now 20, and was 25.';

async function mendedGame(book: Scorebook) {
  await book.import(first);
  return (await book.import(mended, { update: true })).games[0].game!;
}

/** What the first sheet would change now. It takes back what an import corrected, and nothing that an official did. */
async function goingBack(book: Scorebook) {
  return (await book.import(first, { update: true, dryRun: true })).games[0];
}

test("each of an import's corrections records its origin, also in a packed history", async () => {
  const book = await openBook();
  const game = await mendedGame(book);
  const history = await book.export(game);
  const marked = parseHistory(history).filter(({ command }) => command?.via === 'import');
  expect(marked.map(({ type }) => type)).toEqual(['GameAmended', 'FrameCorrected', 'TotalRecorded']);
  expect((await book.audit(game)).ok).toBe(true);

  const other = await openBook();
  await other.import(await book.export(game, { format: 'packed' }));
  expect(await other.export(game)).toBe(history);
});

test("a league's import records it too", async () => {
  const book = await openBook();
  await book.leagues.start({ name: 'Trios' });
  const week = (total: number) => file('week,bowler,game,total', `1,Ann,1,${total}`);
  await book.import(week(150), { league: 'Trios' });
  const { games } = await book.import(week(160), { league: 'Trios', update: true });
  expect(parseHistory(await book.export(games[0].game!)).at(-1).command.via).toBe('import');
});

async function reworded(change: (event) => void) {
  const book = await openBook();
  const history = await book.export(await mendedGame(book));
  return forge(history, events => events.filter(({ command }) => command?.via).forEach(change));
}

function reword({ command, data }, reason: string) {
  command.body.reason = data.reason = reason;
}

test('the origin counts, whatever the reason says', async () => {
  const book = await openBook();
  await book.import(await reworded(event => reword(event, 'Der Spielbericht wurde berichtigt.')));
  expect(await goingBack(book)).toMatchObject({ outcome: 'updated', message: everyChange });
});

test('a history from before origins were recorded is known by its reason, with or without a name', async () => {
  const book = await openBook();
  const history = await reworded(event => {
    reword(event, 'The score sheet was mended.');
    delete event.command.via;
    if (event.type !== 'TotalRecorded') return;
    delete event.command.body.by;
    delete event.data.by;
  });
  await book.import(history);
  expect(await goingBack(book)).toMatchObject({ outcome: 'updated', message: everyChange });
});

test('an origin that Scorebook does not record fails the audit', async () => {
  const report = await auditFile(await reworded(({ command }) => (command.via = 'post')));
  expect(report.games[0].checks.integrity).toBe('failed');
});

test("a caller can neither state an import's origin nor get it by copying an import's words", async () => {
  const { book, url, operatorToken: token } = await serveInProcess();
  const elsewhere = await openBook();
  const events = parseHistory(await elsewhere.export(await mendedGame(elsewhere)));
  const { body } = events.find(({ type }) => type === 'FrameCorrected').command;
  const { game } = (await book.import(first)).games[0];
  const route = `${url}/api/games/${game}/commands`;

  expect(await ask(route, { token, body: { ...body, via: 'import' } })).toMatchObject({ status: 400 });
  expect(await ask(route, { token, body })).toMatchObject({ status: 200 });
  expect(await book.export(game!)).not.toContain('"via"');
  expect(await goingBack(book)).toMatchObject({ outcome: 'unchanged' });
});

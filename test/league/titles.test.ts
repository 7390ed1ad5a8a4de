import { expect, test } from 'vitest';
import type { LeagueOutcome, LeagueTable } from '../../src/index.js';
import { comingAfter } from '../../src/projections/league/coming.js';
import { signed, startFour } from './secretary.js';

// Week 1 is Ash v Elm and Birch v Cedar. In week 2 Ash meet Cedar, and in week 3 Birch.

const titlesIn = ({ segments, champion }: LeagueTable) => [segments.map(({ winners }) => winners.join()), champion];
const movedBy = ({ changes }: Pick<LeagueOutcome, 'changes'>) =>
  changes.filter(({ figure }) => figure === 'title').map(({ sentence }) => sentence);

/** Ash win week 1 and Birch week 2, each a segment, and they are to roll off in week 3. */
async function startRollOff() {
  const league = await startFour(2);
  await league.send({ type: 'SplitSeason', week: 2 });
  await league.bowl(1, { Ash: 200, Elm: 100, Birch: 150, Cedar: 110 });
  await league.bowl(2, { Ash: 200, Cedar: 110, Birch: 210, Elm: 100 });
  await league.send({ type: 'ScheduleWeek', week: 3, rollOff: true });
  return league;
}

test('a roll-off on the first night of the last segment settles the one before, and makes no champion', async () => {
  const { bowl, send, table } = await startFour(3, { tieBreak: 'none' });
  await send({ type: 'SplitSeason', week: 2 });
  await bowl(1, { Ash: 200, Elm: 100, Birch: 150, Cedar: 110 });
  await send({ type: 'ScheduleWeek', week: 2, rollOff: true });
  await bowl(2, { Ash: 200, Birch: 100 });
  expect(titlesIn(await table())).toEqual([['Ash', ''], null]);
  await bowl(3, { Ash: 100, Birch: 150, Cedar: 100, Elm: 100 });
  expect(titlesIn(await table())).toEqual([['Ash', 'Birch'], null]);
  await send({ type: 'ScheduleWeek', week: 4, rollOff: true });
  await bowl(4, { Ash: 100, Birch: 150 });
  expect((await table()).champion).toBe('Birch');
});

test('a roll-off in the middle of a season makes no champion', async () => {
  const { bowl, send, table } = await startFour(3, { tieBreak: 'none' });
  await bowl(1, { Ash: 200, Elm: 100, Birch: 150, Cedar: 110 });
  await send({ type: 'ScheduleWeek', week: 2, rollOff: true });
  await bowl(2, { Ash: 200, Birch: 100 });
  expect((await table()).champion).toBeNull();
  await bowl(3, { Ash: 100, Birch: 150, Cedar: 100, Elm: 100 });
  expect((await table()).champion).toBe('Birch');
});

test('nobody has won while a match of an earlier week is open, and the sheet lists it', async () => {
  const { bowl, table } = await startFour(2);
  await bowl(1, { Ash: 200, Elm: 100 });
  await bowl(2, { Ash: 100, Cedar: 110, Birch: 100, Elm: 90 });
  expect(titlesIn(await table())).toEqual([[''], null]);
  await bowl(1, { Birch: 100 });
  expect(titlesIn(await table())).toEqual([[''], null]);
  expect(comingAfter(await table()).next).toMatchObject([{ week: 1, matches: [{ status: 'playing' }] }]);
  await bowl(1, { Cedar: 110 });
  expect(titlesIn(await table())).toEqual([['Cedar'], 'Cedar']);
});

test('a leader that quits does not win, and a champion that quits afterwards still has', async () => {
  const { bowl, send, table } = await startFour(3);
  await bowl(1, { Ash: 300, Elm: 100, Birch: 100, Cedar: 110 });
  await bowl(2, { Ash: 300, Cedar: 110, Birch: 100, Elm: 110 });
  await send({ type: 'WithdrawTeam', team: 'Ash', fromWeek: 3, ...signed });
  await bowl(3, { Birch: 100, Cedar: 150, Elm: 100 });
  await send({ type: 'WithdrawTeam', team: 'Cedar', fromWeek: 4, ...signed });
  expect((await table()).teams[0]).toMatchObject({ name: 'Ash', rank: 1 });
  expect(titlesIn(await table())).toEqual([['Cedar'], 'Cedar']);
});

test.each([
  { type: 'ForfeitMatch', team: 'Birch', week: 3, ...signed },
  { type: 'WithdrawTeam', team: 'Birch', fromWeek: 3, ...signed },
] as const)('after $type for a roll-off, the other team is champion without bowling', async command => {
  const { send, table } = await startRollOff();
  await send(command);
  expect((await table()).champion).toBe('Ash');
});

test('a correction that gives a segment to a third team opens the title again, and says so', async () => {
  const { bowl, send, table, correct } = await startRollOff();
  await bowl(3, { Ash: 100, Birch: 150 });
  expect((await correct('Quinn', 1, 1, 111)).warnings).toEqual([]);
  const outcome = await correct('Rosa', 2, 1, 290);
  expect(movedBy(outcome)).toContain('Birch no longer win the championship.');
  expect(outcome.warnings).toEqual([expect.stringMatching(/roll-off of week 3 .* now between Ash and Elm/)]);
  await send({ type: 'ScheduleWeek', week: 4, rollOff: true });
  await bowl(4, { Ash: 100, Elm: 150 });
  expect(titlesIn(await table())).toEqual([['Ash', 'Elm'], 'Elm']);
});

test('a correction that leaves an outright winner warns, and a ruling gives them the title', async () => {
  const { bowl, send, table, correct } = await startRollOff();
  await bowl(3, { Ash: 100, Birch: 150 });
  expect((await correct('Piet', 2, 1, 110)).warnings).toEqual([expect.stringContaining('Ash now win outright')]);
  await send({ type: 'ForfeitMatch', week: 3, team: 'Birch', ...signed });
  expect((await table()).champion).toBe('Ash');
});

test('a correction warns of a position round that is paired and still to be bowled', async () => {
  const { bowl, send, correct } = await startFour(1);
  await bowl(1, { Ash: 200, Elm: 100, Birch: 150, Cedar: 110 });
  expect((await send({ type: 'ScheduleWeek', week: 2, positionRound: true })).warnings).toEqual([]);
  expect((await correct('Piet', 1, 1, 250)).warnings).toEqual([]);
  expect((await correct('Quinn', 1, 1, 260)).warnings).toEqual([expect.stringContaining('position round of week 2')]);
});

test('a split among weeks that are bowled is in the record with the titles that it moved, though it has no reason', async () => {
  const { book, bowl, send } = await startFour(4);
  await bowl(1, { Ash: 200, Elm: 100, Birch: 150, Cedar: 110 });
  await bowl(2, { Ash: 200, Cedar: 110, Birch: 210, Elm: 100 });
  for (const week of [4, 2]) await send({ type: 'SplitSeason', week });
  await send({ type: 'SplitSeason', week: 2, undo: true });
  const entries = await book.leagues.amendments('L');
  const moved = await Promise.all(entries.map(async it => movedBy({ changes: await book.leagues.changes('L', it) })));
  expect(moved).toEqual([['Ash no longer win the segment from week 1.'], ['Ash now win the segment from week 1.']]);
});

import { expect, test } from 'vitest';
import { plan } from '../../src/bot/planner.js';
import { bestsByMode } from '../../src/projections/tetris/bests.js';
import { rankedModeOf } from '../../src/projections/tetris/modes.js';
import { matchResults, playerStanding } from '../../src/projections/tetris/standings.js';
import { auditOf, Recording } from '../domain/tetris/recording.js';

const mode = '20-line sprint, chosen seed';

/** Each stone's inputs come in one instant, as those of a held key do. */
function sprint({ msPerStone = 140, earlierMs = 0, before = (_match: Recording, _stone: number): unknown => 0 }) {
  const match = new Recording({ rules: 'guideline', lineGoal: 20, seed: 1 });
  for (let stone = 0; match.view.status === 'playing'; stone++) {
    match.wait(msPerStone);
    before(match, stone);
    const time = Math.max(0, match.time - earlierMs);
    // After a hold, the bot plans again.
    while (match.view.players[0]!.stones === stone)
      for (const input of plan(match.view, 'A')) match.send({ ...input, time });
  }
  return match;
}

const pauseOnce = (match: Recording, stone: number) =>
  stone === 9 && ['PauseMatch', 'ResumeMatch'].map(type => match.send({ type }));

test.each([
  ['the pace of the best players, on a slow line', { earlierMs: 100 }, mode, undefined],
  ['13 stones a second', { msPerStone: 77 }, mode, undefined],
  ['20 stones a second', { msPerStone: 50 }, `${mode}, faster than a person`, /^A placed \d+ stones in 2.\d+ seconds/],
  ['one pause', { before: pauseOnce }, `${mode}, paused`, /^The match was paused/],
  ['times that are all dated back', { earlierMs: 200 }, `${mode}, backdated`, /^A's times are backdated throughout/],
])('a sprint with %s', async (_, manner, ranked, note) => {
  const { view, lines } = sprint(manner);
  expect(rankedModeOf(view, view.players[0]!)).toBe(ranked);
  const { findings, warnings } = await auditOf(lines);
  expect(findings).toEqual([]);
  expect(warnings.slice(1)).toEqual(note ? [expect.stringMatching(note)] : []);
});

test.each([
  [12, []],
  [31, ['too-fast']],
])('%i stones that arrive at once in a run of ordinary pace', (burst, caveats) => {
  const before = (match: Recording, stone: number) => (stone < 10 || stone >= 9 + burst) && match.wait(140);
  expect(sprint({ msPerStone: 0, before }).view.players[0]!.caveats).toEqual(caveats);
});

test('a quicker run that was paused leaves the ordinary best alone, and ranks after it', () => {
  const runs = [sprint({ msPerStone: 100, before: pauseOnce }), sprint({})];
  const standing = playerStanding(
    'A',
    runs.map(({ view }) => matchResults(view)[0]![1]),
  );
  const boards = bestsByMode([standing, { ...standing, name: 'B', bests: standing.bests.filter(best => best.apart) }]);
  expect(boards.map(([name, [best]]) => [name, best!.finishedMs])).toEqual([
    [mode, runs[1]!.view.playedMs],
    [`${mode}, paused`, runs[0]!.view.playedMs],
  ]);
});

test('a match that a ruling ended is no best', () => {
  const match = new Recording({}, ['A', 'B']);
  match.send({ type: 'AwardMatch', player: 'A', by: 'Ref', reason: 'B is ill' });
  expect(rankedModeOf(match.view, match.view.players[0]!)).toBeNull();
});

test.each([
  [{ players: 2, garbage: true }, null],
  [{ players: 1, garbage: true, firstTo: 2 }, null],
  [{ players: 1 }, '0:01 score attack'],
])('one player in a match of %j has a best in %j', (settings, ranked) => {
  const match = new Recording({ rules: 'guideline', timeLimitMs: 1000, ...settings });
  if (match.view.status === 'waiting') match.send({ type: 'StartMatch' });
  match.wait(1000);
  expect(rankedModeOf(match.view, match.view.players[0]!)).toBe(ranked);
});

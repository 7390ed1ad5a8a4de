import { expect, test } from 'vitest';
import { openTerminal } from './terminal.js';

const marksOf = (view: { bowlers: { frames: { marks: string }[] }[] }) =>
  view.bowlers.map(({ frames }) => frames.map(({ marks }) => marks).join(' '));

test('a game starts with names, handicaps and league options', async () => {
  const flags =
    '--handicap Ben=24 --no-tap 9 --league Thursday --title Final --date 2026-12-17 --place Alley --game-number 2';
  expect(await openTerminal().json('bowl', 'start', 'Ann', 'Ben', ...flags.split(' '))).toMatchObject({
    bowlers: [
      { name: 'Ann', handicap: 0 },
      { name: 'Ben', handicap: 24 },
    ],
    noTap: 9,
    league: 'Thursday',
    title: 'Final',
    playedOn: '2026-12-17',
    place: 'Alley',
    gameNumber: 2,
  });
});

test('with --quiet, starting prints the id alone', async () => {
  const { scorebook, json } = openTerminal();
  const { out } = await scorebook('bowl', 'start', 'Ann', '--quiet');
  expect(out).toBe(`${(await json('list'))[0].game}\n`);
});

test('balls are rolled by count, by mark, by the pins left standing, and as fouls', async () => {
  const { json, startBowling } = openTerminal();
  const game = await startBowling('Ann');
  for (const ball of ['10', '7', '/', '--standing 7-10', '1', '-', 'F', '6 --foul', '/', '(8)', 'g', 'x']) {
    await json('bowl', 'roll', game.slice(0, 4), ...ball.split(' '));
  }
  const view = await json('replay', game);
  expect(marksOf(view)).toEqual(['X 7/ 81 -F F/ 8- X']);
  expect(view.bowlers[0].frames[2].boxes[0].ball).toEqual({ pins: 8, standing: [7, 10], split: true });
  expect(view.bowlers[0].frames[4].boxes[0].ball).toEqual({ pins: 6, foul: true });
  expect(view.bowlers[0].frames[5].split).toBe(true);
});

test("a spare out of turn takes that bowler's own pins", async () => {
  const { json, startBowling } = openTerminal();
  const game = await startBowling('Ann', 'Ben');
  await json('bowl', 'roll', game, '9');
  await json('bowl', 'roll', game, '6', '--bowler', 'Ben');
  expect(marksOf(await json('bowl', 'roll', game, '/', '--bowler', 'Ben'))).toEqual(['9', '6/']);
});

test('frames are taken as marks or as counts, up to the three balls of the tenth', async () => {
  const { json, startBowling } = openTerminal();
  const game = await startBowling('Ann');
  for (const frame of ['X', '10', '7 2', '7,3', '--', '-9', '1 0', 'S8/', 'F/', '10 10 8']) {
    await json('bowl', 'frame', game, ...frame.split(' '));
  }
  const view = await json('replay', game);
  expect([marksOf(view), view.status]).toEqual([['X X 72 7/ -- -9 1- 8/ F/ XX8'], 'over']);
});

test('each call shows the scoreboard, and who is up', async () => {
  const { scorebook, startBowling } = openTerminal();
  const game = await startBowling('Ann', 'Ben');
  await scorebook('bowl', 'roll', game, 'X');
  const { out } = await scorebook('bowl', 'roll', game, '--standing', '7,10');
  expect(out).toContain('│ Ann    │   X │');
  expect(out).toContain('│>Ben    │(8)  │');
  expect(out).toContain('Ben is up: frame 1, ball 2, 2 standing (7-10).');
});

test('undo walks back a ball at a time, until there is none', async () => {
  const { scorebook, json, startBowling } = openTerminal();
  const game = await startBowling('Ann', 'Ben');
  for (const ball of ['7', '2', 'X']) await json('bowl', 'roll', game, ball);
  expect(marksOf(await json('bowl', 'undo', game))).toEqual(['72', '']);
  expect(marksOf(await json('bowl', 'undo', game))).toEqual(['7', '']);
  expect(marksOf(await json('bowl', 'undo', game))).toEqual(['', '']);
  expect(await scorebook('bowl', 'undo', game)).toEqual({
    code: 1,
    out: '',
    err: 'This game has no ball to take back.\n',
  });
});

test('a total is recorded as written, and replaced only for a reason', async () => {
  const { scorebook, json, startBowling } = openTerminal();
  const game = await startBowling('Ann');
  await json('bowl', 'frame', game, '72');
  expect((await scorebook('bowl', 'total', game, 'Ann', '19')).out).toContain('recorded as 19');
  expect((await scorebook('bowl', 'total', game, 'Ann', '9')).code).toBe(1);
  const view = await json('bowl', 'total', game, 'Ann', '9', '--totals', '9', '--reason', 'misread');
  expect(view.bowlers[0]).toMatchObject({ recordedTotal: 9, recordedTotals: [9] });
});

test('a dispute goes from the wrong ball to corrected standings, and an earlier receipt stays valid', async () => {
  const { scorebook, json, startBowling, file } = openTerminal();
  const game = await startBowling('Ann');
  for (const frame of ['X', '81', ...Array<string>(8).fill('9-')]) await json('bowl', 'frame', game, frame);
  const receipt = file('receipt.json', (await scorebook('receipt', game)).out);

  const opened = await scorebook(
    ...`dispute open ${game} --by Ben --against Ann --frame 2 --claimed 111 --reason late`.split(' '),
  );
  expect(opened.out).toContain('Dispute 1, open: by Ben, against Ann, frame 2, claiming 111: "late"');
  expect((await scorebook('list', '--disputed')).out).toMatch(/1 open +Ann 100/);

  const corrected = await scorebook('bowl', 'correct', game, 'Ann', '2', '8/', '--by', 'Kim', '--reason', 'seen');
  expect(corrected.out).toContain('│  20 │* 39 │');
  await json('dispute', 'resolve', game, '1', 'upheld', '--by', 'Kim', '--note', 'corrected');
  expect(await json('list', '--disputed')).toEqual([]);
  expect((await json('standings')).bowlers).toMatchObject([{ name: 'Ann', average: 111 }]);

  const audit = await scorebook('audit', game, '--receipt', receipt, '--key', (await scorebook('key')).out);
  expect(audit.code).toBe(0);
  expect(audit.out).toMatch(
    /frame 2 of Ann, from 81 to 8\/; total 100 to 111\n {2}by Kim, .* UTC, revision \d+: "seen"/,
  );
  expect(audit.out).toContain('receipt    passed');

  expect((await json('abandon', game, '--reason', 'void')).status).toBe('abandoned');
  expect((await json('standings')).bowlers).toEqual([]);
});

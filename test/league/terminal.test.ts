import { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { example, jsonLines, openTerminal, patiently } from '../cli/terminal.js';

const signed = ['--by', 'Kim', '--reason', 'misread'];

async function openSeason() {
  const terminal = openTerminal();
  const league = (call: string, ...args: string[]) => terminal.scorebook('league', call, 'Thursday', ...args);
  await league('start');
  await league('enter', 'Ann', '--team', 'Pin Pals', '--average', '160');
  await terminal.scorebook('import', example('league-season.csv'), '--league', 'Thursday');
  return { ...terminal, league, table: (...args: string[]) => terminal.json('league', 'show', 'Thursday', ...args) };
}

test('the weekly sheet has the standings, the results, the next pairings, the bowlers and the highs', async () => {
  const { out } = await (await openSeason()).league('show', '--week', '3');
  expect(out).toMatch(/^Thursday, after week 3\n\nPlace +Team +Won +Lost/);
  expect(out).toContain('Results of week 3, with handicap');
  expect(out).toMatch(/Week 4, 2026-01-29\nLanes +Team +Against\n1-2 +Split Ends +Night Owls/);
  expect(out).toMatch(/Ann +Pin Pals +9 +1453 +161 +53 +177 +517/);
  expect(out).toContain('High scores of teams');
});

test('a slip in the name of a late bowler is refused, with the flag for each answer', async () => {
  const { scorebook, json, league } = await openSeason();
  await league('enter', 'Hannah', '--team', 'Pin Pals');
  const { game } = await json('bowl', 'start', 'Ann', '--league', 'Thursday', '--week', '20', '--team', 'Pin Pals=Ann');
  await league('take', game);
  const admit = (...flags: string[]) => scorebook('bowl', 'admit', game, 'Hanah', ...signed, ...flags);
  const { err } = await admit();
  expect(err).toContain('This is Hannah: --answer name:Hanah=same:Hannah');
  expect(err).toContain('Hanah is someone else: --answer name:Hanah=new');
  expect((await admit('--answer', 'name:Hanah=same:Hannah')).out).toContain('Hannah');
  const replace = JSON.stringify({ type: 'ReplaceBowler', bowler: 'Ann', name: 'Anne', by: 'Kim', reason: 'Hurt' });
  expect((await scorebook('send', game, replace)).err).toContain('Who is Anne?');
  expect((await scorebook('send', game, replace, '--answer', 'name:Anne=new')).out).toContain('Anne');
});

test('as CSV, a name stays text and a date stays a date', async () => {
  const { league } = await openSeason();
  await league('rename', 'Ann', '=1+1', ...signed);
  const { out } = await league('show', '--week', '3', '--csv');
  expect(out).toContain("'=1+1,Pin Pals,9,1453,161,53,177,517");
  expect(out).toContain("4,2026-01-29,'1-2,Split Ends,Night Owls");
});

test('a correction says the same before it is made, when it is made, and afterwards', async () => {
  const { league, table } = await openSeason();
  const correction = ['Ann', '--week', '3', '--game', '2', '--total', '180', ...signed];
  const before = await table();
  const preview = await league('correct', ...correction, '--dry-run');
  expect(await table()).toEqual(before);

  const made = await league('correct', ...correction);
  expect(preview.out).toBe(`${made.out}This was a dry run: nothing was stored.\n`);
  const [, ...changes] = made.out.trimEnd().split('\n');
  expect(changes.slice(0, 5)).toEqual([
    "Ann's game 2 of week 3 goes from 170 to 180.",
    "Ann's week 4 average goes from 161 to 162.",
    "Ann's week 4 handicap goes from 53 to 52.",
    'Gutter Kings tie game 3 of week 4.',
    'Pin Pals tie game 3 of week 4.',
  ]);
  expect((await league('changes')).out).toContain(changes.map(line => `  ${line}\n`).join(''));
  expect((await league('correct', ...correction)).out).toBe('There is nothing new to record.\n');
});

test('a handicap and a point explain themselves, down to a game that replays', async () => {
  const { league, scorebook } = await openSeason();
  const { out } = await league('explain', 'ann');
  expect(out).toContain(
    'Average: 1453 pins in 9 games: 161\n  Handicap: 90% of (220 − 161) = 53.1, fraction dropped: 53',
  );
  expect((await scorebook('replay', /[\da-f]{16}/.exec(out)![0])).out).toContain('137');

  const match = await league('explain', '--team', 'Gutter Kings', '--week', '2');
  expect(match.out).toContain('Game 1: Gutter Kings 483 + 163 = 646 beat Split Ends 457 + 173 = 630.');
  expect(match.out).toContain('absent: 144 − 10 = 134');
});

test('every rule is a flag, and can be amended', async () => {
  const { scorebook, json } = openTerminal();
  await scorebook('league', 'start', 'L', '--games', '4', '--maximum-handicap', '60', '--sheet-handicaps');
  expect(await json('league', 'rules', 'L')).toMatchObject({ games: 4, maximumHandicap: 60, sheetHandicaps: true });
  await scorebook('league', 'rules', 'L', '--maximum-handicap', 'none', '--no-sheet-handicaps', ...signed);
  expect(await json('league', 'rules', 'L')).toMatchObject({ games: 4, maximumHandicap: null, sheetHandicaps: false });
});

test('a schedule is drawn, edited and ruled on', async () => {
  const { league, table } = await openSeason();
  await league('draw', '--first-date', '2026-02-05');
  await league('schedule', '5', '--match', '7-8=Pin Pals v Split Ends', '--match', 'Night Owls vs. Gutter Kings');
  await league('postpone', 'Pin Pals', '--week', '5', '--until', '2026-02-07', ...signed);
  await league('forfeit', 'Night Owls', '--week', '5', ...signed);
  const { out } = await league('schedule', '5');
  expect(out).toMatch(
    /7-8 +Pin Pals +Split Ends +postponed until 2026-02-07\n +Night Owls +Gutter Kings +forfeited by Night Owls/,
  );

  await league('adjust', 'Night Owls', '--week', '4', '--points', '-2.5', ...signed);
  expect((await table()).teams.find(({ name }) => name === 'Night Owls').points).toBe(8.5);
});

test.each(['history', 'packed'])('a league moves to another store as one %s file', async format => {
  const { start, table } = await openSeason();
  const chunks: Buffer[] = [];
  const stdout = new Writable({ write: (chunk, _, done) => (chunks.push(chunk), done()) });
  await start(['league', 'export', 'Thursday', '--format', format], { stdout }).ended;

  const other = openTerminal();
  expect((await other.scorebook('import', other.file('league', Buffer.concat(chunks)))).code).toBe(0);
  expect(await other.json('league', 'show', 'Thursday')).toEqual(await table());
});

test('--watch shows a correction that another process makes', async () => {
  const { start, league } = await openSeason();
  const { seen } = start(['league', 'show', 'Thursday', '--watch', '--json']);
  const pins = () => jsonLines(seen.out).map(({ bowlers }) => bowlers.find(({ name }) => name === 'Ann').pins);
  await expect.poll(pins, patiently).toEqual([1926]);
  await league('correct', 'Ann', '--week', '3', '--game', '2', '--total', '180', ...signed);
  await expect.poll(pins, patiently).toEqual([1926, 1936]);
});

test('bad input is refused by name, and changes nothing', async () => {
  const { league, scorebook } = await openSeason();
  const before = await scorebook('export', '--all');
  const refusals: [string[], string][] = [
    [['start'], 'There is already a league called Thursday.'],
    [['rules', '--percentage', '190', ...signed], 'percentage'],
    [['rules', '--basis', '200'], '--by and --reason'],
    [['show', '--week', '900'], 'week'],
    [['enter', 'Zed', '--average', '301'], 'average'],
    [['forfeit', 'Larks', '--week', '1', ...signed], 'Thursday has no team called Larks.'],
    [
      ['schedule', '5', '--match', 'Pin Pals v Night Owls', '--match', 'Pin Pals'],
      'Pin Pals is paired twice in week 5',
    ],
    [['rename', 'Ann', 'Di', ...signed], 'both sides'],
    [['rename', 'Nobody', 'Di', ...signed], 'Thursday has no bowler called Nobody.'],
    [['correct', 'Ann', '--week', '9', '--game', '1', '--total', '1', ...signed], 'Ann has no game 1 in week 9.'],
  ];
  for (const [[call, ...args], message] of refusals) {
    const { code, err } = await league(call!, ...args);
    expect([code > 0, err]).toEqual([true, expect.stringContaining(message)]);
  }
  expect((await scorebook('league', 'show', 'Friday')).err).toContain('There is no league called "Friday".');
  expect(await scorebook('export', '--all')).toEqual(before);
});

test('a doubtful entry is refused with the flag for each answer', async () => {
  const { league, table } = await openSeason();
  const { err } = await league('enter', 'Ann', '--team', 'Night Owls', '--average', '90');
  expect(err).toContain('give --by and --reason');
  expect(err).toContain('to be listed as Ann (Night Owls): --answer name:Ann=new');
  await league('enter', 'Ann', '--team', 'Night Owls', '--average', '90', '--answer', 'name:Ann=new');
  expect((await table()).bowlers.at(-1)).toMatchObject({ name: 'Ann (Night Owls)', games: 0, average: 90 });
});

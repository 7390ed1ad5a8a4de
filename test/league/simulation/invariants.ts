import assert from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { firstValueFrom } from 'rxjs';
import { openScorebook, type LeagueChange, type Scorebook } from '../../../src/index.js';
import { naiveSheet, type NaiveLeague } from '../naive.js';
import { leagues, rosters, teams, weeks, type Club, type LeagueName } from './club.js';
import { linesIn, type League, type Reading } from './reading.js';
import { Connection, Disk } from './store.js';

export function expectSame(actual: unknown, expected: unknown, what: string) {
  if (isDeepStrictEqual(actual, expected) || JSON.stringify(actual) === JSON.stringify(expected)) return;
  const failure = new assert.AssertionError({ actual, expected, operator: 'deepStrictEqual' });
  failure.message = `It must hold that ${what}: ${failure.message}`;
  throw failure;
}

const byName = <Row extends { name: string }>(rows: readonly Row[]) =>
  rows.toSorted((a, b) => a.name.localeCompare(b.name));

export async function expectOneAnswer(club: Club, name: LeagueName, { table, sheets }: League) {
  const { book } = club.servers[1];
  expectSame(await book.league(name), table, 'both servers give the same sheet');
  const totals = (rows: readonly { name: string; games: number; pins: number }[]) =>
    byName(rows.filter(({ games }) => games > 0)).map(({ name, games, pins }) => [name, games, pins]);
  const { bowlers } = await club.book.standings({ league: name });
  expectSame(totals(bowlers), totals(sheets[weeks - 1].bowlers), 'the standings agree with the sheet');
}

export function expectOwnGames(reading: Reading) {
  const counted = leagues.flatMap(name => reading[name].games);
  expectSame([...new Set(counted)], counted, 'a game counts in one league');
  const hidden = reading.hidden.filter(({ game }) => counted.includes(game));
  expectSame(hidden, [], 'a hidden game counts in no league');
  const scores = new Map(reading.list.map(({ game, players }) => [game, players]));
  for (const { game, line, score } of leagues.flatMap(name => linesIn(reading[name])).filter(isBowled))
    expectSame(scores.get(game)?.find(({ name }) => name === line)?.score, score, 'the list agrees with the sheet');
}

const isBowled = ({ kind }: { kind: string }) => kind === 'bowled';

/** The live games that count nowhere, though nobody started them outside a league or released them. */
export function straysIn(club: Club, reading: Reading) {
  const known = new Set(club.loose.map(({ game }) => game));
  const taken = club.disk.log.filter(({ line }) => line.includes('"GamesTaken"')).map(({ line }) => line);
  return reading.list
    .filter(({ game, status }) => status !== 'abandoned' && !known.has(game) && !taken.some(it => it.includes(game)))
    .map(({ game }) => game);
}

export function expectFairPoints({ matches }: League) {
  for (const { sides, contests } of matches) {
    for (const { worth, points, number, position, explanation } of contests.filter(({ settled }) => settled)) {
      const given = points.reduce((sum, each) => sum + each, 0);
      expectSame(given === 0 || given === worth, true, `a point is given once: ${explanation}`);
      for (const [side, { lines }] of sides.entries()) {
        const games = [...new Set(lines.map(line => line.number))].filter(each => number === null || each === number);
        const theirs = games.flatMap(each =>
          lines.filter(line => line.number === each).filter((_, at) => position === null || at === position - 1),
        );
        const isAtHome = theirs.every(({ kind }) => kind === 'absent' || kind === 'vacant');
        if (isAtHome) expectSame(points[side], 0, `nobody who stayed at home takes a point: ${explanation}`);
      }
    }
  }
}

/** Without a roll-off, the title goes to the team that leads every segment alone, once the matches are over. */
export function expectFairTitle(club: Club, name: LeagueName, { table, hasForfeitsIn }: League) {
  const { withdrawals, rollOffWeeks } = club.rulings.get(name)!;
  if (withdrawals.length > 0 || rollOffWeeks.length > 0) return;
  const { champion, segments, schedule } = table;
  const leaders = new Set(segments.flatMap(({ teams }) => teams.filter(({ rank }) => rank === 1).map(it => it.name)));
  const leader = leaders.size === 1 ? [...leaders][0] : null;
  const open = schedule.flatMap(({ matches }) => matches).filter(({ status }) => status !== 'over');
  // A team with nobody to bowl against may stay at home, so the title need not wait for it.
  const isUndecided = open.some(({ teams, forfeited }) => teams.length - forfeited.length > 1);
  const isBowledOut = open.length === 0 && hasForfeitsIn.length === 0 && table.week === weeks;
  if (champion !== null || isBowledOut)
    expectSame(champion, isUndecided ? null : leader, 'the title goes to the leader');
}

/** The first bowler of each team has an entering average, so their night's average is fixed as soon as it is taken. */
export function expectAveragesToStand(before: League, after: League) {
  const averages = (league: League) =>
    new Map(
      linesIn(league)
        .filter(({ bowler }) => teams.some(team => bowler?.startsWith(rosters[team][0])))
        .map(({ bowler, week, average }) => [`${bowler} in week ${week}`, average]),
    );
  const now = averages(after);
  const stood = [...averages(before)].filter(([night]) => now.has(night));
  expectSame(
    stood.map(([night]) => [night, now.get(night)]),
    stood,
    'a night keeps the average that it was bowled with',
  );
}

/** The second calculation knows only finished lines, so it is asked about the weeks before the first that is not. */
export function expectNaiveFigures(club: Club, name: LeagueName, league: League) {
  const lines = linesIn(league);
  const week = Math.min(weeks + 1, ...lines.filter(({ finished }) => !finished).map(line => line.week)) - 1;
  const isUnplaced = league.placed.some(
    it => !league.matches.some(m => m.week === it.week && m.teams.includes(it.team!)),
  );
  if (week === 0 || isUnplaced) return;
  const rulings = club.rulings.get(name)!;
  const given: NaiveLeague = {
    ...rulings,
    // One for a week to come counts at once on the latest sheet.
    adjustments: rulings.adjustments.map(it =>
      week >= league.table.week ? { ...it, week: Math.min(it.week, week) } : it,
    ),
    teams,
    matches: league.matches.map(({ week, teams: [one, other] }) => ({ week, teams: [one, other ?? null] })),
    lines: lines.map(({ game, line, week, number, team, bowler: named, kind, score }) => {
      const bowler = kind === 'shared' ? league.starters.get(`${game} ${line}`)! : named;
      return {
        week,
        game: number,
        team,
        bowler,
        kind,
        pins: kind === 'bowled' || kind === 'shared' ? score : undefined,
      };
    }),
  };
  const [naive, sheet] = [naiveSheet(given, week), league.sheets[week - 1]];
  expectSame(
    byName(sheet.teams).map(it => [
      it.name,
      it.rank,
      it.points,
      it.pointsLost,
      it.pointsUnearned,
      it.pins,
      it.pinsWithHandicap,
    ]),
    byName(naive.teams).map(it => [it.name, it.rank, it.points, it.lost, it.unearned, it.scratchPins, it.handicapPins]),
    `the second calculation gives the same teams after week ${week}`,
  );
  const points = ({ fromWeek, teams }: { fromWeek: number; teams: readonly { name: string; points: number }[] }) => [
    fromWeek,
    byName(teams)
      .filter(it => it.points !== 0)
      .map(it => [it.name, it.points]),
  ];
  const isBegun = ({ fromWeek }: { fromWeek: number }) => fromWeek <= week;
  // An adjustment for a segment to come is in the season's table already, and in no segment that has begun.
  const isAhead = rulings.adjustments.some(it => rulings.splits.some(split => split > week && split <= it.week));
  if (rulings.splits.length > 0 && !isAhead)
    expectSame(
      sheet.segments.filter(isBegun).map(points),
      naive.segments.filter(isBegun).map(points),
      'the second calculation gives the same segments',
    );
  const figures = (rows: typeof naive.bowlers) =>
    byName(rows.filter(({ average }) => average !== null)).map(it => [
      it.name,
      it.games,
      it.pins,
      it.average,
      it.handicap,
    ]);
  expectSame(figures([...sheet.bowlers]), figures(naive.bowlers), 'the second calculation gives the same bowlers');
}

/** Names and the order of a line-up are no figures. */
function figuresOf({ matches }: League, week: number, team: string) {
  const side = matches.flatMap(match => (match.week === week ? match.sides : [])).find(each => each.team === team);
  const lines = side?.lines.filter(({ finished }) => finished).map(it => `${it.number} ${it.score} ${it.handicap}`);
  return [side?.points, side?.pointsLost, side?.pins, side?.pinsWithHandicap, lines?.sort()];
}

function movesFinishedMatch(before: League, after: League) {
  return before.matches.some(
    ({ status, week, teams }) =>
      status === 'over' &&
      teams.some(team => !isDeepStrictEqual(figuresOf(before, week, team), figuresOf(after, week, team))),
  );
}

/** `actors` made all that happened between the two readings, in one act each. */
export async function expectRecorded(book: Scorebook, name: LeagueName, [before, after]: League[], actors: string[]) {
  const old = after.record.filter(({ actor }) => !actors.includes(actor ?? ''));
  const places = (entries: typeof old) => entries.map(({ stream, revision, actor }) => [stream, revision, actor]);
  // A game that is taken brings its earlier corrections along.
  const known = new Set(before.record.map(({ at }) => at));
  const kept = old.filter(({ at, games }) => known.has(at) || games.every(game => before.games.includes(game)));
  expectSame(places(kept), places(before.record), 'the record keeps its entries, and names the real sender');
  const fresh = after.record.filter(entry => !old.includes(entry));
  if (actors.length === 1) expectSame(fresh.slice(1), [], 'one deed is one entry');
  if (!movesFinishedMatch(before, after)) return fresh;
  assert(fresh.length > 0, 'A finished match moved with no entry in the record.');
  const moved = await Promise.all(fresh.map(entry => book.leagues.changes(name, entry)));
  assert(moved.flat().length > 0, 'The entry does not say what moved.');
  return fresh;
}

export function expectChangesTrue(changes: readonly LeagueChange[], before: League, after: League) {
  const pointsOf = ({ table }: League, team: string) => table.teams.find(({ name }) => name === team)!.points;
  const moved = teams.filter(team => pointsOf(before, team) !== pointsOf(after, team));
  expectSame(
    byName(changes.filter(({ figure }) => figure === 'points')).map(({ name, was, now }) => [name, was, now]),
    moved.sort().map(team => [team, pointsOf(before, team), pointsOf(after, team)]),
    'the points move as the act says',
  );
}

/** These cost more, and are checked when a story ends. */
export async function expectProof(club: Club, reading: Reading) {
  const store = new Connection(new Disk());
  const fresh = await openScorebook({ store, data: '/nonexistent/simulation', secret: 'f'.repeat(32) });
  try {
    for (const name of leagues) {
      const { table, record } = reading[name];
      expectSame(await firstValueFrom(club.book.watchLeague(name)), table, 'the live sheet is the same');
      await fresh.import(Buffer.from(await club.book.leagues.export(name)));
      expectSame(await fresh.league(name), table, 'a store that imported the export gives the same sheet');
      if (reading.hidden.length === 0) expectSame(await fresh.leagues.amendments(name), record, 'and the same record');
      const { games } = await club.book.leagues.audit(name);
      const findings = games.flatMap(game => game.findings).map(({ message }) => message);
      // A scorer who adds balls to a total that they do not give has earned that finding.
      expectSame(
        findings.filter(message => !/the balls give/.test(message)),
        [],
        'an honest history passes its audit',
      );
    }
  } finally {
    await fresh.close();
  }
}

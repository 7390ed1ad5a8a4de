import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRefusal } from '../../src/domain/decider.js';
import type { AnyLeagueCommand } from '../../src/domain/league/commands.js';
import { league } from '../../src/domain/league/decider.js';
import { draw } from '../../src/domain/league/draw.js';
import { tieBreaks } from '../../src/domain/league/settings.js';
import { weekOf } from '../../src/domain/league/state.js';
import type { GameRecord } from '../../src/projections/league/game-record.js';
import { patched } from '../../src/projections/league/patched-map.js';
import { seasonOf } from '../../src/projections/league/season.js';
import { tableOf } from '../../src/projections/league/table.js';
import { rounds } from '../effort.js';
import { naiveSheet, type NaiveLeague, type NaiveLine } from './naive.js';
import { signed } from './secretary.js';

const teams = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fir'];
const [weeks, games, places] = [4, 2, 2];
const listOf = <Item>(item: fc.Arbitrary<Item>, length: number) =>
  fc.array(item, { minLength: length, maxLength: length });
const sometimes = <Item>(item: fc.Arbitrary<Item>) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, item);
const anyWeek = fc.integer({ min: 1, max: weeks });

const anyRules = fc.record(
  {
    basis: fc.constantFrom(150, 220),
    percentage: fc.constantFrom(0, 66.67, 80, 100),
    maximumHandicap: fc.constantFrom(null, 30),
    negativeHandicaps: fc.boolean(),
    establishedAfter: fc.nat(5),
    byePenalty: fc.constantFrom(0, 10),
    gamePoints: fc.nat(2),
    seriesPoints: fc.nat(2),
    positionPoints: fc.constantFrom(0, 0.5),
    positionSeriesPoints: fc.nat(1),
    legalLineUp: fc.constantFrom(1, 2),
    tieBreak: fc.constantFrom(...tieBreaks),
  },
  { requiredKeys: [] },
);
// Few scores, so that ties are common.
const anyLine = fc.record({
  kind: fc.constantFrom<NaiveLine['kind']>(
    'bowled',
    'bowled',
    'bowled',
    'bowled',
    'absent',
    'vacant',
    'unfinished',
    'shared',
  ),
  pins: fc.constantFrom(120, 140, 150, 171),
});
const anyNight = fc.record({
  games: listOf(fc.array(anyLine, { minLength: 1, maxLength: places }), games),
  staysHome: sometimes(fc.boolean()),
  forfeit: sometimes(fc.record({ game: fc.constantFrom(undefined, 1, 2), afterScores: fc.boolean() })),
});
const anySeason = fc.record({
  rules: anyRules,
  change: fc.record({ fromWeek: anyWeek, rules: anyRules }),
  entries: listOf(
    fc.record({ average: fc.constantFrom(null, 130, 150, 180), games: fc.constantFrom(0, 0, 2, 60) }),
    teams.length * places,
  ),
  nights: listOf(listOf(anyNight, teams.length), weeks),
  quits: fc.option(anyWeek),
  split: fc.integer({ min: 2, max: weeks }),
  adjustment: fc.record({ week: anyWeek, team: fc.constantFrom(...teams), points: fc.constantFrom(-1, 0.5) }),
});
type Story = typeof anySeason extends fc.Arbitrary<infer Value> ? Value : never;

/** Tells one story twice: as commands to the real rules, and as plain data for the naive ones. */
function play(story: Story) {
  let state = league.initial;
  const send = (command: AnyLeagueCommand): void => {
    const events = league.decide(state, command);
    if (isRefusal(events)) throw new Error(events.message);
    state = events.reduce(league.evolve, state);
  };
  const bowlers = story.entries.map(({ average, games: carried }, index) => ({
    name: `${teams[Math.floor(index / places)]} ${index % places}`,
    average,
    games: average === null ? 0 : carried,
  }));
  send({ type: 'StartLeague', name: 'L', games, ...story.rules });
  for (const { name, ...entry } of bowlers)
    send({ type: 'EnterBowler', bowler: name, team: name.split(' ')[0], ...entry });
  const schedule = draw(state, { type: 'DrawSchedule', firstWeek: 1, weeks });
  if (isRefusal(schedule)) throw new Error(schedule.message);
  for (const command of schedule) send(command);
  const naive: Required<NaiveLeague> = {
    rules: { games, ...story.rules },
    ruleChanges: [story.change],
    teams,
    bowlers,
    matches: schedule.flatMap(({ week }) =>
      weekOf(state, week).matches.map(match => ({ week, teams: [match.teams[0]!, match.teams[1] ?? null] })),
    ),
    lines: [],
    forfeits: [],
    adjustments: [story.adjustment],
    withdrawals: story.quits ? [{ team: 'Fir', fromWeek: story.quits }] : [],
    splits: [story.split],
    rollOffWeeks: [],
  };
  send({ type: 'AmendRules', ...story.change.rules, fromWeek: story.change.fromWeek, ...signed });
  send({ type: 'AdjustPoints', ...story.adjustment, ...signed });
  send({ type: 'SplitSeason', week: story.split });
  for (const withdrawal of naive.withdrawals) send({ type: 'WithdrawTeam', ...withdrawal, ...signed });

  const records = new Map<string, GameRecord>();
  function take(line: NaiveLine, place: number): void {
    const { week, team, kind, bowler, game: number, pins: score = 0, framesMissed = 0 } = line;
    const [game, name] = [`${week} ${team} ${number} ${place}`, bowler ?? 'Vacant'];
    const stated = { handicap: null, total: null };
    const recorded = {
      name,
      starter: bowler,
      formerNames: [],
      kind,
      score,
      finished: true,
      frames: 10 - framesMissed,
      stated,
    };
    records.set(game, { game, abandoned: false, lines: [recorded] } as unknown as GameRecord);
    send({ type: 'TakeGames', week, games: [{ game, number, lines: [{ name, team, vacant: bowler === null }] }] });
    naive.lines.push(line);
  }
  for (const [index, nights] of story.nights.entries()) {
    const week = index + 1;
    for (const [side, { forfeit, staysHome, ...night }] of nights.entries()) {
      const team = teams[side]!;
      if (team === 'Fir' && week >= (story.quits ?? Infinity)) continue;
      const rule = (): void => send({ type: 'ForfeitMatch', week, team, game: forfeit?.game, ...signed });
      if (forfeit?.afterScores === false) rule();
      for (const [game, lines] of staysHome ? [] : night.games.entries()) {
        for (const [place, { kind, pins }] of lines.entries()) {
          const bowler = kind === 'vacant' ? null : `${team} ${place}`;
          // A shared game whose starter has no average is taken for one that the whole team shared.
          const isShared = kind === 'shared' && bowlers.some(it => it.name === bowler && it.average !== null);
          const real = kind === 'shared' && !isShared ? 'bowled' : kind;
          take(
            { week, game: game + 1, team, bowler, kind: real, pins, framesMissed: kind === 'unfinished' ? 3 : 0 },
            place,
          );
        }
      }
      if (forfeit?.afterScores) rule();
      if (forfeit)
        naive.forfeits.push({ week, team, game: forfeit.game, afterwards: forfeit.afterScores && !staysHome });
    }
  }
  return { season: seasonOf(state, records), naive };
}

const byName = <Row extends { readonly name: string }>(rows: readonly Row[], figures: (row: Row) => unknown[]) =>
  Object.fromEntries(rows.map(row => [row.name, figures(row)]));

test('any season has the averages, handicaps, points and places of the naive calculation', () => {
  const agrees = fc.property(anySeason, story => {
    const { season, naive } = play(story);
    const real = tableOf(season, { stream: 'league', revision: 0 }, weeks);
    const expected = naiveSheet(naive, weeks);
    expect(byName(real.bowlers, it => [it.games, it.pins, it.average, it.handicap])).toEqual(
      byName(expected.bowlers, it => [it.games, it.pins, it.average, it.handicap]),
    );
    expect(
      byName(real.teams, it => [it.points, it.pointsLost, it.pointsUnearned, it.pins, it.pinsWithHandicap, it.rank]),
    ).toEqual(
      byName(expected.teams, it => [it.points, it.lost, it.unearned, it.scratchPins, it.handicapPins, it.rank]),
    );
    for (const [index, { teams: rows }] of real.segments.entries()) {
      // A segment leaves out a team that quit before it, which may move the others up.
      const figures = (it: { points: number; rank: number }) =>
        rows.length === teams.length ? [it.points, it.rank] : [it.points];
      expect(byName(expected.segments[index]!.teams, figures)).toMatchObject(byName(rows, figures));
    }
  });
  fc.assert(agrees, { numRuns: rounds(40) });
});

test('a season that takes over from an earlier one equals the same season counted afresh', () => {
  const anyEdit = fc.record({
    at: fc.nat(),
    abandoned: fc.boolean(),
    score: fc.integer({ min: 0, max: 300 }),
    starter: sometimes(fc.constantFrom('Sub', 'SUB', 'Ash 0')),
  });
  const agrees = fc.property(anySeason, fc.array(anyEdit, { minLength: 3, maxLength: 6 }), (story, edits) => {
    let { season } = play(story);
    for (const { at, abandoned, ...edit } of edits) {
      const record = [...season.games.values()][at % season.games.size]!;
      const lines = record.lines.map(line => ({ ...line, score: edit.score, starter: edit.starter ?? line.starter }));
      const withEdit = patched(season.games, new Map([[record.game, { ...record, abandoned, lines }]]));
      const records = at % 3 === 0 ? new Map(withEdit) : withEdit;
      const [earlier, copy] = [season, structuredClone(season.weeks)];
      season = seasonOf(earlier.state, records, earlier);
      const afresh = seasonOf(earlier.state, records);
      expect([season.weeks, [...season.bowlers]]).toEqual([afresh.weeks, [...afresh.bowlers]]);
      expect(earlier.weeks).toEqual(copy);
    }
  });
  fc.assert(agrees, { numRuns: rounds(15) });
});

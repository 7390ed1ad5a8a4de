import fc from 'fast-check';
import { expect } from 'vitest';
import type { LeagueCommand, LeagueTable, Scorebook } from '../../../src/index.js';
import { gamesANight, leagues, rosters, teams, weeks } from './club.js';
import type { Club, LeagueName, Rulings, Team } from './club.js';
import { linesIn, type Reading } from './reading.js';

export interface Options {
  /** Tells the record's entry of this act from all others. */
  actor: string;
  dryRun?: boolean;
}

/** Something that one person does, once it is known to which games. */
export interface Act {
  /** The league that it may change. */
  league: LeagueName | undefined;
  perform(book: Scorebook, options: Options): Promise<unknown>;
  hasPreview?: boolean;
  /** It can be sent again after a failure, and then counts once. */
  isRepeatable?: boolean;
  /** It must be refused. */
  isForbidden?: boolean;
  /** Notes what was ruled, once the act is accepted. */
  rule?(rulings: Rulings): void;
  /** What must hold after it, if it was accepted and nothing raced it. */
  check?(after: Reading): void;
}

export interface Plan {
  story: string;
  /** Undefined if there is nothing to do it to. */
  prepare(club: Club, before: Reading): Act | undefined;
}

const league = fc.constantFrom<LeagueName>('Monday', ...leagues);
const week = fc.integer({ min: 1, max: weeks });
const team = fc.constantFrom(...teams);
const number = fc.integer({ min: 1, max: gamesANight });
const pins = fc.constantFrom(120, 150, 150, 171, 190);
const score = fc.oneof({ weight: 5, arbitrary: pins }, { weight: 1, arbitrary: fc.constant('absent' as const) });
const some = <Item>(item: fc.Arbitrary<Item>, length: number) =>
  fc.array(item, { minLength: length, maxLength: length });
const scores = fc.oneof(
  { weight: 6, arbitrary: some(score, 2 * gamesANight) },
  { weight: 1, arbitrary: some(fc.constant('absent' as const), 2 * gamesANight) },
);
/** Who has the second place of the line-up. */
const second = fc.constantFrom('regular', 'regular', 'regular', 'substitute', 'vacancy', 'nobody');
const which = fc.nat(40);
const signed = { by: 'Kim', reason: 'The board says so.' };

const pick = <Item>(items: readonly Item[], index: number): Item | undefined => items[index % items.length];
const other = (name: LeagueName) => leagues.find(each => each !== name)!;
const secretaryOf = (club: Club, name: LeagueName) => ({ token: club.secretaries.get(name) });
const matchOf = ({ schedule }: LeagueTable, week: number, team: string) =>
  (schedule.find(each => each.week === week)?.matches.find(match => match.teams.includes(team))?.teams ?? [
    team,
  ]) as Team[];

function plan<Given extends object>(
  title: string,
  given: { [Field in keyof Given]: fc.Arbitrary<Given[Field]> },
  prepare: (given: Given, club: Club, before: Reading) => Act | undefined,
): fc.Arbitrary<Plan> {
  return (fc.record(given, { noNullPrototype: true }) as fc.Arbitrary<Given>).map(values => ({
    story: `${title} ${JSON.stringify(values).replaceAll('"', '')}`,
    prepare: (club, before) => prepare(values, club, before),
  }));
}

function lineUp(team: Team, secondPlace: string): (string | null)[] {
  const [first, regular] = rosters[team];
  return [first, ...{ regular: [regular], substitute: ['Zbigniew'], vacancy: [null], nobody: [] }[secondPlace]!];
}

const recap = plan(
  'a recap',
  { league, week, team, scores: some(scores, 2), second, isSigned: fc.boolean(), isWholeMatch: fc.nat(3) },
  ({ league, week, team, scores, second, isSigned, isWholeMatch }, club, before) => {
    const sides = isWholeMatch < 3 ? matchOf(before[league].table, week, team) : [team];
    const lines = sides.flatMap((side, index) =>
      lineUp(side, side === team ? second : 'regular').map((bowler, position) => ({
        bowler,
        team: side,
        scores: scores[index].slice(position * gamesANight, (position + 1) * gamesANight),
      })),
    );
    const given = { week, lines, ...(isSigned && signed) };
    return {
      league,
      hasPreview: true,
      isRepeatable: true,
      perform: (book, options) => book.leagues.recap(league, given, { ...options, ...secretaryOf(club, league) }),
      check(after) {
        const counted = linesIn(after[league]).filter(line => line.week === week);
        for (const { bowler, team, scores } of lines.filter(line => line.bowler !== null)) {
          const theirs = counted.filter(line => line.line === bowler && line.team === team);
          expect(theirs.map(line => (line.kind === 'absent' ? 'absent' : line.score))).toEqual(scores);
        }
      },
    };
  },
);

/** There are few sheets, so that both leagues come to import the same one, and one league a mended one. */
const sheet = plan(
  'an import',
  { league, week, version: fc.nat(2), update: fc.boolean() },
  ({ league, week, version, update }, club) => {
    const rows = teams.flatMap((team, index) =>
      rosters[team].map((bowler, position) => {
        const mended = index === 0 && position === 0 ? [160, 199, 'A'][version] : 130 + 7 * week + 11 * position;
        return `${week},${team},${bowler},${140 + 9 * index + week},${mended}\n`;
      }),
    );
    const file = Buffer.from(`Week,Team,Bowler,G1,G2\n${rows.join('')}`);
    return {
      league,
      hasPreview: true,
      isRepeatable: true,
      perform: (book, options) =>
        book.leagues.import(league, file, { update, ...options, ...secretaryOf(club, league) }),
    };
  },
);

const lanes = plan(
  'a lane link opens a game',
  { league, week, team, number, second, isAbsent: fc.boolean() },
  ({ league, week, team, number, second, isAbsent }, _, before) => {
    const lines = matchOf(before[league].table, week, team).flatMap(side =>
      second === 'substitute'
        ? [{ bowler: rosters[side][1], team: side }]
        : lineUp(side, second).map((bowler, at) => ({ bowler, team: side, absent: isAbsent && at > 0 && !!bowler })),
    );
    return {
      league,
      isRepeatable: true,
      async perform(book, { actor }) {
        const token = await book.leagues.token(league, { week, team });
        return (await book.leagues.openLanes(league, { week, team, number, lines }, { token, actor })).game;
      },
    };
  },
);

/** A scorer's commands go straight to the game, with its host's token. */
async function asHost(book: Scorebook, league: LeagueName, game: string, commands: object[], { actor }: Options) {
  const token = await book.leagues.token(league, { game });
  for (const command of commands) await book.send(game, command as never, { token, actor });
}

const finish = plan('a scorer finishes a game', { league, which, pins }, ({ league, which, pins }, _, before) => {
  const open = linesIn(before[league]).filter(line => !line.finished);
  const { game } = pick(open, which) ?? {};
  // Every third time, the last bowler is still bowling.
  const lines = open.filter(line => line.game === game).slice(0, which % 3 === 2 ? 1 : undefined);
  const totals = lines.map(({ line }, at) => ({ type: 'RecordTotal', bowler: line, total: pins + at }));
  return game ? { league, perform: (book, options) => asHost(book, league, game, totals, options) } : undefined;
});

const corrections = {
  total: (bowler: string) => [{ type: 'RecordTotal', bowler, total: 222, ...signed }],
  'unsigned total': (bowler: string) => [{ type: 'RecordTotal', bowler, total: 99 }],
  absence: (bowler: string) => [{ type: 'AmendGame', bowler, absent: true, ...signed }],
  void: () => [{ type: 'AbandonGame', reason: 'A slip of the thumb.' }],
  frame: (bowler: string) => [{ type: 'CorrectFrame', bowler, frame: 1, balls: [3, 4], ...signed }],
  strikes: (bowler: string) => Array.from({ length: 12 }, () => ({ type: 'RollBall', bowler, pins: 10 })),
};
const correction = fc.constantFrom(...(Object.keys(corrections) as (keyof typeof corrections)[]));

const meddle = plan('a scorer changes a game', { league, which, correction }, (given, _, before) => {
  const { league, which, correction } = given;
  const line = pick(linesIn(before[league]), which);
  const commands = corrections[correction](line?.line ?? '');
  return line && { league, perform: (book, options) => asHost(book, league, line.game, commands, options) };
});

const correct = plan(
  'a secretary corrects a game',
  { league, which, correction, isOfOtherLeague: fc.nat(5).map(chance => chance === 5) },
  ({ league, which, correction, isOfOtherLeague }, club, before) => {
    const line = pick(linesIn(before[isOfOtherLeague ? other(league) : league]), which);
    const [command] = corrections[correction](line?.line ?? '');
    return (
      line && {
        league,
        hasPreview: true,
        isForbidden: isOfOtherLeague,
        perform: (book, options) =>
          book.leagues.correct(league, line.game, command as never, { ...options, ...secretaryOf(club, league) }),
      }
    );
  },
);

const reinstate = plan('a secretary undoes a void', { league, which }, ({ league, which }, club, before) => {
  const { game } = pick(
    before.list.filter(each => each.status === 'abandoned'),
    which,
  ) ?? { game: '' };
  const command = { type: 'ReinstateGame', ...signed } as const;
  const perform: Act['perform'] = (book, options) =>
    book.leagues.correct(league, game, command, { ...options, ...secretaryOf(club, league) });
  return game ? { league, hasPreview: true, perform } : undefined;
});

const loose = plan(
  'a game is stored outside a league',
  { league, week, number, team, pins, by: fc.constantFrom('operator' as const, 'stranger' as const, ...leagues) },
  ({ league, week, number, team, pins, by }, club) => ({
    league: undefined,
    async perform(book, { actor }) {
      const token = by === 'operator' ? undefined : by === 'stranger' ? 'none' : club.secretaries.get(by);
      const bowlers = [{ name: 'Yolanda', teamName: team }];
      const opener = { type: 'StartBowling', bowlers, league, week, gameNumber: number } as const;
      const { game } = await book.create(opener, { token, actor });
      club.loose.push({ game, by, names: league });
      await book.send(game, { type: 'RecordTotal', bowler: 'Yolanda', total: pins }, { actor });
    },
  }),
);

const takeAll = plan('a secretary takes whatever names the league', { league }, ({ league }, club, before) => ({
  league,
  hasPreview: true,
  isRepeatable: true,
  perform: (book, options) => book.leagues.take(league, {}, { ...options, ...secretaryOf(club, league) }),
  check(after) {
    const meant = club.loose.filter(({ by, names }) => names === league && (by === league || by === 'operator'));
    const taken = after[league].games.filter(game => !before[league].games.includes(game));
    expect(
      meant.map(({ game }) => game),
      'a bare take counts only what its own officials started',
    ).toEqual(expect.arrayContaining(taken));
  },
}));

const takeOne = plan('the operator takes a game', { league, which }, ({ league, which }, club, before) => {
  const { game = '' } = pick(club.loose, which) ?? pick(before.list, which) ?? {};
  const perform: Act['perform'] = (book, options) => book.leagues.take(league, { games: [game] }, options);
  return game ? { league, hasPreview: true, isRepeatable: true, perform } : undefined;
});

const hide = plan('the operator hides a game', { which }, ({ which }, club) => {
  const { game } = pick(club.loose, which) ?? {};
  return game ? { league: undefined, perform: book => book.hide(game, { reason: 'A rude title.' }) } : undefined;
});

/** A command to the league's own stream. */
function ruling<Given extends object>(
  title: string,
  given: { [Field in keyof Given]: fc.Arbitrary<Given[Field]> },
  commandOf: (given: Given, before: Reading[LeagueName]) => LeagueCommand,
  rule?: (rulings: Rulings, given: Given, before: Reading[LeagueName]) => void,
) {
  const withLeague = { league, ...given } as Parameters<typeof plan<Given & { league: LeagueName }>>[1];
  return plan<Given & { league: LeagueName }>(title, withLeague, (values, club, before) => {
    const { league } = values;
    const command = commandOf(values, before[league]);
    const isRefused = values as { isStranger?: boolean };
    const token = isRefused.isStranger ? club.secretaries.get(other(league)) : club.secretaries.get(league);
    return {
      league,
      hasPreview: true,
      isRepeatable: true,
      isForbidden: isRefused.isStranger,
      perform: (book, options) => book.leagues.send(league, command, { ...options, token, commandId: options.actor }),
      rule: rule && (rulings => rule(rulings, values, before[league])),
    };
  });
}

const rulings = [
  ruling(
    'a forfeit',
    { week, team },
    ({ week, team }) => ({ type: 'ForfeitMatch', week, team, ...signed }),
    ({ forfeits }, { week, team }, before) => {
      const afterwards = before.placed.some(each => each.week === week && each.team === team);
      if (!forfeits.some(each => each.week === week && each.team === team)) forfeits.push({ week, team, afterwards });
    },
  ),
  ruling(
    'a match is reinstated',
    { week, team },
    ({ week, team }) => ({ type: 'ReinstateMatch', week, team, ...signed }),
    (all, { week, team }) => (all.forfeits = all.forfeits.filter(each => each.week !== week || each.team !== team)),
  ),
  ruling('a postponement', { week, team }, ({ week, team }) => ({ type: 'PostponeMatch', week, team, ...signed })),
  ruling(
    'an adjustment',
    { week, team, points: fc.constantFrom(-1, 0.5, 2), isStranger: fc.nat(4).map(chance => chance === 4) },
    ({ week, team, points }) => ({ type: 'AdjustPoints', week, team, points, ...signed }),
    ({ adjustments }, { week, team, points }) => adjustments.push({ week, team, points }),
  ),
  ruling(
    'an amendment of the rules',
    { percentage: fc.constantFrom(0, 80, 100), vacancyScore: fc.constantFrom(100, 120) },
    ({ percentage, vacancyScore }) => ({ type: 'AmendRules', percentage, vacancyScore, ...signed }),
    ({ ruleChanges }, { percentage, vacancyScore }) =>
      ruleChanges.push({ fromWeek: 1, rules: { percentage, vacancyScore } }),
  ),
  ruling(
    'an entering average',
    { team, position: fc.nat(1), average: pins, isSigned: fc.boolean() },
    ({ team, position, average, isSigned }) => ({
      type: 'EnterBowler',
      bowler: rosters[team][position],
      average,
      ...(isSigned && signed),
    }),
    ({ bowlers }, { team, position, average }) =>
      Object.assign(
        bowlers.find(({ name }) => name === rosters[team][position])!,
        { average },
      ),
  ),
  ruling('a release', { which }, ({ which }, { games }) => ({
    type: 'ReleaseGames',
    games: [pick(games, which) ?? 'none'],
    ...signed,
  })),
];

export const plans = fc.oneof(
  { weight: 8, arbitrary: recap },
  { weight: 3, arbitrary: sheet },
  { weight: 3, arbitrary: lanes },
  { weight: 3, arbitrary: finish },
  { weight: 3, arbitrary: meddle },
  { weight: 3, arbitrary: correct },
  { weight: 1, arbitrary: reinstate },
  { weight: 2, arbitrary: loose },
  { weight: 3, arbitrary: fc.oneof(takeAll, takeOne, hide) },
  { weight: 6, arbitrary: fc.oneof(...rulings) },
);

/** Pairs that go for the same thing, which two plans drawn apart would seldom do. */
export const rivals = fc.oneof(
  fc.tuple(plans, plans),
  fc.tuple(takeOne, fc.oneof(takeOne, hide)),
  fc.tuple(lanes, lanes),
  fc.tuple(recap, recap),
  fc.tuple(sheet, sheet),
  fc.oneof(recap, sheet, lanes).map(each => [each, each]),
);

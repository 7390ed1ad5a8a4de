import fc from 'fast-check';
import type { Scorebook } from '../../../src/index.js';
import { gamesANight, leagues, rosters, teams, weeks, type LeagueName, type Team } from './club.js';
import { expectSame } from './invariants.js';
import { league, number, pins, scores, second, some, team, week, which } from './plan.js';
import { matchOf, other, pick, plan, secretaryOf, signed, type Act, type Options } from './plan.js';
import { linesIn } from './reading.js';
import { rulings } from './rulings.js';

function lineUp(team: Team, secondPlace: string): (string | null)[] {
  const [first, regular] = rosters[team];
  const slip = regular + regular.at(-1);
  const others = { regular: [regular], slip: [slip], substitute: ['Zbigniew'], vacancy: [null], nobody: [] };
  return [first, ...others[secondPlace as keyof typeof others]];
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
        const isPaired = (side: string) =>
          after[league].matches.some(it => it.week === week && it.teams.includes(side));
        for (const { bowler, team, scores } of lines.filter(line => line.bowler !== null && isPaired(line.team))) {
          // However a bowler is renamed or misspelt here, their name begins as it did.
          const theirs = counted.filter(line => line.bowler?.startsWith(bowler!.slice(0, 3)) && line.team === team);
          const entered = theirs.map(line => (line.kind === 'absent' ? 'absent' : line.score));
          expectSame(entered, scores, 'what a recap gives is what counts');
        }
      },
    };
  },
);

/** There are few sheets, so that both leagues come to import the same one, and one league a mended one. */
const sheet = plan(
  'an import',
  { league, week, isWholeSeason: fc.nat(2).map(chance => chance === 2), version: fc.nat(2), update: fc.boolean() },
  ({ league, week: only, isWholeSeason, version, update }, club) => {
    const nights = isWholeSeason ? Array.from({ length: weeks }, (_, at) => at + 1) : [only];
    const rows = nights.flatMap(week =>
      teams.flatMap((team, index) =>
        rosters[team].map((bowler, position) => {
          const mended =
            index === 0 && position === 0 ? [160, 199, 'A'][version] : 130 + 7 * week + 11 * position + version;
          return `${week},${team},${bowler},${140 + 9 * index + week},${mended}\n`;
        }),
      ),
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
      async perform(book, options) {
        const token = await book.leagues.token(league, { week, team });
        return (await book.leagues.openLanes(league, { week, team, number, lines }, { ...options, token })).game;
      },
    };
  },
);

/** A scorer's commands go straight to the game, with its host's token. */
async function asHost(
  book: Scorebook,
  league: LeagueName,
  game: string,
  commands: object[],
  { actor, answers }: Options,
) {
  const token = await book.leagues.token(league, { game });
  for (const command of commands) await book.send(game, command as never, { token, actor, answers });
}

const finish = plan('a scorer finishes a game', { league, which, pins }, ({ league, which, pins }, _, before) => {
  const open = linesIn(before[league]).filter(line => !line.finished);
  const { game } = pick(open, which) ?? {};
  // Every third time, the last bowler is still bowling.
  const lines = open.filter(line => line.game === game).slice(0, which % 3 === 2 ? 1 : undefined);
  const totals = lines.map(({ line }, at) => ({ type: 'RecordTotal', bowler: line, total: pins + at }));
  return game ? { league, perform: (book, options) => asHost(book, league, game, totals, options) } : undefined;
});

const standIn = plan(
  'someone takes over a line',
  { league, which, isSlip: fc.boolean(), isShared: fc.boolean() },
  ({ league, which, isSlip, isShared }, _, before) => {
    // Balls in a game that was over and is reopened would be entries of their own in the record.
    const open = linesIn(before[league]).filter(line => !line.finished && line.team !== null && line.score === 0);
    const { game, line: bowler, team } = pick(open, which) ?? {};
    if (game === undefined || bowler === undefined) return undefined;
    const regular = rosters[team as Team][1];
    const name = isSlip ? regular.slice(0, -1) : 'Quentin';
    const frames = (who: string, length: number) =>
      Array.from({ length }, () => ({ type: 'RecordFrame', bowler: who, balls: [7, 2] }));
    const replacing = [...frames(bowler, isShared ? 1 : 0), { type: 'ReplaceBowler', bowler, name, ...signed }];
    return {
      league,
      async perform(book, options) {
        // A slip is refused after the first frame is in, and that frame is not bowled again with the answer.
        await asHost(book, league, game, options.answers ? replacing.slice(-1) : replacing, options);
        if (!isSlip) await asHost(book, league, game, frames(name, isShared ? 9 : 10), options);
      },
      check: after =>
        expectSame(
          linesIn(after[league]).filter(it => isSlip && it.line === name),
          [],
          'a slip is no bowler',
        ),
    };
  },
);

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
    const unmeant = taken.filter(game => !meant.some(each => each.game === game));
    expectSame(unmeant, [], 'a bare take counts only what its own officials started');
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

export const plans = fc.oneof(
  { weight: 8, arbitrary: recap },
  { weight: 3, arbitrary: sheet },
  { weight: 4, arbitrary: lanes },
  { weight: 3, arbitrary: finish },
  { weight: 3, arbitrary: meddle },
  { weight: 3, arbitrary: standIn },
  { weight: 3, arbitrary: correct },
  { weight: 1, arbitrary: reinstate },
  { weight: 2, arbitrary: loose },
  { weight: 3, arbitrary: fc.oneof(takeAll, takeOne, hide) },
  { weight: 11, arbitrary: fc.oneof(...rulings) },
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

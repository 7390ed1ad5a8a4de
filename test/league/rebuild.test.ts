import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openScorebook, ScorebookError, type LeagueTable, type Scorebook } from '../../src/index.js';
import { exportOf } from '../books.js';
import { rounds } from '../effort.js';
import { collect } from '../store/sample-stores.js';
import { sheetOf, signed, startLeague } from './secretary.js';

const rosters = { Owls: ['Ann', 'Ben'], Larks: ['Di', 'Ed'] };
const names = ['Ann', 'Anne', 'Ben', 'Di', 'Ed', 'Sub'];
const week = fc.integer({ min: 1, max: 3 });
// Scores that lie close together make ties, and points that a handicap turns.
const score = fc.integer({ min: 145, max: 155 });

const step = fc.oneof(
  {
    weight: 2,
    arbitrary: fc.record({
      do: fc.constant('import' as const),
      week,
      first: fc.constantFrom('Ann', 'Ann', 'Anne', 'Sub'),
      scores: fc.array(score, { minLength: 8, maxLength: 8 }),
    }),
  },
  fc.record({
    do: fc.constant('correct' as const),
    line: fc.nat(),
    total: fc.integer({ min: 0, max: 300 }),
    direct: fc.boolean(),
  }),
  fc.record({ do: fc.constant('rename' as const), bowler: fc.constantFrom(...names), name: fc.constantFrom(...names) }),
);
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

const answers = { 'name:Ann': 'new', 'name:Anne': 'new' };

async function take(book: Scorebook, each: Step) {
  if (each.do === 'rename')
    return book.leagues.send('L', { type: 'RenameBowler', bowler: each.bowler, name: each.name, ...signed });
  if (each.do === 'import') {
    const scores = [...each.scores];
    const rows = Object.entries(rosters).flatMap(([team, bowlers]) =>
      bowlers.map(bowler => {
        const opponent = team === 'Owls' ? 'Larks' : 'Owls';
        return [each.week, team, opponent, bowler === 'Ann' ? each.first : bowler, ...scores.splice(0, 2), ''].join();
      }),
    );
    const missing = { [`missing-${each.week}`]: each.first === 'Sub' ? 'void' : 'keep' };
    return book.import(sheetOf(...rows), { league: 'L', update: true, answers: { ...answers, ...missing } });
  }
  const lines = (await matchesOf(book)).flatMap(({ sides }) => sides.flatMap(side => side.lines));
  const line = lines[each.line % lines.length];
  if (!line) return undefined;
  const command = { type: 'RecordTotal', bowler: line.line, total: each.total, ...signed } as const;
  return each.direct ? book.send(line.game, command) : book.leagues.correct('L', line.game, command);
}

const tablesOf = (book: Scorebook) => Promise.all([1, 2, 3, undefined].map(each => book.league('L', { week: each })));
const matchesOf = async (book: Scorebook) => (await tablesOf(book)).slice(0, 3).flatMap(({ matches }) => matches);

/** The rules once more, as a secretary would work them from nothing but who bowled what. */
function pointsByHand(matches: LeagueTable['matches']) {
  const lines = matches.flatMap(({ sides }) => sides.flatMap(side => side.lines));
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  function withHandicap({ bowler, week: night, score: pins }: (typeof lines)[number]) {
    const own = lines.filter(line => line.bowler === bowler);
    const earlier = own.filter(line => line.week < night);
    const games = earlier.length > 0 ? earlier : own.filter(line => line.week === night);
    const average = Math.floor(sum(games.map(line => line.score)) / games.length);
    return pins + Math.max(0, Math.floor(((200 - average) * 90) / 100));
  }
  const points = { Owls: 0, Larks: 0 };
  for (const night of new Set(lines.map(line => line.week))) {
    for (const games of [[1], [2], [1, 2]]) {
      const [owls, larks] = ['Owls', 'Larks'].map(team =>
        sum(lines.filter(it => it.week === night && it.team === team && games.includes(it.number)).map(withHandicap)),
      );
      points.Owls += (1 + Math.sign(owls! - larks!)) / 2;
      points.Larks += (1 + Math.sign(larks! - owls!)) / 2;
    }
  }
  return points;
}

test('after any order of imports, corrections and renames, the live tables equal a rebuild', async () => {
  const done = new Set<string>();
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.array(step, { minLength: 4, maxLength: 10 }),
    async (stand, steps) => {
      const [book, rebuilt] = await Promise.all([1, 2].map(() => openScorebook({ store: ':memory:' })));
      try {
        const { send } = await startLeague({ games: 2, percentage: 90, handicapsStand: stand }, book);
        for (const team of Object.keys(rosters)) await send({ type: 'EnterTeam', team });
        let watched: LeagueTable | undefined;
        book.watchLeague('L').subscribe(table => (watched = table));
        for (const each of steps) {
          // Reading warms every cache that the step must then bring up to date.
          await tablesOf(book);
          const before = await exportOf(book);
          await take(book, each).catch(async (error: unknown) => {
            if (!(error instanceof ScorebookError && error.code.startsWith('league.'))) throw error;
            expect(await exportOf(book)).toBe(before);
          });
          if ((await exportOf(book)) !== before) done.add(each.do);
        }

        const live = await tablesOf(book);
        await rebuilt.import(Buffer.from((await collect(book.leagues.export('L'))).join('')));
        expect(await tablesOf(rebuilt)).toEqual(live);
        if (!stand) {
          const points = Object.fromEntries(live[3]!.teams.map(team => [team.name, team.points]));
          expect(points).toEqual(pointsByHand(await matchesOf(book)));
        }
        await book.close();
        expect(watched).toEqual(live[3]);
      } finally {
        await Promise.all([book.close(), rebuilt.close()]);
      }
    },
  );
  await fc.assert(property, { seed: 15, numRuns: rounds(12) });
  expect([...done].sort()).toEqual(['correct', 'import', 'rename']);
});

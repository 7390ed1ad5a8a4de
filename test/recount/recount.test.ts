import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { patiently } from '../cli/terminal.js';
import { rounds } from '../effort.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { acts, dice, pick } from './acts.js';
import { Club } from './club.js';

const hour = 3_600_000;
const isRefusal = ({ code = '' }) => /^(bowling|tetris|game|series|dispute)\./.test(code);

async function act(club: Club, which: number, name: string, dice: number[]) {
  club.now += hour;
  await acts[name](club.programs[which].book, club, dice).catch(error => {
    if (!isRefusal(error)) throw error;
  });
}

/** What happens to the programs, and what they are asked. */
const happenings: Record<string, (club: Club, which: number, dice: number[]) => Promise<unknown>> = {
  checkBoth: club => Promise.all(club.programs.map(program => club.check(program))),
  checkFiltered: (club, which, [a, b]) =>
    club.check(club.programs[which], {
      league: pick([undefined, 'Monday'], a),
      from: pick([undefined, '2026-01-12'], b),
    }),
  async checkPast(club, which, dice) {
    for (const hours of [1 + (dice[0] % 8), dice[1] % 4, 0]) {
      await club.check(club.programs[which], { asOf: new Date(club.now - hours * hour).toISOString() });
    }
  },
  restart: (club, which) => club.restart(which),
  changeVersion: (club, which, [step]) => club.restart(which, 1 + ((club.programs[which].version + (step % 2)) % 3)),
  async cut(club, which, [reads, dies]) {
    await club.cut(which, reads % 4);
    if (dies % 2) await club.restart(which);
  },
  /** One program catches up or rebuilds while the other writes. */
  race: (club, which, dice) =>
    Promise.all([
      act(club, which, pick(['start', 'roll', 'rename', 'void'], dice[5]), dice),
      dice[4] % 3 ? club.ask(club.programs[1 - which]) : club.programs[1 - which].book.rebuild(),
    ]),
  rebuildUnderReader: (club, which) =>
    Promise.all([club.programs[which].book.rebuild(), club.check(club.programs[1 - which])]),
};

const often = ['start', 'start', 'roll', 'next', 'rename', 'correct', 'replace', 'hide', 'checkPast'];
const stepOf = (names: string[]) =>
  fc.record({ name: fc.noBias(fc.constantFrom(...names)), which: fc.nat(1), dice }, { noNullPrototype: true });
const stories = fc.record({
  sharesFolder: fc.boolean(),
  first: dice,
  steps: fc.array(stepOf([...Object.keys(acts), ...Object.keys(happenings), ...often]), {
    minLength: 1,
    maxLength: 50,
    size: 'max',
  }),
});

function recountsOn(newStore: () => Promise<string | undefined>, quickRuns: number) {
  test('every table equals a recount, through amendments, restarts, new versions, cuts and races', async () => {
    const property = fc.asyncProperty(fc.noBias(stories), async ({ sharesFolder, first, steps }) => {
      const club = await Club.open(await newStore(), { sharesFolder });
      try {
        await act(club, 0, 'start', first);
        for (const { name, which, dice } of steps) {
          await (name in acts ? act(club, which, name, dice) : happenings[name](club, which, dice));
          // Now and then the tables are left behind, so that they take in several changes at once.
          if (dice[3] % 4 < 3) await club.check(club.programs[dice[3] % 4 ? which : 1 - which]);
        }
        await happenings.checkBoth(club, 0, []);
        await club.checkAgainstNewcomer();
      } finally {
        await club.close();
      }
    });
    await expect(
      fc.assert(property, { numRuns: rounds(quickRuns), interruptAfterTimeLimit: 170_000 * rounds(1) }),
    ).resolves.toBeUndefined();
  });

  test('a process that is killed while it catches up leaves nothing half done', async () => {
    const club = await Club.open(await newStore(), { sharesFolder: true });
    onTestFinished(() => club.close());
    const { game } = await club.programs[0].book.create({ type: 'StartBowling', bowlers: ['Kim'] });
    await act(club, 0, 'start', [0, 0, 0, 0, 0, 0]);
    const batches = fc.sample(fc.array(stepOf(Object.keys(acts)), { minLength: 8 }), rounds(2));
    await happenings.checkBoth(club, 0, []);
    for (const [round, steps] of batches.entries()) {
      const [{ which, dice }] = steps;
      for (const step of steps) await act(club, step.which, step.name, step.dice);
      // With a new game and a changed one to take in, the process is sure to reach the call at which it dies.
      await act(club, which, 'start', dice);
      await club.programs[which].book.send(game, {
        type: 'RecordTotal',
        bowler: 'Kim',
        total: round % 300,
        reason: 'Miscounted',
      });
      if (round % 3 === 1) await club.restart(which, 1 + (dice[1] % 3));
      expect(await club.killCatchingUp(which, round % 2 ? 'total 1' : 'rows 2')).toBe(true);
      await happenings.checkBoth(club, 0, []);
    }
  });

  // It is slow, so the stores that get one story run it only with more effort.
  test.runIf(rounds(quickRuns) > 1)(
    'a rebuild that is killed half way goes on, past games amended meanwhile',
    async () => {
      const club = await Club.open(await newStore(), { sharesFolder: true });
      onTestFinished(() => club.close());
      // More events than are saved in one commit. The first and the last games lie on either side of it.
      const sheet = Array.from({ length: 210 }, (_, game) => `Bowler ${game % 23}  ${'9/ '.repeat(9)}9/${game % 10}\n`);
      const { games } = await club.programs[0].book.import(Buffer.from(sheet.join('')));
      club.games.push(...[0, 1, -2, -1].map(index => games.at(index).game));
      const tableFiles = () => readdirSync(club.programs[0].data).filter(name => /^read-models.*\.db$/.test(name));
      const amending = fc.array(stepOf(['correct', 'undo', 'rename', 'void', 'reinstate', 'hide']), { minLength: 6 });
      for (const [round, steps] of fc.sample(amending, rounds(1)).entries()) {
        expect(await club.killRebuilding(0, 1 + (round % 4))).toBe(true);
        for (const { name, which, dice } of steps) await act(club, which, name, dice);
        const files = tableFiles();
        await club.check(club.programs[round % 2]);
        // Otherwise the program would have built tables of its own, and not met those that were left half built.
        expect(tableFiles()).toEqual(files);
      }
    },
  );

  test('a watcher ends with the recount, though another program writes', async () => {
    const club = await Club.open(await newStore(), { sharesFolder: false });
    onTestFinished(() => club.close());
    let seen;
    const watching = club.programs[0].book.watchProjection('scores').subscribe(table => (seen = table));
    onTestFinished(() => watching.unsubscribe());
    const names = ['start', 'start', 'rename', 'hide', 'undo', 'unhide', 'void'];
    for (const [index, each] of fc.sample(dice, names.length).entries()) {
      await act(club, 1, names[index], each);
      await expect.poll(() => seen, patiently).toEqual((await club.recount(1)).scores);
    }
  });
}

describe('on SQLite', () => {
  recountsOn(async () => undefined, 4);
});
describe('on EventStoreDB', () => {
  recountsOn(async () => (await standIn()).direct, 1);
});
describeWithPostgres('on PostgreSQL', cluster => recountsOn(() => cluster().newDatabase(), 1));

// Every answer as of a time equals that of a fresh store which holds only the events up to then.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openScorebook, ScorebookError, type EventStore, type Scorebook } from '../../src/index.js';
import { openStore } from '../../src/store/open.js';
import { rounds } from '../effort.js';
import { darts } from '../games/darts.js';
import { startDuel } from '../league/secretary.js';
import { scratchFolder } from '../scratch.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { collect, fed } from '../store/sample-stores.js';
import { acts, type Club } from './acts.js';
import { handClock } from './clock.js';

const definitions = { games: [darts] };

const choice = fc.noBias(fc.nat(99));
const step = fc.record({
  act: fc.noBias(fc.constantFrom(...(Object.keys(acts) as (keyof typeof acts)[]))),
  choices: fc.tuple(choice, choice, choice),
  // Acts share a millisecond, and a clock that goes back stands for a second server whose own is slow.
  waitMs: fc.noBias(fc.constantFrom(60_000, 0, 1, 1000, 60_000, 86_400_000, -1500)),
});
/** One of the times so far, or the millisecond before it. */
const moment = fc.record({ step: choice, isJustBefore: fc.boolean() });
const chapter = fc.record({
  steps: fc.array(step, { maxLength: 50, size: 'max' }),
  moments: fc.array(moment, { minLength: 1, maxLength: 3 }),
});

/** It is asked about its past after each chapter, so later chapters meet whatever that has left in caches. */
const stories = fc.noBias(fc.tuple(chapter, chapter, chapter));

async function answersOf(book: Scorebook, games: readonly string[], asOf?: string) {
  const questions: Record<string, () => Promise<unknown>> = {
    league: () => book.league('L', { asOf }),
    'week 1': () => book.league('L', { week: 1, asOf }),
    rules: () => book.leagues.rules('L', { asOf }),
    bowler: () => book.leagues.bowler('L', 'Ann', { asOf }),
    match: () => book.leagues.match('L', 'Owls', { asOf }),
    'line-ups': () => book.leagues.lineUps('L', 2, { asOf }),
    games: () => book.leagues.games('L', { asOf }),
    record: () => book.leagues.record('L', { asOf }),
  };
  for (const game of games) {
    questions[`view ${game}`] = () => book.view(game, { asOf });
    questions[`series ${game}`] = () => book.series(game, { asOf });
  }
  const answers: Record<string, unknown> = {};
  for (const [name, ask] of Object.entries(questions)) answers[name] = await ask().catch(refusal);
  return answers;
}

function refusal(error: unknown) {
  if (error instanceof ScorebookError && !error.code.startsWith('store.')) return error.code;
  throw error;
}

async function freshAnswers(original: EventStore, games: readonly string[], asOf: string) {
  const store = await openStore({ store: ':memory:', data: '' });
  const streams = new Map<string, string[]>();
  for (const line of await fed(original)) {
    const { game, at } = JSON.parse(line);
    if (Date.parse(at) <= Date.parse(asOf)) streams.set(game, [...(streams.get(game) ?? []), line]);
  }
  for (const [game, lines] of streams) await store.append(game, 0, lines);
  const book = await openScorebook({ store, data: scratchFolder(), clock: false, ...definitions });
  return answersOf(book, games).finally(() => book.close());
}

/** Plays a story, and adds the acts that were not refused to `done`. */
async function play(story: typeof stories extends fc.Arbitrary<infer Story> ? Story : never, url, done: Set<string>) {
  const [clock, data] = [handClock(), scratchFolder()];
  const store = await openStore({ store: url, data });
  const book = await openScorebook({ store, data, clock, ...definitions });
  const club: Club = { book, games: { bowling: [], tetris: [], darts: [] } };
  const times = [clock.move(0)];
  try {
    await startDuel({ games: 2 }, book);
    for (const { steps, moments } of story) {
      for (const { act, choices, waitMs } of steps) {
        times.push(clock.move(waitMs));
        await acts[act](club, ...choices).then(() => done.add(act), refusal);
      }
      const games = (await collect(store.games())).flat().filter(id => !id.startsWith('league-'));
      for (const { step, isJustBefore } of moments) {
        const asOf = new Date(
          Date.parse(times[Math.floor((step / 100) * times.length)]) - Number(isJustBefore),
        ).toISOString();
        const [answers, expected] = [await answersOf(book, games, asOf), await freshAnswers(store, games, asOf)];
        for (const [question, answer] of Object.entries(expected)) {
          // By a slow clock a league took a game before it began. A fresh store misses that game, and refuses to go on.
          const missesGame = answer === 'history.damaged' && !/^(view|series)/.test(question);
          if (!missesGame) expect(answers[question], `${question} as of ${asOf}`).toEqual(answer);
        }
      }
    }
  } finally {
    await book.close();
  }
}

async function expectOn(newStore: () => Promise<string | undefined>, numRuns: number) {
  const done = new Set<string>();
  await fc.assert(
    fc.asyncProperty(stories, async story => play(story, await newStore(), done)),
    { numRuns },
  );
  return done;
}

test('the past equals a fresh store, on SQLite', async () => {
  const done = await expectOn(async () => undefined, rounds(4));
  expect([...done]).toEqual(
    expect.arrayContaining(['correct', 'rename', 'next', 'void', 'take', 'release', 'forfeit']),
  );
});

test('the past equals a fresh store, on EventStoreDB', async () => {
  expect(await expectOn(async () => (await standIn()).direct, rounds(1))).toContain('correct');
});

describeWithPostgres('on PostgreSQL', cluster => {
  test('the past equals a fresh store', async () => {
    expect(await expectOn(() => cluster().newDatabase(), rounds(1))).toContain('correct');
  });
});

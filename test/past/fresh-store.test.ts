// Every answer as of a time equals that of a fresh store which holds only the events up to then.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openScorebook, ScorebookError, type EventStore, type Scorebook } from '../../src/index.js';
import { openStore } from '../../src/store/open.js';
import { defineProjection } from '../../src/rules.js';
import { rounds } from '../effort.js';
import { darts } from '../games/darts.js';
import { startDuel } from '../league/secretary.js';
import { scratchFolder } from '../scratch.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { collect, fed } from '../store/sample-stores.js';
import { acts, type Club } from './acts.js';
import { handClock } from './clock.js';

/** Its keys move with renames, and it counts events, so it differs as soon as one too many is folded. */
const scores = defineProjection({
  name: 'scores',
  version: 1,
  kind: 'bowling',
  initial: 0,
  evolve: events => events + 1,
  rows: ({ bowlers }, events) => bowlers.map(({ name, score }) => ({ key: name, value: `${score} after ${events}` })),
  total: values => values.join(),
});
const definitions = { games: [darts], projections: [scores] };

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
    projection: () => book.projection('scores', { asOf }),
    list: () => book.list({ asOf }),
    "Ann's finished games": () => book.list({ name: 'Ann', status: 'over', limit: 3, asOf }),
    'disputed games': () => book.list({ disputed: true, asOf }),
    standings: () => book.standings({ asOf }),
    "Ann's standings": () => book.standings({ name: 'Ann', from: '2026-01-03', asOf }),
    "the league's standings": () => book.standings({ league: 'L', asOf }),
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
  const answers = Object.entries(questions).map(async ([name, ask]) => [name, await ask().catch(refusal)] as const);
  return Object.fromEntries(await Promise.all(answers));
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
    for (const opening of ['start', 'host', 'darts'] as const) await acts[opening](club, 0, 1, 2);
    for (const { steps, moments } of story) {
      for (const { act, choices, waitMs } of steps) {
        times.push(clock.move(waitMs));
        await acts[act](club, ...choices).then(() => done.add(act), refusal);
      }
      const games = (await collect(store.games())).flat().filter(id => !id.startsWith('league-'));
      const asked = moments.map(({ step, isJustBefore }) => {
        const time = Date.parse(times[Math.floor((step / 100) * times.length)]);
        return new Date(time - Number(isJustBefore)).toISOString();
      });
      // Readers at different times must not disturb each other.
      const answers = await Promise.all(asked.map(asOf => answersOf(book, games, asOf)));
      for (const [index, asOf] of asked.entries()) {
        for (const [question, answer] of Object.entries(await freshAnswers(store, games, asOf))) {
          // By a slow clock a league took a game before it began. A fresh store misses that game, and refuses to go on.
          const missesGame = answer === 'history.damaged' && !/^(view|series)/.test(question);
          if (!missesGame) expect(answers[index][question], `${question} as of ${asOf}`).toEqual(answer);
        }
      }
    }
  } finally {
    await book.close();
  }
}

/** Gives how many kinds of act were carried out, since a story of refusals would prove nothing. */
async function expectOn(newStore: () => Promise<string | undefined>, numRuns: number) {
  const done = new Set<string>();
  await fc.assert(
    fc.asyncProperty(stories, async story => play(story, await newStore(), done)),
    { numRuns },
  );
  return done.size;
}

test('the past equals a fresh store, on SQLite', async () => {
  expect(await expectOn(async () => undefined, rounds(2))).toBeGreaterThan(10);
});

test('the past equals a fresh store, on EventStoreDB', async () => {
  expect(await expectOn(async () => (await standIn()).direct, rounds(1))).toBeGreaterThan(10);
});

describeWithPostgres('on PostgreSQL', cluster => {
  test('the past equals a fresh store', async () => {
    expect(await expectOn(() => cluster().newDatabase(), rounds(1))).toBeGreaterThan(10);
  });
});

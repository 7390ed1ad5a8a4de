import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { bowling } from '../dist/domain/bowling/decider.js';
import { openScorebook } from '../dist/index.js';
import { findPostgres, startCluster } from '../test/store/throwaway-postgres.js';
import { cachedSender, emmettOnPostgres, emmettOnSqlite, handlerSender } from './emmett.js';
import { interleave, newFolder, perSecond, ratio, report, target, times } from './measure.js';

const frames = [[7, 2], [9, 1], [10], [6, 3], [8, 2], [5, 4], [10], [7, 3], [9, 0], [8, 2, 7]];
/** Scales the number of games that each lane bowls in a round. */
const size = Number(process.env.SCOREBOOK_BENCH_SIZE ?? 1);
const scaled = games => Math.ceil(games * size);

/** The game that every contender bowls: one command to start it and one for each ball. */
function gameOf(bowlers) {
  const opener = { type: 'StartBowling', bowlers: ['Ada', ...times(bowlers - 1, at => `Bowler ${at + 2}`)] };
  const balls = frames.flatMap(frame => times(bowlers, () => frame).flat()).map(pins => ({ type: 'RollBall', pins }));
  return { opener, balls, length: 1 + balls.length };
}

const newId = () => randomBytes(8).toString('hex');

async function inLanes(lanes, games, bowlGame) {
  const lane = async () => {
    for (let game = 0; game < games; game++) await bowlGame();
  };
  await Promise.all(times(lanes, lane));
}

async function bowl(book, { opener, balls }) {
  const { game } = await book.create(opener);
  for (const ball of balls) await book.send(game, ball);
  return game;
}

const scorebook = (book, script, lanes, games) => async () => {
  const rate = await perSecond(lanes * games * script.length, () => inLanes(lanes, games, () => bowl(book, script)));
  await book.list({ limit: 1 });
  return rate;
};

const scorebookListed = (book, script, lanes, games) => () =>
  perSecond(lanes * games * script.length, async () => {
    await inLanes(lanes, games, () => bowl(book, script));
    await book.list({ limit: 1 });
  });

// In step, because Emmett's one SQLite connection fails when an append begins while another is committing.
const emmett = (send, script, lanes, games) => () =>
  perSecond(lanes * games * script.length, async () => {
    for (let game = 0; game < games; game++) {
      const ids = times(lanes, () => `game-${newId()}`);
      for (const command of [script.opener, ...script.balls]) await Promise.all(ids.map(id => send(id, command)));
    }
  });

/** Bare inserts of a game's real lines, one row for each lane in every commit. */
function raw(lines, lanes, games) {
  const database = new DatabaseSync(join(newFolder(), 'raw.db'));
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE events (game TEXT, revision INTEGER, line TEXT, UNIQUE (game, revision))`);
  const insert = database.prepare('INSERT INTO events VALUES (?, ?, ?)');
  const bowlGames = () => {
    const ids = times(lanes, newId);
    for (const [revision, line] of lines.entries()) {
      database.exec('BEGIN IMMEDIATE');
      for (const id of ids) insert.run(id, revision, line);
      database.exec('COMMIT');
    }
  };
  return () => perSecond(lanes * games * lines.length, () => times(games, bowlGames));
}

async function race(title, { book, peers, bowlers = 1, lanes, ...work }, goals) {
  const [script, games, peerGames] = [gameOf(bowlers), scaled(work.games), scaled(work.peerGames ?? 0)];
  const withRaw = goals.raw !== undefined;
  const lines = (await book.export(await bowl(book, script))).trim().split('\n');
  const results = await interleave({
    'Scorebook, with its read models': scorebookListed(book, script, lanes, games),
    'Scorebook, commands alone': scorebook(book, script, lanes, games),
    ...(withRaw && { Raw: raw(lines, lanes, games) }),
    ...(peers.length > 0 && {
      'Emmett, command handler': emmett(handlerSender(peers[0].store, bowling), script, lanes, peerGames),
      'Emmett, appending from cached state': emmett(cachedSender(peers[1].store, bowling), script, lanes, peerGames),
    }),
  });
  await Promise.all([book, ...peers].map(each => each.close()));
  report(title, 'commands a second', results);
  const over = other => ratio(results['Scorebook, with its read models'], results[other]);
  if (withRaw) target('over raw', over('Raw'), { atLeast: goals.raw });
  if (peers.length === 0) return;
  target("over Emmett's command handler", over('Emmett, command handler'), { atLeast: goals.emmett });
  target('over Emmett from cached state', over('Emmett, appending from cached state'), { atLeast: 1 });
}

const onSqlite = async () => ({
  book: await openScorebook({ data: newFolder() }),
  peers: [await emmettOnSqlite(newFolder()), await emmettOnSqlite(newFolder())],
});

export async function serial() {
  const work = { ...(await onSqlite()), lanes: 1, games: 100, peerGames: 20 };
  await race('Durable commands, one at a time, SQLite', work, { raw: 0.56, emmett: 3 });
}

export async function concurrent() {
  const work = { ...(await onSqlite()), lanes: 64, games: 10, peerGames: 2 };
  await race('Durable commands, 64 games at once, SQLite', work, { raw: 0.55, emmett: 10 });
}

export async function fullGames() {
  const work = { book: await openScorebook({ data: newFolder() }), peers: [], bowlers: 12, lanes: 64, games: 2 };
  await race('Durable commands, 64 games of 12 bowlers at once, SQLite', work, { raw: 0.45 });
}

export async function postgres() {
  const binaries = findPostgres();
  if (!binaries) return console.log('\nPostgreSQL is not installed, so its benchmark was left out.');
  const cluster = await startCluster(binaries);
  try {
    const book = await openScorebook({ data: newFolder(), store: await cluster.newDatabase() });
    const peers = [
      await emmettOnPostgres(await cluster.newDatabase()),
      await emmettOnPostgres(await cluster.newDatabase()),
    ];
    const work = { book, peers, lanes: 64, games: 5, peerGames: 1 };
    await race('Durable commands, 64 games at once, PostgreSQL', work, { emmett: 3 });
  } finally {
    await cluster.remove();
  }
}

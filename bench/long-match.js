import assert from 'node:assert';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { plan } from '../dist/bot/planner.js';
import { tetris } from '../dist/domain/tetris/decider.js';
import { evolve } from '../dist/domain/tetris/evolve.js';
import { openScorebook } from '../dist/index.js';
import { emmettOnSqlite, handlerSender } from './emmett.js';
import { interleave, milliseconds, newFolder, ratio, report, target } from './measure.js';

const players = ['A', 'B', 'C', 'D'];
const shift = turn => ({ type: turn % 2 ? 'MoveLeft' : 'MoveRight', player: 'A' });

async function startMatch(book) {
  const settings = { rules: 'guideline', tickMs: 60_000, lockDelayMs: 60_000, seed: 1 };
  const { game } = await book.create({ type: 'HostMatch', players: players.length, ...settings });
  for (const player of players) await book.send(game, { type: 'JoinMatch', player });
  return game;
}

/** Four bots play until the match has 100,000 events. */
export async function playLong(book) {
  const game = await startMatch(book);
  for (let view = await book.view(game); view.revision < 100_000; view = await book.view(game)) {
    await Promise.all(players.flatMap(player => plan(view, player)).map(input => book.send(game, input)));
  }
  return game;
}

async function eachOf(count, send) {
  const total = await milliseconds(async () => {
    for (let turn = 0; turn < count; turn++) await send(shift(turn));
  });
  return total / count;
}

export async function longMatch() {
  const data = newFolder();
  const book = await openScorebook({ data, clock: false });
  const game = await playLong(book);
  const { revision } = await book.view(game);

  const peerFolder = newFolder();
  const peer = await emmettOnSqlite(peerFolder);
  const lines = (await book.export(game)).trim().split('\n');
  for (let start = 0; start < lines.length; start += 1000) {
    const events = lines.slice(start, start + 1000).map(line => JSON.parse(line));
    await peer.store.appendToStream(
      `match-${game}`,
      events.map(({ type, data }) => ({ type, data })),
    );
  }
  lines.length = 0;

  const cold = ask => async () => {
    // This measures a whole replay, and `cold` what snapshots save.
    rmSync(join(data, 'snapshots'), { recursive: true, force: true, maxRetries: 3 });
    const fresh = await openScorebook({ data, clock: false });
    return milliseconds(() => ask(fresh)).finally(() => fresh.close());
  };
  const fold = { evolve, initialState: () => tetris.initial };
  const reading = await interleave({
    'Scorebook, replay to the last view': cold(async fresh =>
      assert.equal((await fresh.view(game)).revision, revision),
    ),
    'Scorebook, full audit': cold(async fresh => assert((await fresh.audit(game)).ok)),
    'Emmett, read and fold': async () => {
      const fresh = await emmettOnSqlite(peerFolder);
      return milliseconds(() => fresh.store.aggregateStream(`match-${game}`, fold)).finally(fresh.close);
    },
  });
  report(`A match of ${revision + 1} events, from a newly opened store`, 'ms', reading);
  const [replay, audit, peerReplay] = Object.values(reading);
  target('times faster than Emmett', ratio(peerReplay, replay), { atLeast: 4 });
  target('audit over replay', ratio(audit, replay), { atMost: 4 });

  const young = await startMatch(book);
  const sendToPeer = handlerSender(peer.store, tetris);
  const writing = await interleave({
    'Scorebook, a new match': () => eachOf(500, input => book.send(young, input)),
    'Scorebook, the long match': () => eachOf(500, input => book.send(game, input)),
    'Emmett, the long match': () => eachOf(2, input => sendToPeer(`match-${game}`, input)),
  });
  report('One command', 'ms', writing);
  const [onNew, onLong] = Object.values(writing).map(({ median }) => median);
  target('long over new', onLong / onNew, { atMost: 1.5 });
  await book.close();
  peer.close();
}

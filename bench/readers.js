import assert from 'node:assert';
import { connect } from '../dist/client/index.js';
import { openScorebook } from '../dist/index.js';
import { playLong } from './long-match.js';
import { figure, interleave, milliseconds, newFolder, report, target, times } from './measure.js';
import { sheetOf } from './scale.js';
import { serveScorebook } from './scorebook-process.js';

const games = 20_000;

async function withBook(data, use) {
  const book = await openScorebook({ data, clock: false });
  return use(book).finally(() => book.close());
}

async function withServer(data, use) {
  const server = await serveScorebook(data);
  const client = connect(server.url);
  try {
    return await use(client, server.url);
  } finally {
    await client.close();
    await server.stop();
  }
}

async function afterRestart() {
  const data = newFolder();
  const game = await withBook(data, playLong);
  const crowd = count => () =>
    withServer(data, async client => {
      await client.publicKey();
      return milliseconds(() => Promise.all(times(count, () => client.view(game))));
    });
  const results = await interleave({ 'one reader': crowd(1), '40 readers': crowd(40) }, 5);
  report('The view of a match of 100,000 events, from a new server', 'ms', results);
  target('40 over one', results['40 readers'].median / results['one reader'].median, { atMost: 2 });
}

async function standings() {
  const data = newFolder();
  await withBook(data, book => book.import(Buffer.from(sheetOf(games))));

  await withServer(data, async (client, url) => {
    const ask = async (query = '') =>
      assert((await (await fetch(`${url}/api/standings?limit=1${query}`)).json()).bowlers);
    const start = () => client.create({ type: 'StartBowling', bowlers: ['Bowler 0'] });
    // Totals are kept for each span of dates, and each of these spans takes in every game.
    let year = 1950;
    const askAnew = () => ask(`&from=${year++}-01-01`);
    const results = await interleave({
      'a table that nobody has asked for': () => milliseconds(askAnew),
      unchanged: () => ask().then(() => milliseconds(ask)),
      async 'after one more game'() {
        const { game, token } = await start();
        await client.send(game, { type: 'RecordTotal', bowler: 'Bowler 0', total: 150 }, { token });
        return milliseconds(ask);
      },
    });
    report(`The standings of ${figure(games)} games`, 'ms', results);
    const [whole, unchanged, changed] = Object.values(results).map(({ median }) => median);
    target('unchanged over whole', unchanged / whole, { atMost: 0.1 });
    target('changed over whole', changed / whole, { atMost: 0.1 });

    const ballBeside = count => async () => {
      const { game, token } = await start();
      const tables = Promise.all(times(count, askAnew));
      await client.view(game);
      return milliseconds(() => client.send(game, { type: 'RollBall', pins: 7 }, { token })).finally(() => tables);
    };
    report('A ball', 'ms', await interleave({ alone: ballBeside(0), 'beside ten whole tables': ballBeside(10) }));
  });
}

export async function readers() {
  await afterRestart();
  await standings();
}

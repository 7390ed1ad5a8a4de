import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { openScorebook } from '../dist/index.js';
import { emmettOnSqlite } from './emmett.js';
import { interleave, newFolder, percentile, report, target } from './measure.js';

// The system's monotonic clock, which all processes share.
const now = () => Number(process.hrtime.bigint()) / 1e6;

/** `send` resolves with the time at which the subscriber had the event. The delay includes the commit itself. */
const p99 = (count, pauseMs, send) => async () => {
  const delays = [];
  while (delays.length < count) {
    await sleep(pauseMs);
    const start = now();
    delays.push((await send()) - start);
  }
  return percentile(delays, 0.99);
};

export async function latency() {
  const data = newFolder();
  const book = await openScorebook({ data });
  const dispute = { type: 'OpenDispute', by: 'Ada', against: 'Ada', reason: 'A test' };
  const [near, far] = await Promise.all([1, 2].map(() => book.create({ type: 'StartBowling', bowlers: ['Ada'] })));
  let heard = () => {};
  const sendAndHear = async send => {
    const hearing = new Promise(resolve => (heard = resolve));
    await send();
    return hearing;
  };

  book.events(near.game, { after: 0 }).subscribe(() => heard(now()));
  const subscriber = fork(new URL('subscriber.js', import.meta.url), [data, far.game]);
  await once(subscriber, 'message');
  subscriber.on('message', time => heard(time));

  const peer = await emmettOnSqlite(newFolder());
  const consumer = peer.store.consumer({ pulling: { pullingFrequencyInMs: 1 } });
  consumer.processor({ processorId: 'bench', eachMessage: () => heard(now()) });
  const consuming = consumer.start();
  const append = () => peer.store.appendToStream('game-1', [{ type: 'DisputeOpened', data: dispute }]);

  const results = await interleave(
    {
      'Scorebook, one process': p99(200, 5, () => sendAndHear(() => book.send(near.game, dispute))),
      'Scorebook, two processes': p99(200, 5, () => sendAndHear(() => book.send(far.game, dispute))),
      'Emmett, one process, polling': p99(10, 5, () => sendAndHear(append)),
    },
    5,
  );
  subscriber.kill();
  await Promise.all([consumer.close(), consuming, book.close()]);

  report('From sending a command to its event at a subscriber', 'ms at p99', results);
  const [one, two] = Object.values(results).map(({ median }) => median);
  target('one process', one, { atMost: 5 });
  target('two processes', two, { atMost: 20 });
}

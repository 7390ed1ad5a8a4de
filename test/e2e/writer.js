// Sends inputs to one player of each match, and prints the last event of each once it is acknowledged.
import { writeSync } from 'node:fs';
import { openScorebook } from '../../dist/index.js';

const [data, player, count, ...games] = process.argv.slice(2);
const book = await openScorebook({ data, clock: false });

async function write(game) {
  for (let turn = 0; turn < Number(count); turn++) {
    // A hard drop causes several events, so that there is a command to cut in half.
    const type = turn % 40 === 1 ? 'HardDrop' : ['MoveLeft', 'MoveRight'][turn % 2];
    const { revision, events } = await book.send(game, { type, player });
    writeSync(1, `${game} ${revision} ${events.at(-1).hash}\n`);
  }
}

await Promise.all(games.map(write));
await book.close();

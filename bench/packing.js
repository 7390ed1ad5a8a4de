import { gzipSync } from 'node:zlib';
import { playBot } from '../dist/bot/play.js';
import { connect } from '../dist/client/index.js';
import { figure, newFolder, target } from './measure.js';
import { serveScorebook } from './scorebook-process.js';

/** A battle in real time, with the server's own random stones, since a seed or a fast clock would flatter the figure. */
export async function packing() {
  const server = await serveScorebook(newFolder());
  const client = connect(server.url);
  const { game } = await client.create({ type: 'HostMatch', rules: 'guideline', players: 4, timeLimitMs: 60_000 });
  await Promise.all([7, 8, 9, 10].map(speed => playBot(client, game, { name: `Bot ${speed}`, speed })));
  const [plain, packed] = [await client.export(game), await client.export(game, { format: 'packed' })];
  await client.close();
  await server.stop();

  const stones = plain.match(/"type":"StoneLocked"/g).length;
  const each = bytes => figure(bytes.length / stones);
  console.log(
    `\nA finished match of ${stones} stones: ${each(plain)} bytes a stone, and ${each(gzipSync(plain))} gzipped`,
  );
  target('packed, bytes a stone', packed.length / stones, { atMost: 20 });
}

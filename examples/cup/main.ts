// The host's program. It finds the store as the terminal does: by SCOREBOOK_DATA and SCOREBOOK_STORE.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { openScorebook, ScorebookError } from 'scorebook';
import { asText } from './bracket.js';
import { cup } from './cup.js';
import { advance, giveWalkover, isHosted, read, run } from './host.js';
import { answer, seatPath } from './site.js';
import { falseResults } from './workflow.js';

const usage = 'Use one of: serve [PORT [PUBLIC_URL]], advance CUP, check CUP, walkover CUP PLAYER REASON';
const [command, ...words] = process.argv.slice(2);
const { SCOREBOOK_DATA: data, SCOREBOOK_STORE: store } = process.env;
const book = await openScorebook({ data, store, games: [cup], clock: command === 'serve' });

/** Scorebook's page and API, the cups' own addresses, and the workflow. It can be stopped in any way, at any time. */
async function serve(port = '7300', publicUrl?: string): Promise<void> {
  const { createHandler } = await import('scorebook/server');
  const scores = await createHandler(book, { publicUrl });
  const secret = scores.operatorToken;
  const server = createServer((request, response) => {
    if (!request.url?.startsWith('/cups/')) return scores.request(request, response);
    answer(book, secret, request, response).catch((error: Error) => {
      response.writeHead(error instanceof ScorebookError && error.code === 'game.unknown' ? 404 : 500).end();
    });
  });
  await once(
    server.on('upgrade', scores.upgrade).listen(Number(port), publicUrl ? undefined : '127.0.0.1'),
    'listening',
  );
  const base = new URL(publicUrl ?? `http://127.0.0.1:${(server.address() as AddressInfo).port}`).origin;
  console.log(`Serving ${base}. The operator's token is ${secret}`);
  run(book, `cup host on ${base}`);

  for await (const { event } of book.feed({ kind: 'cup' })) {
    if (event.type !== 'CupDrawn' || (await book.view(event.game)).status !== 'playing') continue;
    if (!(await isHosted(book, event.game))) continue;
    console.log(`${event.data.title}: ${base}/cups/${event.game}`);
    for (const player of event.data.draw)
      if (player) console.log(`  ${player}: ${base}${seatPath(secret, event.game, player)}`);
  }
}

async function runOnCup(start?: string, player?: string, reason?: string): Promise<void> {
  const isWalkover = command === 'walkover' && player !== undefined && reason !== undefined;
  if (start === undefined || !(isWalkover || command === 'advance' || command === 'check')) throw new Error(usage);
  const id = await book.find(start);
  if ((await book.view(id)).kind !== 'cup') throw new Error(`Game ${id} is not a cup.`);
  if (command === 'check') {
    const faults = falseResults(await read(book, id));
    if (faults.length > 0) throw new Error(faults.join('\n'));
    return console.log("Every result in the cup is that of its set's history.");
  }
  if (!(await isHosted(book, id))) throw new Error(`Cup ${id} was not drawn in the terminal or by the operator.`);
  await advance(book, id);
  if (isWalkover) await giveWalkover(book, id, player, reason);
  await advance(book, id);
  console.log(asText(await read(book, id)));
}

try {
  await (command === 'serve' ? serve(...words) : runOnCup(...words));
  await book.close();
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

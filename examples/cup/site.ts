// The cup's own addresses: its live bracket, and one link for each player that always leads to their present set.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { distinctUntilChanged, map } from 'rxjs';
import { asHtml, page } from './bracket.js';
import { isHosted, setOf, watch, type Book } from './host.js';

/** Only someone who has the secret can work out a player's link. */
export function seatPath(secret: string, cup: string, player: string): string {
  return `/cups/${cup}/${createHmac('sha256', secret).update(`${cup} ${player}`).digest('hex').slice(0, 32)}`;
}

/** Answers a request under /cups/. */
export async function answer(
  book: Book,
  secret: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [path = ''] = (request.url ?? '').split('?');
  const [, , id = '', part] = path.split('/');
  const cup = await book.view<'cup'>(id);
  const isHidden = (await book.list({ kind: 'cup', hidden: true })).some(({ game }) => game === id);
  if (cup.kind !== 'cup' || isHidden || !(await isHosted(book, id)))
    return void response.writeHead(404).end('There is no such cup.');
  if (part === undefined) return void response.writeHead(200, { 'content-type': 'text/html' }).end(page);

  if (part === 'live') {
    response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    const watching = watch(book, id)
      .pipe(map(asHtml), distinctUntilChanged())
      .subscribe({ next: html => response.write(`data: ${html}\n\n`), error: () => response.end() });
    if (response.destroyed) watching.unsubscribe();
    return void response.on('close', () => watching.unsubscribe());
  }

  const player = cup.draw.find(name => name !== null && isSame(seatPath(secret, id, name), path));
  if (!player) return void response.writeHead(404).end('This is no link of this cup. Ask the host for yours.');
  const game = setOf(cup, player);
  const seat = game && (await book.invitations(game)).find(invitation => invitation.player === player);
  const location = game ? `/games/${game}${seat ? `#invite=${seat.token}` : ''}` : `/cups/${id}`;
  response.writeHead(303, { location, 'cache-control': 'no-store' }).end();
}

function isSame(one: string, other: string): boolean {
  const [a, b] = [Buffer.from(one), Buffer.from(other)];
  return a.length === b.length && timingSafeEqual(a, b);
}

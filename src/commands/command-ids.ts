import { randomBytes } from 'node:crypto';
import type { Author } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { canonical, sha256 } from '../history/chain.js';
import type { EventStore, Page } from '../store/event-store.js';
import { damagedHistory, parseEvent } from '../history/line.js';
import type { Request } from './pending-commit.js';

const longest = 256;
// Repeating a guest's create or join gives its token again, so whoever guessed the id would get that token.
const shortestForGuest = 16;
const gameIdLength = 16;

/** Histories are public, so they hold only the hash of an id. Each actor behind a sender has ids of their own. */
export function hashCommandId({ sender, actor }: Author, commandId: string): string {
  const shortest = sender === 'guest' ? shortestForGuest : 1;
  if (typeof commandId !== 'string' || commandId.length < shortest || commandId.length > longest) {
    const message = `This command id must be text of ${shortest} to ${longest} characters, such as a UUID.`;
    throw new ScorebookError('command.invalid', message);
  }
  // A sender holds no space and an actor no line break, so no two authors give the same text.
  const author = actor === undefined ? sender : `${sender} ${actor}`;
  return sha256(`${author}\n${commandId}`);
}

/** A create that is sent again must come to the same game. */
export function gameIdFor(hashedId: string | undefined): string {
  return (hashedId ?? randomBytes(gameIdLength).toString('hex')).slice(0, gameIdLength);
}

/** The lines that a request caused when it was first sent: its first command's, and those of the follow-ups. */
export async function firstResult(
  store: Pick<EventStore, 'read'>,
  game: string,
  storedAt: number,
  request: Request,
): Promise<Page> {
  const lines: string[] = [];
  for await (const page of store.read(game, storedAt)) {
    for (const line of page) {
      const { command } = parseEvent(line, game, storedAt + lines.length);
      if (lines.length > 0 && command && command.sender !== 'rules') return lines;
      if (lines.length === 0 && canonical([command?.body]) !== canonical([request.commands[0]])) {
        const message = `This command id was used for another command, at revision ${storedAt} of game ${game}.`;
        throw new ScorebookError('command.id-reused', message);
      }
      lines.push(line);
    }
  }
  if (lines.length === 0) throw damagedHistory(game, storedAt);
  return lines;
}

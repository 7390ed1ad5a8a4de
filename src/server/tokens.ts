import { timingSafeEqual } from 'node:crypto';
import type { Sender } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Keys } from '../operations/access/keys.js';

export type Bearer = Extract<Sender, 'operator' | 'host' | `seat:${number}`>;

const shape = /^(operator|host|seat-[1-9]\d{0,8})\.[\w-]+$/;

/** A token names a sender and proves it for one game. What that sender may do is for the command handler to say. */
export class Tokens {
  readonly operator: string;

  constructor(private readonly mac: Keys['mac']) {
    this.operator = this.issue('', 'operator');
  }

  issue(game: string, bearer: Bearer): string {
    const claim = bearer === 'operator' ? bearer : `${bearer} ${game}`;
    return `${bearer.replace(':', '-')}.${this.mac(claim)}`;
  }

  /** No token makes a guest. A wrong one is refused, so that its holder learns of it. */
  senderOf(game: string, token: string | undefined): Sender {
    if (token === undefined) return 'guest';
    const bearer = this.bearerOf(game, token);
    if (bearer) return bearer;
    throw invalidToken();
  }

  bearerOf(game: string, token: string): Bearer | undefined {
    const bearer = shape.exec(token)?.[1]?.replace('-', ':') as Bearer | undefined;
    return bearer && equal(token, this.issue(game, bearer)) ? bearer : undefined;
  }

  requireOperator(token: string | undefined, deed: string): void {
    if (token !== undefined && equal(token, this.operator)) return;
    const message = `${deed} needs the operator's token, which "scorebook serve" prints when it starts.`;
    throw new ScorebookError(token === undefined ? 'access.token-needed' : 'access.forbidden', message);
  }
}

export function invalidToken(): ScorebookError {
  return new ScorebookError('access.invalid-token', 'This token was not given out for this game by this server.');
}

function equal(given: string, right: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(right)];
  return a.length === b.length && timingSafeEqual(a, b);
}

import type { Access } from '../client/access.js';
import type { Part } from '../operations/series/service.js';
import { playerOf } from '../commands/judge.js';
import { seatOf } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Context } from './context.js';
import { invalidToken, type Bearer } from './tokens.js';

/**
 * What a token is worth in a game. It may be that game's or an earlier one's of its series, since a part is carried
 * forwards, and never back.
 */
export async function accessTo(context: Context, game: string, token: string): Promise<Access> {
  const { commands, tokens } = context;
  const aggregate = await commands.load(game);
  const { sender } = await partIn(context, game, token);
  const player = playerOf(aggregate, sender) ?? null;
  if (player === null && seatOf(sender) !== undefined) {
    throw new ScorebookError('access.forbidden', 'This token is for a seat that was given up.');
  }
  const role = sender === 'host' || sender === 'operator' ? sender : 'player';
  return { role, player, token: tokens.issue(game, sender as Bearer) };
}

async function partIn(context: Context, game: string, token: string): Promise<Part> {
  const { series, tokens } = context;
  const sender = tokens.bearerOf(game, token);
  if (sender) return { game, sender };
  const before = await series.before(game);
  if (before === undefined) throw invalidToken();
  return series.carry(await partIn(context, before, token), game);
}

import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { action, query } from '../../runtime/operation.js';
import { CommandService } from '../games/command-service.js';
import { GameQueries } from '../games/game-queries.js';
import { game } from '../inputs.js';
import { KeyRing } from './keys.js';
import { holderInSeries, host, playerAt } from './rules.js';
import type { Bearer } from './tokens.js';

/** What a token is worth in a game. */
export interface Access {
  readonly role: 'operator' | 'host' | 'player';
  readonly player: string | null;
  /** The token for that very game. */
  readonly token: string;
}

/** What lets one player take the seat that is kept for them. */
export interface Invitation {
  readonly player: string;
  /** It goes with their `JoinMatch`, and is their token from then on. */
  readonly token: string;
}

/** Checks the caller's token, and changes nothing. A token of an earlier game of a series gives this game's. */
export const access = action({
  options: { game: z.string().optional().describe("Without it, only the operator's token is good.") },
  access: holderInSeries,
  http: { route: 'GET /api/access', id: 'checkToken' },
  thread: 'main',
  needs: { keys: KeyRing, commands: CommandService },
  async run({ game }, { keys, commands }, { role, sender }): Promise<Access> {
    if (role === 'local') throw new ScorebookError('access.token-needed', 'There is no token to check.');
    const player = game === undefined ? null : playerAt(await commands.load(game), sender);
    const token = (await keys.get()).tokens.issue(game ?? '', sender as Bearer);
    return { role: role as Access['role'], player, token };
  },
});

/** The token of each invited player whose seat is still theirs, in seat order. */
export const invitations = query({
  args: [game],
  access: host,
  http: { route: 'GET /api/games/:game/invitations', id: 'listInvitations', wrap: 'invitations' },
  thread: 'main',
  needs: { keys: KeyRing, commands: CommandService, games: GameQueries },
  async run({ game }, { keys, commands, games }): Promise<Invitation[]> {
    const { rulebook, state } = await commands.load(game);
    const { tokens } = await keys.get();
    for await (const [first] of games.history(game)) {
      // In a later round the players bring the tokens that they have. Its host must not come by them.
      if (first?.command?.follows) return [];
      break;
    }
    return (rulebook.seats?.invited(state) ?? []).flatMap((player, index) => {
      const seat = index + 1;
      return rulebook.seats?.holder(state, seat) === player
        ? [{ player, token: tokens.issue(game, `seat:${seat}`) }]
        : [];
    });
  },
});

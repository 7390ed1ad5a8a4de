import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import { action } from '../runtime/operation.js';
import { CommandService } from '../services/games/command-service.js';
import { GameQueries } from '../services/games/game-queries.js';
import { game } from './inputs.js';
import { Issuer } from '../services/access/issuer.js';
import { holderInSeries, host, playerAt } from './access/playing-rules.js';

/** What a token is worth. */
export interface Access {
  readonly role: 'operator' | 'member' | 'secretary' | 'lane' | 'host' | 'player';
  readonly player: string | null;
  /** In a game, the token for that very game. */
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
  options: { game: z.string().optional().describe("Without it, a host's or a player's token is no good.") },
  access: holderInSeries,
  http: { route: 'GET /api/access', id: 'checkToken' },
  thread: 'main',
  needs: { issuer: Issuer, commands: CommandService },
  async run({ game }, { issuer, commands }, call): Promise<Access> {
    const { role, sender } = call;
    if (role === 'local') throw new ScorebookError('access.token-needed', 'There is no token to check.');
    const player = game === undefined ? null : playerAt(await commands.load(game), sender);
    const token = game === undefined ? call.token : await issuer.forCaller(game, sender, call);
    return { role: role as Access['role'], player, token: token ?? '' };
  },
});

/** The token of each invited player whose seat is still theirs, in seat order. */
export const invitations = action({
  args: [game],
  access: host,
  http: { route: 'GET /api/games/:game/invitations', id: 'listInvitations', wrap: 'invitations' },
  thread: 'main',
  needs: { issuer: Issuer, commands: CommandService, games: GameQueries },
  async run({ game }, { issuer, commands, games }, call): Promise<Invitation[]> {
    const { rulebook, state } = await commands.load(game);
    for await (const [first] of games.history(game)) {
      // In a later round the players bring the tokens that they have. Its host must not come by them.
      if (first?.command?.follows) return [];
      break;
    }
    const open: Invitation[] = [];
    for (const [index, player] of (rulebook.seats?.invited(state) ?? []).entries()) {
      const seat = index + 1;
      if (rulebook.seats?.holder(state, seat) === player)
        open.push({ player, token: await issuer.inGame(game, `seat:${seat}`, call) });
    }
    return open;
  },
});

import { sentence } from '../commands/fields.js';
import { weekWith } from '../domain/league/state.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { unknownGame } from '../history/line.js';
import { isIdOf } from '../history/streams.js';
import type { Hiding } from '../projections/hidden.js';
import { action } from '../runtime/operation.js';
import { operator } from './access/rules.js';
import { CommandService } from '../services/games/command-service.js';
import { game } from './inputs.js';
import { LeagueReader } from '../services/leagues/reader.js';
import { WriteLock } from '../services/leagues/write-lock.js';
import { Scopes } from '../services/scopes.js';
import { HiddenGames } from '../services/hiding/hidden-games.js';

export interface Visibility {
  readonly game: string;
  /** Why and when it was hidden, or null if it is not. */
  readonly hidden: Hiding | null;
}

/** Takes a game out of lists, tables, displays and public reading. Its history stays. */
export const hide = action({
  args: [game],
  options: { reason: sentence.describe('Why. It must be given, and only the operator can read it.') },
  access: operator,
  http: { route: 'POST /api/games/:game/hide', id: 'hideGame', body: 'options' },
  thread: 'main',
  needs: { hidden: HiddenGames, scopes: Scopes, leagues: LeagueReader, commands: CommandService, lock: WriteLock },
  async run({ game, reason }, { hidden, scopes, leagues, commands, lock }, { actor }): Promise<Visibility> {
    await requireStored(scopes, game);
    return lock.hold(undefined, async () => {
      for await (const { state } of leagues.heads()) {
        if (weekWith(state, game) === undefined) continue;
        const message = `Game ${game} counts in ${state.name}, whose tables must stay open to checking. Release it from the league first.`;
        throw new ScorebookError('hide.in-league', message);
      }
      const hiding = { reason, at: new Date(commands.now()).toISOString(), actor };
      return { game, hidden: (await hidden.set(game, hiding)) ?? null };
    });
  },
});

/** Shows a hidden game again. */
export const unhide = action({
  args: [game],
  access: operator,
  http: { route: 'POST /api/games/:game/unhide', id: 'unhideGame' },
  thread: 'main',
  needs: { hidden: HiddenGames, scopes: Scopes },
  async run({ game }, { hidden, scopes }): Promise<Visibility> {
    await requireStored(scopes, game);
    await hidden.set(game, undefined);
    return { game, hidden: null };
  },
});

/** A game that cannot be read can be hidden too. */
async function requireStored(scopes: Scopes, game: string): Promise<void> {
  if (!isIdOf('game', game)) throw unknownGame(game);
  await scopes.game(game);
}

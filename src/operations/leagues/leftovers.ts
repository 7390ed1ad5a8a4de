import { gamesEverTaken } from '../../domain/league/state.js';
import { hasCode, type ScorebookError } from '../../errors/scorebook-error.js';
import { leagueStream } from '../../history/league-stream.js';
import { parseEvent } from '../../history/line.js';
import type { EventStore } from '../../store/event-store.js';
import type { CommandService } from '../games/command-service.js';
import type { LeagueReader } from './reader.js';

const reason = 'It was stored for a league, which did not take it.';

interface Unfinished {
  readonly deeds: readonly string[];
  /** A cursor from before the first of them. */
  readonly since?: string | undefined;
}

/** Abandons the games that some deeds stored and no league took, so that they are in nobody's average. */
export async function abandonLeftovers(
  store: EventStore,
  commands: CommandService,
  leagues: LeagueReader,
  unfinished: Unfinished,
): Promise<void> {
  const created = await gamesCreatedBy(store, unfinished);
  const unreadable = new Map<string, ScorebookError>();
  for await (const { state } of created.size > 0 ? leagues.heads(unreadable) : [])
    for (const game of gamesEverTaken(state)) created.delete(game);

  const abandon = (game: string): Promise<unknown> =>
    commands
      .send(game, [{ type: 'AbandonGame', reason }], { sender: 'local', via: 'leftover' })
      .catch((error: unknown) => {
        if (!hasCode(error, 'bowling.abandoned')) throw error;
      });
  const leftovers = [...created].filter(([, league]) => !unreadable.has(league));
  const failure = (await Promise.allSettled(leftovers.map(([game]) => abandon(game)))).find(it => 'reason' in it);
  if (failure) throw failure.reason;
}

/** Each with the stream of the league that it names. */
async function gamesCreatedBy(store: EventStore, { deeds, since }: Unfinished): Promise<Map<string, string>> {
  const created = new Map<string, string>();
  try {
    for await (const { events } of store.feed(since)) {
      for (const { game, line } of events.filter(each => deeds.some(deed => each.line.includes(`"deed":"${deed}"`)))) {
        const { revision, data } = parseEvent(line, game);
        if (revision === 0 && 'league' in data) created.set(game, leagueStream(String(data.league)));
      }
    }
  } catch (error) {
    // The store was copied, or has lost its last events. Its leftovers count in no league all the same.
    if (!hasCode(error, 'store.invalid-cursor')) throw error;
  }
  return created;
}

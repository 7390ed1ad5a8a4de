import { gamesEverTaken, weekWith } from '../../domain/league/state.js';
import { hasCode, type ScorebookError } from '../../errors/scorebook-error.js';
import { leagueStream } from '../../history/league-stream.js';
import { parseEvent } from '../../history/line.js';
import type { EventStore } from '../../store/event-store.js';
import type { CommandService } from '../games/command-service.js';
import type { LeagueReader } from './reader.js';

const reason = 'It was stored for a league, which did not take it.';

const reinstating = { type: 'ReinstateGame', by: 'Scorebook', reason: 'The league was slow, and did take it.' };

export interface Unfinished {
  readonly deeds: readonly string[];
  /** A cursor from before the first of them. */
  readonly since?: string | undefined;
}

/**
 * Abandons the games that some deeds stored and no league took, so that they are in nobody's average. It brings back
 * those that were abandoned so while their deed had only stalled.
 */
export async function abandonLeftovers(
  store: EventStore,
  commands: CommandService,
  leagues: LeagueReader,
  unfinished: Unfinished,
): Promise<void> {
  const { created, cleared } = await gamesCreatedBy(store, unfinished);
  const sending = { sender: 'local', via: 'leftover' } as const;
  const unreadable = new Map<string, ScorebookError>();
  for await (const { state } of created.size > 0 ? leagues.heads(unreadable) : []) {
    for (const game of gamesEverTaken(state)) created.delete(game);
    const counted = [...cleared].filter(game => weekWith(state, game) !== undefined);
    for (const game of counted) await commands.send(game, [reinstating], sending);
  }

  const abandon = (game: string): Promise<unknown> =>
    commands.send(game, [{ type: 'AbandonGame', reason }], sending).catch((error: unknown) => {
      if (!hasCode(error, 'bowling.abandoned')) throw error;
    });
  const leftovers = [...created].filter(([, league]) => !unreadable.has(league));
  const failure = (await Promise.allSettled(leftovers.map(([game]) => abandon(game)))).find(it => 'reason' in it);
  if (failure) throw failure.reason;
}

/** Each with the stream of the league that it names. `cleared` are those that stand abandoned as leftovers. */
async function gamesCreatedBy(
  store: EventStore,
  { deeds, since }: Unfinished,
): Promise<{ created: Map<string, string>; cleared: Set<string> }> {
  const [created, cleared] = [new Map<string, string>(), new Set<string>()];
  try {
    for await (const { events } of store.feed(since)) {
      for (const { game, line } of events) {
        if (!created.has(game) && !deeds.some(deed => line.includes(`"deed":"${deed}"`))) continue;
        const { revision, type, data, command } = parseEvent(line, game);
        // What a sheet struck out on purpose has the id of its deed.
        if (type === 'GameAbandoned' && command?.via === 'leftover' && !command.deed) cleared.add(game);
        if (type === 'GameReinstated') cleared.delete(game);
        if (revision === 0 && 'league' in data) created.set(game, leagueStream(String(data.league)));
      }
    }
  } catch (error) {
    // The store was copied, or has lost its last events. Its leftovers count in no league all the same.
    if (!hasCode(error, 'store.invalid-cursor')) throw error;
  }
  return { created, cleared };
}

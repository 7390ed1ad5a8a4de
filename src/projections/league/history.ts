import type { Recorded } from '../../domain/history.js';
import { leagueEvents, type LeagueEvent } from '../../domain/league/events.js';
import { evolve } from '../../domain/league/evolve.js';
import { initial, type LeagueState } from '../../domain/league/state.js';
import type { EventSchema } from '../../history/line.js';
import { foldEvents, type Fold } from '../../history/fold.js';
import type { Season } from './season.js';
import type { Protest } from './view.js';

export const leagueSchema = {
  category: 'league',
  kind: 'league',
  opener: 'StartLeague',
  firstEvent: 'LeagueStarted',
  rulesVersion: 1,
  eventTypes: leagueEvents,
} as const satisfies EventSchema;

/** A league's own stream, folded. */
export interface LeagueHead {
  readonly stream: string;
  readonly revision: number;
  readonly hash: string;
  readonly state: LeagueState;
}

export const leagueFold: Fold<LeagueHead> = {
  types: [leagueSchema],
  initial: (_, first) => ({ stream: first.game, revision: -1, hash: '', state: initial }),
  typeOf: () => leagueSchema,
  evolve: ({ stream, state }, event) => ({
    stream,
    revision: event.revision,
    hash: event.hash,
    state: evolve(state, event as Recorded<LeagueEvent>),
  }),
};

/** Folds a league's own events, from revision 0. */
export function leagueOf(events: readonly Recorded[]): LeagueState {
  return foldEvents(leagueFold, events)?.state ?? initial;
}

export function protestsOf({ state, games }: Season): Protest[] {
  const protests = [...state.weeks].flatMap(([week, { games: taken }]) =>
    [...taken.values()].flatMap(({ game, number }) =>
      (games.get(game)?.disputes ?? []).map(dispute => ({ game, week, number, ...dispute })),
    ),
  );
  return protests.sort((a, b) => b.week - a.week);
}

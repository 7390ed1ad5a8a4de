import { refuse, type Command, type Decider, type Event } from './decider.js';
import { decideDispute, evolveDisputes, type Dispute, type DisputeCommand, type DisputeEvent } from './disputes.js';
import { emptyList, type PersistentList } from './persistent-list.js';

/** What the officials of any game may do, whatever its rules. */
export type OfficialCommand = DisputeCommand | { readonly type: 'AbandonGame'; readonly reason: string };
export type OfficialEvent =
  DisputeEvent | { readonly type: 'GameAbandoned'; readonly data: { readonly reason: string } };

export const officialEvents = { DisputeOpened: true, DisputeResolved: true, GameAbandoned: true } as const;

export function isOfficial(event: Event): event is OfficialEvent {
  return Object.hasOwn(officialEvents, event.type);
}

/** A game's own state, with what its officials have recorded. */
export interface Officiated {
  readonly game: unknown;
  /** The data of the first event. */
  readonly opening?: object;
  readonly disputes: PersistentList<Dispute>;
  readonly abandoned: boolean;
}

/** Adds disputes and abandoning to rules that know nothing of them. */
export function officiate(rules: Decider<unknown, Command, Event>): Decider<Officiated, Command, Event> {
  return {
    initial: { game: rules.initial, disputes: emptyList, abandoned: false },
    decide({ game, disputes, abandoned }, sent, given) {
      const command = sent as OfficialCommand;
      if (command.type === 'OpenDispute' || command.type === 'ResolveDispute') {
        return decideDispute(disputes, command, [...rules.scores(game).keys()]);
      }
      if (abandoned) return refuse('game.abandoned', 'This game was abandoned, so its score cannot change.');
      if (command.type === 'AbandonGame') return [{ type: 'GameAbandoned', data: { reason: command.reason } }];
      return rules.decide(game, sent, given);
    },
    evolve(state, event) {
      // A replay's events also have a time and a hash, which rules must not come to depend on.
      const { type, data } = event;
      if (!isOfficial(event))
        return { ...state, opening: state.opening ?? data, game: rules.evolve(state.game, { type, data }) };
      if (event.type === 'GameAbandoned') return { ...state, abandoned: true };
      return { ...state, disputes: evolveDisputes(state.disputes, event) };
    },
    scores: ({ game }) => rules.scores(game),
    status: ({ game, abandoned }) => (abandoned ? 'abandoned' : rules.status(game)),
  };
}

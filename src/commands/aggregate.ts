import { inputOwner, type Recorded } from '../domain/history.js';
import { timeAfter, type Moment } from '../domain/played-time.js';
import type { Fold } from '../history/fold.js';
import type { Codec } from '../history/snapshots.js';
import type { Rulebook } from './rulebook.js';

/** A game as the write side sees it after some event: all that deciding and appending the next command needs. */
export interface AggregateState extends Moment {
  readonly game: string;
  readonly rulebook: Rulebook;
  readonly state: unknown;
  readonly revision: number;
  readonly hash: string;
  /** The wall time of its first event. */
  readonly createdAt: string;
  /** The last socket input that was stored for each `inputOwner`. */
  readonly inputs: Readonly<Partial<Record<string, number>>>;
  /** The revision at which each command with an id begins. Later states share this map, so only stored commands enter it. */
  readonly ids: Map<string, number>;
}

export function emptyAggregate(game: string, rulebook: Rulebook): AggregateState {
  const state = rulebook.decider.initial;
  return { game, rulebook, state, revision: -1, hash: '', createdAt: '', at: 0, time: 0, inputs: {}, ids: new Map() };
}

export function dueTime({ rulebook, state }: AggregateState): number | undefined {
  return rulebook.pace?.due(state);
}

export function playedTime(aggregate: AggregateState, now: number): number {
  return timeAfter(aggregate, dueTime(aggregate), now);
}

/** How the write side folds a stream. */
export function aggregateFold(rulebooks: readonly Rulebook[], stream: string): Fold<AggregateState, Rulebook> {
  return {
    types: rulebooks,
    initial: rulebook => emptyAggregate(stream, rulebook),
    typeOf: aggregate => aggregate.rulebook,
    evolve,
  };
}

const idsInAPart = 2000;

/** How the write side's states are kept in snapshots. */
export const aggregateCodec: Codec<AggregateState> = {
  side: 'write',
  fields: ({ rulebook: _rulebook, ids: _ids, ...fields }) => fields,
  *rest({ ids, revision }) {
    let part = new Map<string, number>();
    for (const [id, storedAt] of ids) {
      // The game may have gone on since, and later states share the map.
      if (storedAt <= revision) part.set(id, storedAt);
      if (part.size < idsInAPart) continue;
      yield part;
      part = new Map();
    }
    yield part;
  },
  async restore(rulebook, fields, _, rest) {
    const ids = new Map<string, number>();
    while (rest.left > 0) for (const [id, storedAt] of await rest.next<typeof ids>()) ids.set(id, storedAt);
    restoredIds.add(ids);
    return { ...(fields as AggregateState), rulebook: rulebook as Rulebook, ids };
  },
};

/** All the aggregates that grow from one share its `ids`, which therefore tell where they came from. */
const restoredIds = new WeakSet<AggregateState['ids']>();

/** Whether some of the lines behind this state were never read by this process. */
export function restsOnSnapshot({ ids }: AggregateState): boolean {
  return restoredIds.has(ids);
}

function evolve(aggregate: AggregateState, event: Recorded): AggregateState {
  const { command, revision, hash } = event;
  if (command?.id !== undefined) aggregate.ids.set(command.id, revision);
  return {
    game: aggregate.game,
    rulebook: aggregate.rulebook,
    ids: aggregate.ids,
    createdAt: aggregate.createdAt || event.at,
    state: aggregate.rulebook.decider.evolve(aggregate.state, event),
    revision,
    hash,
    at: command ? Date.parse(event.at) : aggregate.at,
    time: command?.time ?? aggregate.time,
    inputs:
      command?.input === undefined ? aggregate.inputs : { ...aggregate.inputs, [inputOwner(command)]: command.input },
  };
}

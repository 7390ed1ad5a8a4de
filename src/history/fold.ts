// From events to a state. It checks no hash, and so runs anywhere.
import type { Recorded } from '../domain/history.js';
import { damagedHistory, recognise, requireKnown, type EventSchema } from './line.js';

/** What a caller makes of a stream's events. The loader does the reading and the checking. */
export interface Fold<State, Type extends EventSchema = EventSchema> {
  /** The types of stream that it can read. The first event says which of them a stream is. */
  readonly types: readonly Type[];
  /** The state before the first event. */
  initial(type: Type, first: Recorded): State;
  /** The type that `initial` was given. */
  typeOf(state: State): Type;
  evolve(state: State, event: Recorded): State;
}

/** Refuses an event that a newer release wrote, and reports one that cannot be folded as damage. */
export function foldEvent<State>(fold: Fold<State>, before: State | undefined, event: Recorded): State {
  const state = before ?? fold.initial(recognise(fold.types, event), event);
  requireKnown(fold.typeOf(state), event);
  try {
    return fold.evolve(state, event);
  } catch (cause) {
    throw damagedHistory(event.game, event.revision, cause);
  }
}

/** Folds events from revision 0, or from just after a state. */
export function foldEvents<State>(fold: Fold<State>, events: readonly Recorded[], from?: State): State | undefined {
  let state = from;
  for (const event of events) state = foldEvent(fold, state, event);
  return state;
}

/** The same fold, which also shows each event to `observe`, with the states before and after it. */
export function observed<State>(
  fold: Fold<State>,
  observe: (event: Recorded, before: State, after: State) => void,
): Fold<State> {
  return {
    ...fold,
    evolve(before, event) {
      const after = fold.evolve(before, event);
      observe(event, before, after);
      return after;
    },
  };
}

import type { Recorded } from '../domain/history.js';
import type { ProjectionDefinition } from '../projections/engine/definition.js';
import type { PlainView } from '../projections/plain.js';
import type { GameDefinition } from './definition.js';
import type { GameEvent, Kind, Known, View } from './kinds.js';

type ViewOf<K> = K extends Known ? View<K> : K extends string ? PlainView<K> : never;
type EventOf<K> = K extends Known ? GameEvent<K> : Recorded;

/** Gives a projection its types. It is checked when a book is opened with it. */
export function defineProjection<
  const Name extends string,
  Value,
  Total,
  State = undefined,
  const K extends string | GameDefinition = Kind | (string & {}),
  const Label extends string = never,
>(
  definition: ProjectionDefinition<Name, Total, Label, Value, State, NoInfer<ViewOf<K>>, NoInfer<EventOf<K>>> & {
    readonly kind?: K | readonly K[];
  },
): ProjectionDefinition<Name, Total, Label, Value, State> {
  // The types of views and events are left out, since a module that exports a projection could not name them all.
  return definition;
}

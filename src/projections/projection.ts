import type { Command, Decider, Event } from '../domain/decider.js';
import type { Dispute } from '../domain/disputes.js';
import type { Status } from '../domain/history.js';
import type { EventSchema } from '../history/line.js';

/** Where in which history a view stands. */
export interface StreamPosition {
  readonly game: string;
  readonly revision: number;
  /** The wall times of the first event and of the one at `revision`. */
  readonly createdAt: string;
  readonly at: string;
}

/** What the views of all games have. A view is plain JSON. */
export interface GameView extends StreamPosition {
  readonly kind: string;
  readonly status: Status;
  readonly title: string | null;
  readonly league: string | null;
  readonly disputes: readonly Dispute[];
}

/** All that the read side knows of one kind of game under one version of its rules: a pure fold, and what to show. */
export interface Projection extends EventSchema {
  readonly category: 'game';
  readonly decider: Pick<Decider<unknown, Command, Event>, 'initial' | 'evolve'>;
  view(this: void, state: unknown, position: StreamPosition): GameView;
  /** The event as a sentence, given the state before it. */
  describe(this: void, event: Event, before: unknown): string;
}

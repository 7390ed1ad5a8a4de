import type { Command, Decider, Event } from '../domain/decider.js';
import { entriesOf } from '../domain/persistent-list.js';
import type { Officiated } from '../domain/officials.js';
import type { GameView, StreamPosition } from './projection.js';

/** The view that a game has without writing one. */
export interface PlainView<Kind extends string = string> extends GameView {
  readonly kind: Kind;
  readonly scores: Readonly<Record<string, number>>;
}

export function viewPlainly(
  kind: string,
  rules: Decider<Officiated, Command, Event>,
  state: Officiated,
  position: StreamPosition,
): PlainView {
  const { title, league }: { title?: unknown; league?: unknown } = state.opening ?? {};
  return {
    kind,
    ...position,
    status: rules.status(state),
    title: typeof title === 'string' ? title : null,
    league: typeof league === 'string' ? league : null,
    disputes: entriesOf(state.disputes),
    scores: Object.fromEntries(rules.scores(state)),
  };
}

/** `DartThrown` with its data reads "Dart thrown: player Ann, points 20." */
export function describePlainly({ type, data }: Event): string {
  const details = Object.entries(data)
    .filter(([field]) => field !== 'rulesVersion')
    .map(([field, value]) => `${inWords(field)} ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  const what = inWords(type).replace(/^./, first => first.toUpperCase());
  return details.length > 0 ? `${what}: ${details.join(', ')}.` : `${what}.`;
}

export function inWords(name: string): string {
  return name.replace(/(?<=\p{Ll})\p{Lu}/gu, ' $&').toLowerCase();
}

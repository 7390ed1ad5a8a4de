import type { z } from 'zod';
import type { CommandSchema } from '../commands/rulebook.js';
import type { Command, Decider, Event, Pace } from '../domain/decider.js';
import type { StreamPosition } from '../projections/projection.js';

/** One version of a game's rules. Once a game has been stored under it, what it decides must never change. */
export interface Rules<State = unknown, C extends Command = Command, E extends Event = Event> extends Decider<
  State,
  C,
  E
> {
  /** Where they differ from the definition's. */
  readonly schemas?: readonly CommandSchema[];
  readonly pace?: Pace<State, C>;
}

/** Commands as the rules get them. Their type comes from the schemas alone. */
type Parsed<Schema extends CommandSchema> = NoInfer<z.output<Schema>>;

/** All that Scorebook needs to know of a game. */
export interface GameDefinition<
  Kind extends string = string,
  Opener extends string = string,
  Schema extends CommandSchema = CommandSchema,
  E extends Event = Event,
  State = unknown,
  View extends object = object,
> {
  /** Lower-case letters, digits and hyphens. */
  readonly kind: Kind;
  /** The type of the command that creates a game. Stored games are recognised by it. */
  readonly opener: Opener;
  /** One strict object for each command, with a literal `type`. */
  readonly schemas: readonly Schema[];
  /** The type of every event. */
  readonly events: readonly NoInfer<E['type']>[];
  /** By version, from 1. A new game takes the highest, and keeps it for ever. */
  readonly rules: Readonly<Record<number, Rules<State, Parsed<Schema>, E>>>;
  /** Fields to add to the view. They must be plain JSON. */
  view?(state: State, position: StreamPosition): View;
  /** An event as a sentence, given the state before it. */
  describe?(event: E, before: State): string;
  /** The ids of the games that it is made of, each with its series. Its export, receipt, evidence and audit cover them. */
  members?(state: State): readonly string[];
  readonly pace?: Pace<State, Parsed<Schema>>;
}

/** Gives a definition its types. It is checked when a book is opened with it. */
export function defineGame<
  const Kind extends string,
  const Opener extends string,
  Schema extends CommandSchema,
  State,
  const Type extends string,
  E extends Event & { readonly type: Type } = { readonly type: Type; readonly data: Readonly<Record<string, unknown>> },
  View extends object = object,
>(
  definition: GameDefinition<Kind, Opener, Schema, E, State, View> & { readonly events: readonly Type[] },
): GameDefinition<Kind, Opener, Schema, E, State, View> {
  return definition;
}

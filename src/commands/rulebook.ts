import type { z } from 'zod';
import type { Decider, Event, Command, Pace } from '../domain/decider.js';
import type { EventSchema } from '../history/line.js';

/**
 * Who may send a command. An official is the operator, or the secretary of the game's league, and has the host's rights
 * too. A local program has all but the clock's.
 */
export type Role = 'guest' | 'player' | 'host' | 'official' | 'clock';
export type Roles<C extends Command = Command> = Readonly<Record<C['type'], readonly Role[]>>;

/** One command's shape. Defaults belong to the rules, so that a body is recorded as it was sent. */
export type CommandSchema = z.ZodObject<{ type: z.ZodLiteral<string> }, z.core.$strict>;

/** All that the write side knows of one kind of stream, under one version of its rules. */
export interface Rulebook extends EventSchema {
  readonly schemas: readonly CommandSchema[];
  readonly roles: Roles;
  readonly decider: Decider<unknown, Command, Event>;
  readonly pace?: Pace<unknown, Command>;
  readonly seats?: Seats<unknown, Command, Event>;
  /** The id of a new stream, where that follows from its opener, as a league's does from its name. */
  readonly streamOf?: (opener: Command) => string;
  /** For a game that is made of other games, their ids, each once. It may throw `game.rules-failed`. */
  readonly members?: ((state: unknown) => string[]) | undefined;
  /** How many rows its stones fall in a second when play begins, and so what keeping its pace costs. */
  fallsPerSecond?(state: unknown): number;
}

/** Ties players' tokens to a game. A seat's number is never given out twice, even to the same name. */
export interface Seats<State, C, E> {
  /** The seat that this event gives out, if any. */
  given(event: E): number | undefined;
  /** The name of whoever holds the seat now. */
  holder(state: State, seat: number): string | undefined;
  /** The names for which seats are kept, from seat 1. The token of such a seat is its invitation. */
  invited(state: State): readonly string[];
  /** In whose name a player's command acts. */
  actor(command: C): string | undefined;
}

export function typeOf(schema: CommandSchema): string {
  return schema.shape.type.def.values[0] ?? '';
}

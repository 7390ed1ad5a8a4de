/** What a game adds under one key. */
export interface Row<Value = unknown, Label extends string = string> {
  readonly key: string;
  /** Plain JSON. */
  readonly value: Value;
  /** What a reader may choose rows by, with `where`. */
  readonly labels?: { readonly [Name in Label]?: string | null | undefined };
}

/** One key of a projection, with the total of its rows. */
export interface ProjectionEntry<Total = unknown> {
  readonly key: string;
  readonly value: Total;
}

/** A game whose history is damaged, or comes from a newer release. */
export interface UnreadableGame {
  readonly game: string;
  readonly revision: number;
  readonly problem: string;
}

/** A kind of game: by its name, or by the definition of a game of your own. */
type Source = string | { readonly kind: string };

/** A table across games: what one game adds to it, and how the rows of one key are totalled. */
export interface ProjectionDefinition<
  Name extends string = string,
  Total = unknown,
  Label extends string = string,
  Value = unknown,
  State = unknown,
  Shown = unknown,
  Happened = unknown,
> {
  /** Lower-case letters, digits and hyphens. */
  readonly name: Name;
  /** The table is built again when this changes, or the text of `rows` or `evolve`. Raise it if what they call does. */
  readonly version: number;
  /** The games that it counts. Without it, games of every kind. */
  readonly kind?: Source | readonly Source[];
  /** The names of the labels that its rows may have. */
  readonly labels?: readonly Label[];
  /** An abandoned or voided game adds nothing, unless this is true. */
  readonly includeVoid?: boolean;
  /** With `evolve`, a fold of each game's events, for what its view does not show. */
  readonly initial?: State;
  evolve?(this: void, state: State, event: Happened): State;
  /** What a game adds as it now stands, finished or not. When the game changes, these replace its earlier rows. */
  rows(this: void, view: Shown, state: State): readonly Row<Value, NoInfer<Label>>[];
  /** What a game that cannot be read adds. Without this, such a game makes the table refuse its readers. */
  unreadable?(this: void, game: UnreadableGame): readonly Row<NoInfer<Value>, NoInfer<Label>>[];
  /** Joins the values of one key, which come with the oldest game first. The result must be plain JSON. */
  total(this: void, values: Value[], key: string): Total;
}

/** The names of the kinds that a projection counts, or undefined if it counts all. */
export function kindsOf({ kind }: ProjectionDefinition): string[] | undefined {
  if (kind === undefined) return undefined;
  return [kind].flat().map(each => (typeof each === 'string' ? each : each.kind));
}

/** Projections that are built together, and share a file and its checkpoint. */
export interface Plan {
  readonly name: string;
  /** The name of its file, which differs whenever what the file should hold does. */
  readonly file: string;
  readonly projections: readonly ProjectionDefinition[];
  /** A type of event that no `evolve` needs to see, so long as all of a game's events but its first are of that type. */
  readonly ordinaryEvent?: string;
}

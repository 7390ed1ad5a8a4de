/** Why the operator hid a game, and when. */
export interface Hiding {
  readonly reason: string;
  readonly at: string;
  /** The label of the operator's grant, or an embedding program's user. */
  readonly actor?: string | undefined;
}

/** The games that are hidden. It is no part of any history, so each reader of many games is handed it. */
export interface Hidden {
  /** Rises with each change. */
  readonly changes: number;
  readonly games: ReadonlyMap<string, Hiding>;
}

export interface HiddenSource {
  read(): Promise<Hidden>;
  /** As it stood a moment ago, which spares the store a read. */
  recent(): Promise<Hidden>;
}

export const noneHidden: Hidden = { changes: 0, games: new Map() };

import type { Page } from '../history/line.js';

export type { Page };

/**
 * Metadata that a database itself gives a new value whenever a stored line is changed or removed. Scorebook never does
 * either, so it tells of an edit by hand, which outdates every snapshot.
 */
export const editMark = 'edited';

export type AppendResult = 'appended' | 'conflict';

/** `commit`, where a store gives it, is all that is new in the game, and spares followers from reading it back. */
export type CommitListener = (game?: string, commit?: { readonly revision: number; readonly lines: Page }) => void;

export interface FeedLine {
  readonly game: string;
  readonly line: string;
  /** Opaque, printable ASCII. Passing it to `feed` gives exactly the events after this one. */
  readonly cursor: string;
}

export interface FeedPage {
  /** Never empty. */
  readonly events: readonly FeedLine[];
  /** The cursor of the last event. */
  readonly cursor: string;
}

/**
 * Where histories are kept. Games' ids are 1 to 64 lower-case letters, digits and hyphens.
 *
 * Failures are ScorebookErrors whose code starts with `store.`, come within seconds, and hold no password. After
 * `store.unreachable` or `store.full`, the same object works again once the cause is gone.
 *
 * Metadata is small text values under names, kept beside the events. A store keeps a random identity as `id` when it
 * is created; Scorebook adds its public key and the checkpoints of subscriptions.
 */
export interface EventStore {
  /**
   * Stores all the lines or none, the first as `revision`, and resolves once they are durable. It is a conflict unless
   * the game has exactly `revision` events, and a `read` after a conflict shows the events that caused it. An append
   * is never stored twice, even if its reply is lost. Only when it rejects with `store.unreachable` may the lines have
   * been stored all the same.
   */
  append(game: string, revision: number, lines: Page): Promise<AppendResult>;

  /** A game's lines from a revision to the present end, in pages that are never empty. An unknown game has none. */
  read(game: string, from: number): AsyncIterable<Page>;

  /**
   * The events of all games, after a cursor or from the start, to the present end. It misses none, gives them in the
   * same order every time, and keeps their order within a game. A cursor that is malformed, is another store's, or
   * names an event that the store no longer holds is refused with `store.invalid-cursor` before the first page.
   */
  feed(cursor?: string): AsyncIterable<FeedPage>;

  /** The cursor of the feed's last event, or undefined while there is none. */
  endCursor(): Promise<string | undefined>;

  /** The ids that start with a prefix, in byte order. */
  games(prefix?: string): AsyncIterable<readonly string[]>;

  /**
   * Calls the listener after every commit, by this process or another, until the returned function is called. A call
   * may be spurious, and names no game when any may have grown, as after a reconnection. A listener keeps the
   * process alive; nothing else does.
   */
  onCommit(listener: CommitListener): () => void;

  /** The value that is kept under a name. It asks the store each time, so it also shows that the store answers. */
  getMetadata(name: string): Promise<string | undefined>;

  /**
   * Compare-and-set: if the name holds `expected`, it holds `value` from now on, durably. Either way it returns the
   * value that stands. Undefined means no value, so this also creates and removes. No `onCommit` listener is told.
   */
  swapMetadata(name: string, expected: string | undefined, value: string | undefined): Promise<string | undefined>;

  /** The names that start with a prefix, in no set order, with their values. */
  listMetadata(prefix: string): Promise<ReadonlyMap<string, string>>;

  /** Waits for appends under way, then lets go of every handle and timer. */
  close(): Promise<void>;
}

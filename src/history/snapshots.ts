// A snapshot is a shortcut through a long stream: its folded state at one revision, kept outside the store.
import type { Recorded } from '../domain/history.js';
import type { LeagueState, Week } from '../domain/league/state.js';
import type { Fold } from './fold.js';
import type { EventSchema } from './line.js';
import { sealedEventAt, type Head, type Shortcuts, type Span, type StreamSource } from './loader.js';
import { categoryOf } from './streams.js';

/** The port for all that is kept only to save time. It may lose anything, and never fails its caller. */
export interface SnapshotStore {
  /** How many characters of history are worth a snapshot. */
  readonly spacing: number;
  /** Undefined unless it is whole, this build wrote it, and nobody has edited the events by hand since. */
  read(name: string): Promise<Parts | undefined>;
  /** Returns at once. The parts are taken later, with other work in between, so each must be small and immutable. */
  write(name: string, parts: Iterable<unknown>): void;
  clear(): Promise<void>;
  /** Waits for the writes under way. */
  close(): Promise<void>;
}

/** What was written, in order. */
export interface Parts {
  readonly left: number;
  next<Part>(): Promise<Part>;
}

export const noSnapshots: SnapshotStore = {
  spacing: Infinity,
  read: async () => undefined,
  write() {},
  async clear() {},
  async close() {},
};

/** What a fold's state has in common with the others'. `state` is the decider's. */
export interface Folded extends Head {
  readonly state: unknown;
}

/** How one fold's states become plain data, and come back. */
export interface Codec<State extends Folded> {
  /** The write side keeps all that the read side does and more, so the read side can use its snapshots too. */
  readonly side: 'write' | 'read';
  fields(state: State): Folded;
  /** What may be too large for one part. */
  rest?(state: State): Iterable<unknown>;
  /** `last` is the event at the snapshot's revision. */
  restore(type: EventSchema, fields: Folded, last: Recorded, rest: Parts): State | Promise<State>;
}

type Header = Head & Pick<EventSchema, 'kind' | 'rulesVersion'>;

/** The rules of any other game are no part of the build, and nothing would tell when they have changed. */
const builtIn = new Set(['bowling', 'tetris', 'league']);
const mostCounted = 10_000;

/** Saves and restores the states of one fold. */
export class Snapshots<State extends Folded> implements Shortcuts<State> {
  /** By stream, the characters folded since its last snapshot. */
  readonly #unsaved = new Map<string, number>();

  constructor(
    private readonly kept: SnapshotStore,
    private readonly codec: Codec<State>,
  ) {}

  get worthALook(): number {
    return this.kept.spacing / 5;
  }

  grew(stream: string, type: EventSchema, state: State, size: number): void {
    const unsaved = (this.#unsaved.get(stream) ?? 0) + size;
    if (this.#unsaved.size >= mostCounted) this.#unsaved.clear();
    this.#unsaved.set(stream, unsaved < this.kept.spacing ? unsaved : 0);
    if (unsaved >= this.kept.spacing && builtIn.has(type.kind))
      this.kept.write(`${stream}.${this.codec.side}`, this.#partsOf(type, state));
  }

  async restore(
    source: StreamSource,
    stream: string,
    { types }: Fold<State>,
    { after, until }: Span,
  ): Promise<State | undefined> {
    const found: [Header, Parts][] = [];
    for (const side of new Set(['write', this.codec.side])) {
      const parts = await this.kept.read(`${stream}.${side}`);
      if (parts) found.push([await parts.next<Header>(), parts]);
    }
    for (const [{ revision, hash, kind, rulesVersion }, parts] of found.sort(([a], [b]) => b.revision - a.revision)) {
      const type = types.find(each => each.kind === kind && each.rulesVersion === rulesVersion);
      const last = revision > after && revision <= until ? await sealedEventAt(source, stream, revision) : undefined;
      if (!type || last?.hash !== hash) continue;
      const fields = await parts.next<Folded>();
      const state =
        categoryOf(stream) === 'league' ? await joinLeague(fields.state as LeagueState, parts) : fields.state;
      return this.codec.restore(type, { ...fields, state }, last, parts);
    }
    return undefined;
  }

  *#partsOf({ category, kind, rulesVersion }: EventSchema, state: State): Iterable<unknown> {
    const fields = this.codec.fields(state);
    yield { revision: state.revision, hash: state.hash, kind, rulesVersion } satisfies Header;
    const [whole, ...weeks] = category === 'league' ? splitLeague(fields.state as LeagueState) : [fields.state];
    yield { ...fields, state: whole };
    yield* weeks;
    yield* this.codec.rest?.(state) ?? [];
  }
}

/** A league without its games, and then those of each week. */
function splitLeague(state: LeagueState): [LeagueState, ...Week['games'][]] {
  const weeks = new Map([...state.weeks].map(([number, week]) => [number, { ...week, games: new Map() }]));
  return [{ ...state, weeks }, ...[...state.weeks.values()].map(({ games }) => games)];
}

async function joinLeague(state: LeagueState, parts: Parts): Promise<LeagueState> {
  const weeks = new Map<number, Week>();
  for (const [number, week] of state.weeks) weeks.set(number, { ...week, games: await parts.next() });
  return { ...state, weeks };
}

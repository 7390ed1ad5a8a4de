// From a game's history to its rows. However many projections want a game, it is read, checked and folded once.
import { formatVersion } from '../../domain/history.js';
import { hasCode, messageOf } from '../../errors/scorebook-error.js';
import { isLater } from '../../history/as-of.js';
import { foldEvent, type Fold } from '../../history/fold.js';
import { begins, isUnreadable, parseEvent, unknownGame, type Page } from '../../history/line.js';
import { parseSealed, type StreamSource } from '../../history/loader.js';
import { snapshotFold, viewOf, type Snapshot } from '../project.js';
import type { GameView, Projection } from '../projection.js';
import { kindsOf, type ProjectionDefinition, type Row, type UnreadableGame, type Plan } from './definition.js';
import { otherKind, type Contribution, type StoredRow } from './file.js';

/** A game that cannot be read has no known times, so it counts as changed since any. */
const unknownTimes = { began: 0, at: '~' };

/** A game as this process last wrote it, if it has. */
export type Written = (game: string) => Snapshot | undefined;

/** One game, as far as it has been read. */
export class GameFold {
  readonly #fold: Fold<Snapshot, Projection>;
  /** The projections that count this kind of game, each with its own state. */
  #counting: { readonly projection: ProjectionDefinition; state: unknown }[];
  #snapshot: Snapshot | undefined;
  #revision = -1;
  #latest = '';
  #problem: string | undefined;
  #hasSkipped = false;

  constructor(
    readonly game: string,
    private readonly types: readonly Projection[],
    private readonly plans: readonly Plan[],
    private readonly written?: Written,
  ) {
    this.#fold = snapshotFold(types);
    this.#counting = plans.flatMap(plan => plan.projections.map(each => ({ projection: each, state: each.initial })));
  }

  get isEmpty(): boolean {
    return this.#revision < 0;
  }

  get isSound(): boolean {
    return this.#problem === undefined && !this.isEmpty;
  }

  /** A later event may make an `evolve` need those that it was not shown. */
  get canGoOn(): boolean {
    return this.isSound && !this.#hasSkipped;
  }

  /** Takes in what the store holds beyond what has been read: all of it, or what it held at a time. */
  async read(store: StreamSource, asOf?: string): Promise<void> {
    for await (const page of store.read(this.game, this.#revision + 1)) {
      const firstLater = asOf === undefined ? -1 : page.findIndex(line => isLater({ at: timeOf(line) }, asOf));
      this.add(firstLater < 0 ? page : page.slice(0, firstLater));
      if (firstLater >= 0 || this.#counting.length === 0 || this.#hasSkipped) return;
    }
  }

  /** Takes in the next lines. */
  add(lines: Page): void {
    const first = this.#revision + 1;
    this.#revision += lines.length;
    if (this.#problem !== undefined || lines[0] === undefined) return;
    try {
      if (first === 0) this.#dropOtherKinds(lines[0]);
      if (this.#counting.length === 0) return;
      const known = first === 0 ? this.#foldedAlready(lines) : undefined;
      for (const event of parseSealed(known ? [lines[0]] : lines, this.game, first, this.#snapshot?.hash)) {
        this.#snapshot = foldEvent(this.#fold, this.#snapshot, event);
        if (event.at > this.#latest) this.#latest = String(event.at);
        for (const each of this.#counting) {
          if (each.projection.evolve) each.state = each.projection.evolve(each.state, event);
        }
      }
      if (!known) return;
      this.#snapshot = known;
      this.#latest = lines.map(timeOf).reduce((latest, time) => (time > latest ? time : latest));
      this.#hasSkipped = true;
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      this.#problem = error.message;
    }
  }

  /** What the game adds to each plan, in their order. */
  contributions(): Contribution[] {
    const [game, revision, snapshot] = [this.game, this.#revision, this.#snapshot];
    let view: GameView | undefined;
    return this.plans.map(plan => {
      const counting = this.#counting.filter(({ projection }) => plan.projections.includes(projection));
      if (counting.length === 0) return { game, revision: otherKind, began: 0, at: '', rows: [] };
      // EventStoreDB's log keeps events of a game that was deleted there.
      if (!snapshot || !this.isSound)
        return unreadable(plan, { game, revision, problem: this.#problem ?? unknownGame(game).message });
      try {
        const shown = (view ??= viewOf(snapshot));
        const about = { game, revision, began: Date.parse(snapshot.createdAt) || 0, at: this.#latest };
        return contribution(plan, about, projection => {
          const counted = counting.find(each => each.projection === projection);
          if (!counted || (shown.status === 'abandoned' && !projection.includeVoid)) return [];
          return projection.rows(shown, counted.state);
        });
      } catch (error) {
        if (!isUnreadable(error)) throw error;
        return unreadable(plan, { game, revision, problem: error.message });
      }
    });
  }

  /** The write side's own fold of a whole history, where only its first event matters to an `evolve`. */
  #foldedAlready(history: Page): Snapshot | undefined {
    const known = this.written?.(this.game);
    if (known?.revision !== history.length - 1) return undefined;
    return this.plans.every(({ ordinaryEvent }) => history.slice(1).every(isOfType(ordinaryEvent))) ? known : undefined;
  }

  #dropOtherKinds(line: string): void {
    const opening = parseEvent(line, this.game, 0);
    const kind = this.types.find(type => begins(opening, type))?.kind ?? 'unknown';
    this.#counting = this.#counting.filter(({ projection }) => kindsOf(projection)?.includes(kind) ?? true);
  }
}

export function unreadable(plan: Plan, { game, revision, problem }: UnreadableGame): Contribution {
  const about = { game, revision, ...unknownTimes, isDoubtful: true };
  return contribution(plan, about, projection => projection.unreadable?.({ game, revision, problem }) ?? []);
}

function contribution(
  { projections }: Plan,
  about: Omit<Contribution, 'rows'>,
  rowsOf: (projection: ProjectionDefinition) => readonly Row[],
): Contribution {
  try {
    return { ...about, rows: projections.map(each => rowsOf(each).map(row => stored(row, each.labels))) };
  } catch (error) {
    if (!hasCode(error, 'projection.failed')) throw error;
    return { ...about, rows: [], isDoubtful: true, failure: messageOf(error) };
  }
}

function stored({ key, value, labels }: Row, names: readonly string[] = []): StoredRow {
  return [key, JSON.stringify(value), ...names.map(name => labels?.[name] ?? null)];
}

/** A canonical line ends with its type and its format. */
function isOfType(type: string | undefined): (line: string) => boolean {
  const ending = `"type":${JSON.stringify(type)},"v":${formatVersion}}`;
  return line => line.endsWith(ending);
}

/** A canonical line starts with its time. Reading it there means that damage in a later line does not matter yet. */
function timeOf(line: string): string {
  return /^\{"at":"([^"]*)"/.exec(line)?.[1] ?? '';
}

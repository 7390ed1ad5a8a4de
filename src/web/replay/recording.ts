import type { GameEvent } from '../../games/kinds.js';
import { eventsAsOf } from '../../history/as-of.js';
import { advance, sentenceOf, type Snapshot } from '../../projections/project.js';
import { projections } from '../../client/projections.js';
import { markKindOf, type Mark, type MarkKind } from '../past/marks.js';

const checkpointEvery = 64;
/** How long an event lasts in the replay of a game that has no clock. */
const untimedEventMs = 900;

/** A history in which any moment is at most one short fold away. States never change, so checkpoints share memory. */
export class Recording {
  readonly marks: Mark[] = [];
  readonly #events: GameEvent[] = [];
  readonly #checkpoints: Snapshot[] = [];
  readonly #times: number[] = [];
  readonly #kinds: (MarkKind | undefined)[] = [];
  readonly #sentences: string[] = [];
  #head: Snapshot | undefined;
  #answered: Snapshot | undefined;

  /** The newest revision, or -1 while there is none. */
  get last(): number {
    return this.#events.length - 1;
  }

  get first(): GameEvent | undefined {
    return this.#events[0];
  }

  /** A game whose rules the page lacks is not folded, and each of its events comes with its `sentence`. */
  append(event: GameEvent, sentence?: string): void {
    const revision = this.#events.length;
    if (sentence === undefined) this.#head = advance(projections, this.#head, event);
    else this.#sentences.push(sentence);
    this.#events.push(event);
    if (this.#head && revision % checkpointEvery === 0) this.#checkpoints.push(this.#head);

    const timed = this.#events[0]?.command?.time !== undefined;
    this.#times.push(timed ? (event.command?.time ?? this.timeAt(revision - 1)) : revision * untimedEventMs);
    const kind = markKindOf(event, this.#head);
    this.#kinds.push(kind);
    if (kind) this.marks.push({ position: revision, kind });
  }

  snapshotAt(revision: number): Snapshot {
    const checkpoint = this.#checkpoints[Math.floor(revision / checkpointEvery)];
    if (!checkpoint) throw new RangeError(`The recording has no revision ${revision}.`);
    // Playing and listing ask for one revision after another, so the last answer is often the nearer start.
    const near = this.#answered;
    const start = near && near.revision > checkpoint.revision && near.revision <= revision ? near : checkpoint;
    const between = this.#events.slice(start.revision + 1, revision + 1);
    return (this.#answered = between.reduce((before, event) => advance(projections, before, event), start));
  }

  markAt(revision: number): MarkKind | undefined {
    return this.#kinds[revision];
  }

  sentenceAt(revision: number): string {
    const event = this.#events[revision];
    if (!event || !this.#head) return this.#sentences[revision] ?? '';
    return sentenceOf(projections, revision > 0 ? this.snapshotAt(revision - 1) : undefined, event);
  }

  /** Milliseconds into the replay at normal speed. Lobbies and pauses take none. */
  timeAt(revision: number): number {
    return this.#times[revision] ?? 0;
  }

  /** The last revision that was recorded by a time of day. */
  revisionAsOf(asOf: string): number {
    return eventsAsOf(this.#events, asOf).length - 1;
  }

  /** The last revision that has happened by a time. */
  revisionAt(time: number): number {
    let [low, high] = [0, this.last];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.timeAt(middle) <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

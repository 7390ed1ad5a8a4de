import { randomInt } from 'node:crypto';
import type { Command } from '../domain/decider.js';
import { inputOwner, type Author, type Predecessor, type Via } from '../domain/history.js';
import type { Answers } from '../errors/question.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Page } from '../store/event-store.js';
import type { AggregateState } from './aggregate.js';
import { requireRoomForDispute } from './dispute-limit.js';
import { requireDistinctBowlers } from './namesakes.js';
import { record, type Origin } from './record.js';

/** Commands that are stored all or none. */
export interface Request extends Author {
  readonly commands: readonly Command[];
  /** The hash of the command id. */
  readonly id?: string;
  readonly input?: number;
  readonly follows?: Predecessor;
  readonly via?: Via;
  readonly deed?: string;
  /** Refuses the request once the game has this many events. */
  readonly eventLimit?: number;
  /** Refuses the request unless the game is at this revision. A repeat of a stored one still gets its result. */
  readonly expectedRevision?: number;
  readonly answers?: Answers | undefined;
}

/** A request that was decided, with the lines that it wrote; or one that is stored already, at a revision. */
export type AddResult =
  | { readonly aggregate: AggregateState; readonly lines: Page; readonly repeated: boolean }
  | { readonly storedAt: number };

/** One commit in the making. Requests are decided on its tentative aggregate, which is dropped if the commit fails. */
export class PendingCommit {
  readonly lines: string[] = [];
  readonly ids = new Map<string, number>();
  size = 0;

  constructor(
    public aggregate: AggregateState,
    private readonly now: number,
  ) {}

  /** Throws a refusal, and then leaves the commit as it was. */
  add(request: Request): AddResult {
    const { commands, sender, actor, id, input, follows, via, deed, eventLimit = Infinity, expectedRevision } = request;
    const storedAt = id === undefined ? undefined : (this.aggregate.ids.get(id) ?? this.ids.get(id));
    if (storedAt !== undefined) return { storedAt };
    const isOpened = follows !== undefined && this.aggregate.revision >= 0;
    const isOldInput = input !== undefined && input <= (this.aggregate.inputs[inputOwner(request)] ?? -1);
    if (isOpened || isOldInput) return { aggregate: this.aggregate, lines: [], repeated: true };
    if (expectedRevision !== undefined && expectedRevision !== this.aggregate.revision) {
      const message = `The game is at revision ${this.aggregate.revision}, not ${expectedRevision}. Read it again, and decide anew.`;
      throw new ScorebookError('game.stale', message);
    }
    // A full game can still be ended.
    if (this.aggregate.revision + 1 >= eventLimit && commands.some(({ type }) => type !== 'AbandonGame')) {
      throw new ScorebookError('limit.events', `This game has reached the limit of ${eventLimit} events.`);
    }

    const lines: string[] = [];
    // An imported history may end just before a follow-up.
    let aggregate = this.#followUp(this.aggregate, lines);
    const start = aggregate.revision + 1;
    for (const command of commands) {
      // Only the request's first recorded command carries its id, input number and predecessor.
      const origin =
        aggregate.revision < start
          ? { sender, actor, id, input, follows, via, deed }
          : { sender, actor, via, deed: start > 0 ? deed : undefined };
      aggregate = this.#followUp(this.#write(aggregate, command, origin, lines), lines);
    }

    if (id !== undefined && aggregate.revision >= start) this.ids.set(id, start);
    this.aggregate = aggregate;
    this.lines.push(...lines);
    for (const line of lines) this.size += line.length;
    return { aggregate, lines, repeated: false };
  }

  /** Decides a request and keeps nothing of it. It throws a refusal. */
  wouldGrowBy(request: Request): boolean {
    if (request.id !== undefined && this.ids.has(request.id)) return false;
    const trial = new PendingCommit(this.aggregate, this.now);
    trial.add(request);
    return trial.lines.length > 0;
  }

  #followUp(aggregate: AggregateState, lines: string[]): AggregateState {
    const command = aggregate.rulebook.pace?.followUp?.(aggregate.state);
    return command ? this.#followUp(this.#write(aggregate, command, { sender: 'rules' }, lines), lines) : aggregate;
  }

  #write(aggregate: AggregateState, body: Command, origin: Origin, lines: string[]): AggregateState {
    const after = record(aggregate, body, origin, { now: this.now, chance: randomInt }, lines);
    if (after !== aggregate) requireRoomForDispute(aggregate.state, body, origin.sender);
    // An import, or the next game of a night, takes its names as they stand.
    if (!origin.via && !origin.follows) requireDistinctBowlers(aggregate, after, body);
    return after;
  }
}

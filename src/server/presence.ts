import { distinctUntilChanged, exhaustMap, finalize, interval, map, merge, shareReplay, Subject } from 'rxjs';
import { startWith, type Observable } from 'rxjs';
import type { AggregateState } from '../commands/aggregate.js';
import { playerOf } from '../commands/judge.js';
import type { Sender } from '../domain/history.js';
import type { CommandService } from '../services/games/command-service.js';

const lookMs = 1000;
const elsewhereMs = 10_000;

/**
 * Who is at one game. Servers share nothing but the store, so a player on another server shows as online for as long
 * as their inputs keep arriving in the history.
 */
export class Presence {
  /** The names of the players who are online, now and at every change. */
  readonly changes: Observable<readonly string[]>;
  readonly #changed = new Subject<void>();
  readonly #sockets = new Map<Sender, number>();
  readonly #seenElsewhere = new Map<Sender, number>();
  /** The highest input of each seat that has been accounted for. */
  readonly #inputs: Partial<Record<Sender, number>>;
  #aggregate: AggregateState;
  #stopAttending?: () => void;

  constructor(
    private readonly commands: CommandService,
    aggregate: AggregateState,
    onDeserted: () => void,
  ) {
    this.#aggregate = aggregate;
    this.#inputs = { ...aggregate.inputs };
    this.changes = merge(this.#changed, interval(lookMs).pipe(exhaustMap(() => this.#look()))).pipe(
      startWith(undefined),
      map(() => this.online),
      distinctUntilChanged((a, b) => a.join('\n') === b.join('\n')),
      finalize(onDeserted),
      shareReplay({ bufferSize: 1, refCount: true }),
    );
  }

  get online(): readonly string[] {
    const recent = [...this.#seenElsewhere].filter(([, at]) => performance.now() - at < elsewhereMs);
    const senders = new Set([...this.#sockets.keys(), ...recent.map(([sender]) => sender)]);
    return [...senders].flatMap(sender => playerOf(this.#aggregate, sender) ?? []).toSorted();
  }

  /** While any player is here, this server keeps the game's pace. */
  arrive(sender: Sender, aggregate: AggregateState): void {
    this.#update(aggregate);
    this.#sockets.set(sender, (this.#sockets.get(sender) ?? 0) + 1);
    this.#stopAttending ??= this.commands.attend(aggregate.game);
    this.#changed.next();
  }

  leave(sender: Sender, lastInput: number): void {
    const left = (this.#sockets.get(sender) ?? 0) - 1;
    if (left > 0) this.#sockets.set(sender, left);
    else this.#sockets.delete(sender);
    this.#inputs[sender] = Math.max(this.#inputs[sender] ?? 0, lastInput);
    this.#seenElsewhere.delete(sender);
    if (this.#sockets.size === 0) {
      this.#stopAttending?.();
      this.#stopAttending = undefined;
    }
    this.#changed.next();
  }

  async #look(): Promise<void> {
    // While the store is away there is nothing new to learn.
    this.#update(await this.commands.load(this.#aggregate.game).catch(() => this.#aggregate));
  }

  #update(aggregate: AggregateState): void {
    if (aggregate.revision > this.#aggregate.revision) this.#aggregate = aggregate;
    for (const [sender, input] of Object.entries(aggregate.inputs) as [Sender, number][]) {
      if (input <= (this.#inputs[sender] ?? 0)) continue;
      this.#inputs[sender] = input;
      if (!this.#sockets.has(sender)) this.#seenElsewhere.set(sender, performance.now());
    }
  }
}

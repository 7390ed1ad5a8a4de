import { catchError, defer, EMPTY, exhaustMap, ignoreElements, interval, merge, share, Subject } from 'rxjs';
import type { Observable } from 'rxjs';
import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseObject } from '../../history/damage.js';
import { noneHidden, type Hidden, type HiddenSource, type Hiding } from '../../projections/hidden.js';
import type { Traceable } from '../../runtime/reads.js';
import type { EventStore } from '../../store/event-store.js';

const metadataName = 'hidden';
/** Together these keep a hidden game from showing for more than a second on any server. */
const [keptMs, lookMs] = [500, 500];
/** EventStoreDB takes a record of 1 MiB. */
const mostBytes = 900_000;

const stored = z.object({
  v: z.literal(1),
  changes: z.int(),
  games: z.array(z.object({ game: z.string(), reason: z.string(), at: z.string(), actor: z.string().optional() })),
});

/** The store's record of hidden games. It is one value, so that one read shows any change. */
export class HiddenGames implements HiddenSource, Traceable<HiddenGames> {
  readonly #changed = new Subject<void>();
  #last = { text: undefined as string | undefined, hidden: noneHidden, at: -Infinity };

  /** Fires when a game is hidden or shown again, by whichever process. */
  readonly changes: Observable<void> = merge(
    this.#changed,
    interval(lookMs).pipe(
      // While the store is away there is nothing new to learn.
      exhaustMap(() => defer(() => this.read()).pipe(catchError(() => EMPTY))),
      ignoreElements(),
    ),
  ).pipe(share());

  constructor(private readonly store: EventStore) {}

  /** It reads no stream. Its `changes` wake every live query. */
  traced(): HiddenGames {
    return this;
  }

  async recent(): Promise<Hidden> {
    return performance.now() - this.#last.at < keptMs ? this.#last.hidden : this.read();
  }

  async read(): Promise<Hidden> {
    const at = performance.now();
    return this.#keep(await this.store.getMetadata(metadataName), at);
  }

  /** Hides a game, or with no `hiding` shows it again. A game that is hidden already keeps its first reason. */
  async set(game: string, hiding: Hiding | undefined): Promise<Hiding | undefined> {
    let text = await this.store.getMetadata(metadataName);
    for (;;) {
      const { changes, games } = this.#keep(text, performance.now());
      if (games.has(game) === (hiding !== undefined)) return games.get(game);
      const others = [...games].filter(([each]) => each !== game).map(([each, why]) => ({ game: each, ...why }));
      const wanted = JSON.stringify({
        v: 1,
        changes: changes + 1,
        games: hiding ? [...others, { game, ...hiding }] : others,
      });
      if (hiding && Buffer.byteLength(wanted) > mostBytes) {
        throw new ScorebookError('hide.full', `The store has no room to hide more than these ${games.size} games.`);
      }
      text = await this.store.swapMetadata(metadataName, text, wanted);
    }
  }

  #keep(text: string | undefined, at: number): Hidden {
    const last = this.#last;
    const hidden = text === last.text ? last.hidden : parse(text);
    // A read that began before a change must not undo it.
    if (at < last.at) return hidden;
    this.#last = { text, hidden, at };
    if (hidden !== last.hidden) this.#changed.next();
    return hidden;
  }
}

export function hiddenGame(game: string): ScorebookError {
  return new ScorebookError('game.hidden', `The operator has hidden game ${game}.`);
}

/** A record that cannot be read might have hidden anything, so nothing is shown without it. */
function parse(text: string | undefined): Hidden {
  if (text === undefined) return noneHidden;
  const record: { readonly v?: unknown } | undefined = parseObject(text);
  const { data } = stored.safeParse(record);
  if (data) return { changes: data.changes, games: new Map(data.games.map(({ game, ...hiding }) => [game, hiding])) };
  if (Number(record?.v) > 1)
    throw new ScorebookError('store.newer-format', "The store's hidden games are of a newer release.");
  throw new ScorebookError('store.damaged', "The store's record of hidden games is damaged. Restore a backup.");
}

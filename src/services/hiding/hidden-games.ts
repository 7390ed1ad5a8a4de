import { ignoreElements, merge, share, type Observable } from 'rxjs';
import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseObject } from '../../io/json.js';
import { noneHidden, type Hidden, type HiddenSource, type Hiding } from '../../projections/hidden.js';
import type { Traceable } from '../../runtime/reads.js';
import type { EventStore } from '../../store/event-store.js';
import { WatchedValue } from '../../store/watched-value.js';

/** EventStoreDB takes a record of 1 MiB. */
const mostBytes = 900_000;

const stored = z.object({
  v: z.literal(1),
  changes: z.int(),
  games: z.array(z.object({ game: z.string(), reason: z.string(), at: z.string(), actor: z.string().optional() })),
});

/** The store's record of hidden games. It is one value, so that one read shows any change. */
export class HiddenGames extends WatchedValue<Hidden> implements HiddenSource, Traceable<HiddenGames> {
  /** Fires when a game is hidden or shown again, by whichever process. */
  readonly changes: Observable<void> = merge(this.changed, this.looks.pipe(ignoreElements())).pipe(share());

  constructor(store: EventStore) {
    super(store, 'hidden', parse);
  }

  /** It reads no stream. Its `changes` wake every live query. */
  traced(): HiddenGames {
    return this;
  }

  /** Hides a game, or with no `hiding` shows it again. A game that is hidden already keeps its first reason. */
  async set(game: string, hiding: Hiding | undefined): Promise<Hiding | undefined> {
    const hidden = await this.replace(({ changes, games }) => {
      if (games.has(game) === (hiding !== undefined)) return undefined;
      const others = [...games].filter(([each]) => each !== game).map(([each, why]) => ({ game: each, ...why }));
      const wanted = JSON.stringify({
        v: 1,
        changes: changes + 1,
        games: hiding ? [...others, { game, ...hiding }] : others,
      });
      if (hiding && Buffer.byteLength(wanted) > mostBytes) {
        throw new ScorebookError('hide.full', `The store has no room to hide more than these ${games.size} games.`);
      }
      return wanted;
    });
    return hidden.games.get(game);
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

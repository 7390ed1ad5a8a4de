// The work on many games at once that a whole store's audit, and a rebuild, spread over the machine's cores.
import type { AuditClaims } from '../audit/history.js';
import type { GameAudit } from '../audit/report.js';
import { listingAt } from '../games/game.js';
import { isUnreadable, parsePage } from '../history/line.js';
import { foldEvents } from '../history/loader.js';
import type { Listing } from '../projections/catalogue.js';
import { snapshotFold } from '../projections/project.js';
import type { Page } from '../store/event-store.js';
import type { Services } from './services.js';
import { yielding } from '../runtime/yielding.js';

/** A short history comes along. A long one is read from the store, a few pages at a time. */
export interface Audited {
  readonly game: string;
  readonly lines?: Page;
  readonly questions: AuditClaims;
}

export async function audit({ audits }: Services, batch: readonly Audited[]): Promise<GameAudit[]> {
  const results: GameAudit[] = [];
  for (const each of batch) results.push(...(await audits.stored(each)));
  return results;
}

/** Lists each game as far as its lines go. One that cannot be read is left out. */
export async function list({ games }: Services, histories: ReadonlyMap<string, Page>): Promise<Listing[]> {
  const listings: Listing[] = [];
  for await (const [game, lines] of yielding(histories)) {
    try {
      const snapshot = foldEvents(snapshotFold(games), parsePage(lines, game, 0));
      if (snapshot) listings.push(listingAt(snapshot));
    } catch (error) {
      if (!isUnreadable(error)) throw error;
    }
  }
  return listings;
}

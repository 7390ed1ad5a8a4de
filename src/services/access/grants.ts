import { distinctUntilChanged, map, share, type Observable } from 'rxjs';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseObject } from '../../io/json.js';
import type { EventStore } from '../../store/event-store.js';
import { WatchedValue } from '../../store/watched-value.js';
import { emptyRecord, whyEnded, type AccessRecord, type StoredGrant } from './grant.js';

/** An ended grant is remembered for this long, so that its holder hears why their link stopped working. */
const rememberedMs = 30 * 86_400_000;
/** EventStoreDB takes a record of 1 MiB, and a grant is about 300 bytes. */
const mostGrants = 2500;

/** The store's record of grants. It is one value, so that each change is atomic, and one read shows any change. */
export class Grants extends WatchedValue<AccessRecord> {
  /** Fires when some grant may have ended, whichever process ended it. */
  readonly changes: Observable<unknown> = this.looks.pipe(
    map(record => [record, this.live(record).length] as const),
    distinctUntilChanged(([record, live], [next, liveNext]) => record === next && live === liveNext),
    share(),
  );

  constructor(
    store: EventStore,
    private readonly time: { now(): number },
  ) {
    super(store, 'access', parse);
  }

  now(): number {
    return this.time.now();
  }

  live(record: AccessRecord): StoredGrant[] {
    return record.grants.filter(grant => whyEnded(record, grant, this.now()) === undefined);
  }

  /** Applies a change, and again to what stands if another process came first. */
  change(changed: (record: AccessRecord) => AccessRecord): Promise<AccessRecord> {
    return this.replace(before => {
      const after = changed(before);
      return after === before ? undefined : JSON.stringify(this.#tidied(after));
    });
  }

  /** Ends stored and built-in grants by their ids, and those that end with them. */
  async revoke(chosen: (record: AccessRecord) => readonly string[]): Promise<void> {
    const revokedAt = new Date(this.now()).toISOString();
    await this.change(record => {
      const ids = new Set(chosen(record));
      const grants = record.grants.map(grant =>
        !grant.revokedAt && (ids.has(grant.id) || ids.has(grant.parent ?? '')) ? { ...grant, revokedAt } : grant,
      );
      const revoked = new Map(Object.entries(record.revoked));
      for (const id of ids) if (!grants.some(grant => grant.id === id)) revoked.set(id, (revoked.get(id) ?? 0) + 1);
      return { ...record, grants, revoked: Object.fromEntries(revoked) };
    });
  }

  async revokeAll(): Promise<void> {
    await this.change(({ allRevoked }) => ({ ...emptyRecord, allRevoked: allRevoked + 1 }));
  }

  /** Forgetting a grant ends it too, since a token whose grant is unknown is refused. */
  #tidied(record: AccessRecord): AccessRecord {
    const live = new Set(this.live(record));
    if (live.size > mostGrants) {
      throw new ScorebookError('limit.grants', `A store has at most ${mostGrants} grants at once. Revoke some first.`);
    }
    const isRecent = ({ revokedAt, expiresAt }: StoredGrant): boolean =>
      this.now() - Date.parse(revokedAt ?? expiresAt ?? '') < rememberedMs && record.grants.length <= mostGrants;
    return { ...record, grants: record.grants.filter(grant => live.has(grant) || isRecent(grant)) };
  }
}

/** A record that cannot be read might have revoked anything, so no token is taken without it. */
function parse(text: string | undefined): AccessRecord {
  if (text === undefined) return emptyRecord;
  const record: Partial<AccessRecord> | undefined = parseObject(text);
  if (record?.v === 1 && Array.isArray(record.grants) && record.revoked) return record as AccessRecord;
  if (Number(record?.v) > 1)
    throw new ScorebookError('store.newer-format', "The store's grants are of a newer release.");
  throw new ScorebookError('store.damaged', "The store's record of grants is damaged. Restore a backup.");
}

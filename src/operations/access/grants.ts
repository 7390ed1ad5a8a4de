import { catchError, defer, distinctUntilChanged, EMPTY, exhaustMap, interval, map, share } from 'rxjs';
import type { Observable } from 'rxjs';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { parseObject } from '../../history/damage.js';
import type { EventStore } from '../../store/event-store.js';
import { emptyRecord, whyEnded, type AccessRecord, type StoredGrant } from './grant.js';

const metadataName = 'access';
/** Together these keep a revoked grant from working for two seconds on any server. */
const [keptMs, lookMs] = [500, 500];
/** An ended grant is remembered for this long, so that its holder hears why their link stopped working. */
const rememberedMs = 30 * 86_400_000;
/** EventStoreDB takes a record of 1 MiB, and a grant is about 300 bytes. */
const mostGrants = 2500;

/** The store's record of grants. It is one value, so that each change is atomic, and one read shows any change. */
export class Grants {
  /** Fires when some grant may have ended, whichever process ended it. */
  readonly changes: Observable<unknown> = interval(lookMs).pipe(
    // While the store is away there is nothing new to learn.
    exhaustMap(() => defer(() => this.read()).pipe(catchError(() => EMPTY))),
    map(record => [record, this.live(record).length] as const),
    distinctUntilChanged(([record, live], [next, liveNext]) => record === next && live === liveNext),
    share(),
  );

  #last: { readonly text: string | undefined; readonly record: AccessRecord; readonly at: number } | undefined;

  constructor(
    private readonly store: EventStore,
    private readonly time: { now(): number },
  ) {}

  now(): number {
    return this.time.now();
  }

  /** The record as it stood a moment ago. */
  async recent(): Promise<AccessRecord> {
    return this.#last && performance.now() - this.#last.at < keptMs ? this.#last.record : this.read();
  }

  async read(): Promise<AccessRecord> {
    const at = performance.now();
    return this.#keep(await this.store.getMetadata(metadataName), at);
  }

  live(record: AccessRecord): StoredGrant[] {
    return record.grants.filter(grant => whyEnded(record, grant, this.now()) === undefined);
  }

  /** Applies a change, and again to what stands if another process came first. */
  async change(changed: (record: AccessRecord) => AccessRecord): Promise<AccessRecord> {
    let text = await this.store.getMetadata(metadataName);
    for (;;) {
      const before = this.#keep(text, performance.now());
      const after = changed(before);
      if (after === before) return before;
      const wanted = JSON.stringify(this.#tidied(after));
      text = await this.store.swapMetadata(metadataName, text, wanted);
      if (text === wanted) return this.#keep(text, performance.now());
    }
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

  #keep(text: string | undefined, at: number): AccessRecord {
    const last = this.#last;
    const record = last && last.text === text ? last.record : parse(text);
    // A read that began before a change must not bring back what that change ended.
    if (!last || at >= last.at) this.#last = { text, record, at };
    return record;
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

import { furthest } from '../../audit/coverage.js';
import { withTables } from '../../audit/league.js';
import { speaksFor, type ReceiptClaim, type ReceiptClaims } from '../../audit/receipt-claims.js';
import type { GameAudit } from '../../audit/report.js';
import type { Recorded } from '../../domain/history.js';
import { gamesOf, type LeagueState } from '../../domain/league/state.js';
import type { FiledHistory } from '../../history/file.js';
import { parseEvent } from '../../history/line.js';
import { recordOf, type GameRecord } from '../../projections/league/game-record.js';
import { leagueOf } from '../../projections/league/history.js';

/** The store or the file that is being audited. */
export interface Archive {
  readonly receiptClaims: ReceiptClaims;
  /** Those of these histories that it holds. */
  readonly read: (ids: ReadonlySet<string>) => AsyncIterable<FiledHistory>;
  /** Audits those of these games that the audits so far have left out. */
  readonly auditRest?: (games: ReadonlySet<string>) => AsyncIterable<GameAudit>;
}

/** Passes audits on, but holds each league's back to the end, and then gives it with the tables that its games make. */
export async function* withLeagues(audits: AsyncIterable<GameAudit>, archive: Archive): AsyncIterable<GameAudit> {
  const held: GameAudit[] = [];
  const failed = new Map<string, GameAudit['checks']>();
  async function* sift(some: AsyncIterable<GameAudit> | readonly GameAudit[]): AsyncIterable<GameAudit> {
    for await (const audit of some) {
      if (!isSound(audit.checks) || audit.checks.receipt === 'failed') failed.set(audit.game ?? '', audit.checks);
      if (audit.kind === 'league' && isSound(audit.checks)) held.push(audit);
      else yield audit;
    }
  }
  yield* sift(audits);
  if (held.length === 0) return;

  // No table is built on events that the rules do not give.
  async function* soundOnes(ids: Iterable<string>): AsyncIterable<[game: string, events: Recorded[]]> {
    for await (const { game, lines } of archive.read(new Set(ids))) {
      const checks = failed.get(game);
      if (checks && !isSound(checks)) continue;
      yield [game, lines.map((line, revision) => parseEvent(line, game, revision))];
    }
  }

  const leagues = new Map<string, { stream: string; revision: number; state: LeagueState }>();
  for await (const [stream, events] of soundOnes(held.map(({ game }) => game ?? '')))
    leagues.set(stream, { stream, revision: events.length - 1, state: leagueOf(events) });
  const counted = new Set([...leagues.values()].flatMap(({ state }) => gamesOf(state)));
  const claimsOf = (league: string, game: string): ReceiptClaim[] =>
    (archive.receiptClaims.get(game) ?? []).filter(claim => speaksFor(claim, league));
  // A store that signed a league vouches for the games that the league has taken since.
  const isStoresOwn = (league: string): boolean => claimsOf(league, league).some(({ signer }) => signer === 'store');
  const vouchedFor = new Set(
    [...leagues].flatMap(([stream, { state }]) => (isStoresOwn(stream) ? gamesOf(state) : [])),
  );
  for await (const audit of sift(archive.auditRest?.(counted) ?? [])) {
    const events = vouchedFor.has(audit.game ?? '') ? audit.coverage?.events : undefined;
    yield events === undefined ? audit : { ...audit, coverage: { events, vouched: events } };
  }

  const records = new Map<string, GameRecord>();
  for await (const [game, events] of soundOnes(counted)) {
    const record = recordOf(events);
    if (record) records.set(game, record);
  }
  const failing = new Set(failed.keys());
  for (const audit of held) {
    const stream = audit.game ?? '';
    const league = leagues.get(stream);
    const isTrusted = furthest(claimsOf(stream, stream))?.signer !== 'unknown';
    const signed = (game: string): number => {
      if (isStoresOwn(stream)) return Infinity;
      const claim = furthest(claimsOf(stream, game));
      return claim && (claim.signer !== 'unknown' || !isTrusted) ? claim.revision + 1 : 0;
    };
    yield league ? withTables(audit, league, { records, failed: failing, signed }) : audit;
  }
}

function isSound({ integrity, rules }: GameAudit['checks']): boolean {
  return integrity === 'passed' && rules === 'passed';
}

import { withTables, type CountedGames } from '../../audit/league.js';
import type { GameAudit } from '../../audit/report.js';
import type { Recorded } from '../../domain/history.js';
import { gamesOf, type LeagueState } from '../../domain/league/state.js';
import type { FiledHistory } from '../../history/file.js';
import { parseEvent } from '../../history/line.js';
import { recordOf, type GameRecord } from '../../projections/league/game-record.js';
import { leagueOf } from '../../projections/league/history.js';

/** The store or the file that is being audited. */
export interface Archive {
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

  const doubled = new Set<string>();
  // No table is built on events that the rules do not give.
  async function* soundOnes(ids: Iterable<string>): AsyncIterable<[game: string, events: Recorded[]]> {
    const ends = new Map<string, string | undefined>();
    for await (const { game, lines } of archive.read(new Set(ids))) {
      const checks = failed.get(game);
      if (checks && !isSound(checks)) continue;
      const events = lines.map((line, revision) => parseEvent(line, game, revision));
      if (ends.has(game) && ends.get(game) !== events.at(-1)?.hash) doubled.add(game);
      ends.set(game, events.at(-1)?.hash);
      yield [game, events];
    }
  }

  const leagues = new Map<string, { stream: string; revision: number; state: LeagueState }>();
  for await (const [stream, events] of soundOnes(held.map(({ game }) => game ?? '')))
    leagues.set(stream, { stream, revision: events.length - 1, state: leagueOf(events) });
  const counted = new Set([...leagues.values()].flatMap(({ state }) => gamesOf(state)));
  yield* sift(archive.auditRest?.(counted) ?? []);

  const records = new Map<string, GameRecord>();
  for await (const [game, events] of soundOnes(counted)) {
    const record = recordOf(events);
    if (record) records.set(game, record);
  }
  const games: CountedGames = { records, failed: new Set(failed.keys()), doubled };
  for (const audit of held) {
    const league = leagues.get(audit.game ?? '');
    yield league ? withTables(audit, league, games) : audit;
  }
}

function isSound({ integrity, rules }: GameAudit['checks']): boolean {
  return integrity === 'passed' && rules === 'passed';
}

import type { VNode } from 'preact';
import { reportOf } from '../../audit/conclusion.js';
import type { AuditReport } from '../../audit/report.js';
import type { GameView } from '../../projections/projection.js';
import { GameHeader } from '../game/game-header.js';
import { usePresenter } from '../game/presenter.js';
import { useFollowed } from '../game/use-followed.js';
import { describeAlarm } from '../receipts/alarms.js';
import { keeper, keyFor, useKeeper } from '../receipts/keeping.js';
import { formatReceipts } from '../receipts/saving.js';
import { gamePath, momentPath } from '../shell/navigation.js';
import { client } from '../shell/server.js';
import { Disputes } from './disputes.js';
import { GameReport } from './game-report.js';
import { useAudit, type Question } from './use-audit.js';

export function AuditPage({ first }: { readonly first: GameView }): VNode {
  const followed = useFollowed(first);
  const { view } = followed;
  const { slow, Board } = usePresenter();
  // A running match moves on many times a second, which is too often to audit it.
  const version = !slow && view.status === 'playing' ? view.status : view.revision;
  return (
    <div class="stack">
      <GameHeader {...followed} tab="audit" />
      <StoredReport
        game={view.game}
        version={version}
        board={slow && <Board view={view} />}
        side={<Disputes view={view} />}
      />
    </div>
  );
}

interface StoredProps extends Pick<Parameters<typeof GameReport>[0], 'board' | 'side'> {
  readonly game: string;
  /** The game is audited again when this changes. */
  readonly version?: unknown;
}

/** A stored game's audit, against the receipt that this browser kept unless another is given. */
export function StoredReport({ game, version, ...parts }: StoredProps): VNode {
  const alarm = useKeeper().shelf.get(game)?.alarm;
  const auditing = useAudit(question => auditStored(game, question), [game, version, alarm]);
  return <GameReport auditing={auditing} game={game} linkTo={storedMoment} {...parts} />;
}

export function storedMoment(game: string, revision: number | undefined): string {
  return revision === undefined ? gamePath(game, 'replay') : momentPath(game, revision);
}

async function auditStored(game: string, { claims, ...given }: Question): Promise<AuditReport> {
  await keeper.settled(game);
  const kept = keeper.shelf.get(game);
  const receipt = given.receipt ?? (kept && formatReceipts([kept.receipt]));
  const report = await client.audit(game, { claims, receipt, key: given.key ?? keyFor(receipt ?? '') });

  // The server made this report, so it does not overrule what the browser found by itself.
  const [audit, ...others] = report.games;
  if (!kept?.alarm || !audit || audit.checks.receipt === 'failed') return report;
  const finding = { check: 'receipt', message: describeAlarm(kept, kept.alarm), explanations: [] } as const;
  const checks = { ...audit.checks, receipt: 'failed' } as const;
  return reportOf({ ...report, games: [{ ...audit, checks, findings: [...audit.findings, finding] }, ...others] });
}

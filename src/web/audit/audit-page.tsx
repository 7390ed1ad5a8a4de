import type { VNode } from 'preact';
import type { GameView } from '../../projections/projection.js';
import { gamePath, momentPath } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { GameHeader } from '../game/game-header.js';
import { usePresenter } from '../game/presenter.js';
import { useFollowed } from '../game/use-followed.js';
import { useKeeper } from '../keeper/keeping.js';
import { FiledBoard } from '../replay/filed-game.js';
import { useFiled } from '../replay/use-filed.js';
import { Disputes } from './disputes.js';
import { GameReport } from './game-report.js';
import { auditIn, HostsWord, useHostsReport } from './hosts-word.js';
import { auditServed } from './served.js';
import { useAudit } from './use-audit.js';

export function AuditPage({ first }: { readonly first: GameView }): VNode {
  const followed = useFollowed(first);
  const { view } = followed;
  const { slow } = usePresenter();
  // A running match moves on many times a second, which is too often to audit it.
  const version = !slow && view.status === 'playing' ? view.status : view.revision;
  return (
    <div class="stack">
      <GameHeader {...followed} tab="audit" />
      <StoredReport game={view.game} version={version} hasBoard={slow} side={<Disputes view={view} />} />
    </div>
  );
}

interface StoredProps extends Pick<Parameters<typeof GameReport>[0], 'side'> {
  readonly game: string;
  /** The game is audited again when this changes. */
  readonly version?: unknown;
  readonly hasBoard?: boolean | undefined;
}

/** A stored game's audit, which this browser makes from the server's evidence. */
export function StoredReport({ game, version, hasBoard, side }: StoredProps): VNode {
  const alarm = useKeeper().shelf.get(game)?.alarm;
  const auditing = useAudit(
    (question, watching) => auditServed({ stream: game }, question, watching),
    [game, version, alarm],
  );
  // The server's view could show other balls than those that were audited.
  const filed = useFiled(game, hasBoard ? auditing.report?.evidence : undefined);
  const hosts = useHostsReport(auditing, ({ claims }) => client.audit(game, { claims }));
  return (
    <GameReport
      auditing={auditing}
      game={game}
      linkTo={storedMoment}
      names={hosts && Object.keys(auditIn(hosts, game)?.scores ?? {})}
      board={
        hosts ? <HostsWord report={hosts} game={game} linkTo={storedMoment} /> : filed && <FiledBoard {...filed} />
      }
      side={side}
    />
  );
}

export function storedMoment(game: string, revision: number | undefined): string {
  return revision === undefined ? gamePath(game, 'replay') : momentPath(game, revision);
}

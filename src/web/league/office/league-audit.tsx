import type { VNode } from 'preact';
import { storedMoment } from '../../audit/audit-page.js';
import { GameReport } from '../../audit/game-report.js';
import { auditServed } from '../../audit/served.js';
import { useAudit } from '../../audit/use-audit.js';
import { DownloadLink } from '../../shell/download-link.js';
import { navigate } from '../../shell/navigation.js';
import { Button } from '../../ui/button.js';
import { downloadPath, leaguePath, useLeague } from '../league.js';

export function LeagueAudit(): VNode {
  const { name } = useLeague();
  return (
    <section class="card stack">
      <h2>Audit</h2>
      <p>The audit checks the league’s history and every game’s, and works the tables out again from them alone.</p>
      <div class="row">
        <Button icon="check" onClick={() => navigate(leaguePath(name, 'audit'))}>
          Audit the league
        </Button>
        <Downloads />
      </div>
    </section>
  );
}

/** The report, as of the moment when it was opened. A season is too long to audit again after every ball. */
export function LeagueAuditPage(): VNode {
  const { name, stream } = useLeague().table;
  const auditing = useAudit((question, watching) => auditServed({ stream, league: name }, question, watching), [name]);
  const side = (
    <section class="card stack unprinted">
      <h2>Evidence</h2>
      <Downloads />
    </section>
  );
  return <GameReport auditing={auditing} game={stream} linkTo={storedMoment} side={side} />;
}

function Downloads(): VNode {
  const { name } = useLeague();
  return (
    <>
      <DownloadLink path={downloadPath(name, '/evidence')}>Save the evidence</DownloadLink>
      <DownloadLink path={downloadPath(name, '/receipt')} name={`${name} receipt.json`}>
        Save its receipt
      </DownloadLink>
    </>
  );
}

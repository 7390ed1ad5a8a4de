import type { VNode } from 'preact';
import { useLeague } from '../league/league.js';
import { Downloads } from '../league/office/league-audit.js';
import { storedMoment } from './audit-page.js';
import { GameReport } from './game-report.js';
import { auditServed } from './served.js';
import { useAudit } from './use-audit.js';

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

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AuditReport } from '../../../audit/report.js';
import { conclusionOf } from '../../../audit/conclusion.js';
import { DownloadLink } from '../../shell/download-link.js';
import { gamePath } from '../../shell/navigation.js';
import { client } from '../../shell/server.js';
import { Button } from '../../ui/button.js';
import { Problem } from '../../ui/states.js';
import { useAction } from '../../ui/use-action.js';
import { downloadPath, useLeague } from '../league.js';

export function LeagueAudit(): VNode {
  const { name } = useLeague();
  const [report, setReport] = useState<AuditReport>();
  const { run, busy, error } = useAction();
  const audit = async (): Promise<void> => {
    setReport(undefined);
    setReport(await client.leagues.audit(name));
  };
  return (
    <section class="card stack">
      <h2>Audit</h2>
      <p>The audit checks the league’s history and every game’s, and works the tables out again from them alone.</p>
      <div class="row">
        <Button icon="check" disabled={busy} onClick={() => run(audit)}>
          {busy ? 'Auditing…' : 'Audit the league'}
        </Button>
        <DownloadLink path={downloadPath(name, '/evidence')}>Save the evidence</DownloadLink>
        <DownloadLink path={downloadPath(name, '/receipt')} name={`${name} receipt.json`}>
          Save its receipt
        </DownloadLink>
      </div>
      <Problem error={error} />
      {report && <Verdict {...report} />}
    </section>
  );
}

const tones = { passed: 'good', unproved: 'caution', failed: 'bad' };

function Verdict({ games, skipped }: AuditReport): VNode {
  const { stream } = useLeague().table;
  const [shown, setShown] = useState(30);
  const remarks = [
    ...games.flatMap(({ game, findings }) => findings.map(({ message }) => ({ game, message, look: 'bad' }))),
    ...games.flatMap(({ game, warnings }) => warnings.map(message => ({ game, message, look: 'caution' }))),
  ];
  const { verdict, headline, counts } = conclusionOf({ games, skipped });
  return (
    <>
      <p class={`notice ${tones[verdict]}`} role="status">
        <strong>{headline}.</strong> {counts}
      </p>
      {remarks.slice(0, shown).map(({ game, message, look }, index) => (
        <p key={index} class={`notice small ${look}`}>
          {message} {game && game !== stream && <a href={gamePath(game, 'audit')}>That game’s audit</a>}
        </p>
      ))}
      {remarks.length > shown && <Button onClick={() => setShown(shown * 4)}>Show more</Button>}
    </>
  );
}

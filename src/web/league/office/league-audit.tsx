import type { VNode } from 'preact';
import { DownloadLink } from '../../browser/download-link.js';
import { leaguePath, navigate } from '../../browser/navigation.js';
import { Button } from '../../ui/button.js';
import { downloadPath, useLeague } from '../league.js';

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

export function Downloads(): VNode {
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

import type { VNode } from 'preact';
import { Loading, Problem } from '../../ui/states.js';
import { useLeague } from '../league.js';
import { Amendments } from './amendments.js';
import { LeagueAudit } from './league-audit.js';
import { HowToProtest, Protests } from './protests.js';
import { RulesCard } from './rules-card.js';
import { useRecord } from './use-record.js';

export function RecordPage(): VNode {
  const { record, error, refresh } = useRecord();
  const isPresent = useLeague().asOf === undefined;
  return (
    <div class="league-record">
      <div class="stack">
        <Problem error={error} />
        {!record && !error && <Loading what="the record" />}
        {record && (
          <>
            <section class="card stack">
              <h2>Protests</h2>
              {record.protests.length === 0 && <p class="quiet">Nobody has protested a score.</p>}
              <Protests protests={record.protests} onRuled={refresh} linked />
              {isPresent && <HowToProtest />}
            </section>
            <section class="card stack">
              <h2>Corrections and rulings</h2>
              {record.amendments.length === 0 && <p class="quiet">Nothing has been changed since it was entered.</p>}
              <Amendments amendments={record.amendments} />
            </section>
          </>
        )}
      </div>
      <div class="stack">
        <RulesCard />
        {isPresent && <LeagueAudit />}
      </div>
    </div>
  );
}

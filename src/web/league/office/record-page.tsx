import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { Loading, Problem } from '../../ui/states.js';
import { useLeague } from '../league.js';
import { RulingForm } from '../signed-form.js';
import { Amendments } from './amendments.js';
import { LeagueAudit } from './league-audit.js';
import { HowToProtest, Protests } from './protests.js';
import { changedRules, RuleFields } from './rule-fields.js';
import { describeRules } from './rules.js';
import { useRecord } from './use-record.js';

export function RecordPage(): VNode {
  const { table, token } = useLeague();
  const { record, error, refresh } = useRecord();
  const [amending, setAmending] = useState(false);
  const close = (): void => setAmending(false);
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
              <HowToProtest />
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
        <section class="card stack">
          <h2>Rules</h2>
          <p>{describeRules(table.rules)}</p>
          {token && <Button onClick={() => setAmending(true)}>Amend the rules</Button>}
        </section>
        <LeagueAudit />
      </div>
      {amending && (
        <Dialog title="Amend the rules" onClose={close}>
          <RulingForm
            submit="Amend the rules"
            onDone={close}
            command={(answers, signed) => {
              const changed = changedRules(answers, table.rules);
              return Object.keys(changed).length > 0 ? { type: 'AmendRules', ...changed, ...signed } : undefined;
            }}
          >
            <p>The rules hold for the whole season, so a change reaches back to week 1.</p>
            <RuleFields rules={table.rules} />
          </RulingForm>
        </Dialog>
      )}
    </div>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { limits } from '../../../domain/league/settings.js';
import { rulesIn } from '../../../domain/league/state.js';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { Field } from '../../ui/form.js';
import { useLeague } from '../league.js';
import { NewLeagueDialog } from '../new-league.js';
import { changedRules, RuleFields } from '../rule-fields.js';
import { RulingForm } from '../ruling-form.js';
import { describeRules } from '../sheet/rules.js';

export function RulesCard(): VNode {
  const { name, table, token } = useLeague();
  const [dialog, setDialog] = useState<VNode>();
  const close = (): void => setDialog(undefined);
  return (
    <section class="card stack">
      <h2>Rules</h2>
      <p>{describeRules(table)}</p>
      {token && (
        <>
          <Button onClick={() => setDialog(<AmendDialog onClose={close} />)}>Amend the rules</Button>
          <Button onClick={() => setDialog(<NewLeagueDialog from={name} onClose={close} />)}>
            Start the next season
          </Button>
        </>
      )}
      {dialog}
    </section>
  );
}

function AmendDialog({ onClose }: { readonly onClose: () => void }): VNode {
  const { table } = useLeague();
  const latest = rulesIn(table, limits.weeks);
  return (
    <Dialog title="Amend the rules" onClose={onClose}>
      <RulingForm
        submit="Amend the rules"
        onDone={onClose}
        command={(answers, signed) => {
          const fromWeek = answers.number('fromWeek');
          const typed = changedRules(answers, latest);
          // A week alone brings the changes of later weeks forward to it.
          const later = table.ruleChanges.filter(change => change.fromWeek > (fromWeek ?? Infinity));
          const changed =
            Object.keys(typed).length > 0
              ? typed
              : Object.fromEntries(later.flatMap(({ rules }) => Object.entries(rules)));
          if (Object.keys(changed).length === 0) return undefined;
          return { type: 'AmendRules', ...changed, fromWeek, ...signed };
        }}
      >
        <RuleFields rules={latest} />
        <Field
          label="From week"
          name="fromWeek"
          type="number"
          min={1}
          placeholder="1"
          hint="Earlier weeks keep their rules. Left empty, the change reaches back to week 1."
        />
      </RulingForm>
    </Dialog>
  );
}

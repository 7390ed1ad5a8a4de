import type { VNode } from 'preact';
import { checks, type Check, type GameAudit } from '../../audit/report.js';
import { Button } from '../ui/button.js';
import { Icon } from '../ui/icon.js';
import { capitalised } from '../ui/wording.js';

const questions: Readonly<Record<Check, string>> = {
  integrity: 'Is the chain of hashes unbroken?',
  rules: 'Do the rules give the same events again?',
  score: 'Do written and claimed scores match the replay?',
  receipt: 'Does the history still hold what was signed?',
};

const looks = {
  passed: ['good', 'check', 'Passed'],
  failed: ['bad', 'close', 'Failed'],
  unchecked: ['', 'dash', 'Not checked'],
} as const;

interface VerdictProps {
  readonly ok: boolean;
  readonly headline: string;
  readonly detail: string;
}

export function Verdict({ ok, headline, detail }: VerdictProps): VNode {
  return (
    <div class="row apart">
      <div class={`verdict ${ok ? 'good' : 'bad'}`} role="status">
        <Icon name={ok ? 'check' : 'alert'} />
        <div>
          <h2>{headline}</h2>
          <p class="quiet small">{detail}</p>
        </div>
      </div>
      <Button icon="print" onClick={() => print()}>
        Print
      </Button>
    </div>
  );
}

export function CheckVerdicts({ audit }: { readonly audit: GameAudit }): VNode {
  return (
    <ul class="verdicts" aria-label="Checks">
      {checks.map(check => {
        const [tone, icon, text] = looks[audit.checks[check] ?? 'unchecked'];
        return (
          <li key={check} class={tone}>
            <h3>{capitalised(check)}</h3>
            <strong>
              <Icon name={icon} /> {text}
            </strong>
            <p class="quiet small">{questions[check]}</p>
          </li>
        );
      })}
    </ul>
  );
}

import type { VNode } from 'preact';
import { checks, type Check, type GameAudit, type Verdict } from '../../audit/report.js';
import { Button } from '../ui/button.js';
import { Icon } from '../ui/icon.js';
import { capitalised } from '../ui/wording.js';

const questions: Readonly<Record<Check, string>> = {
  integrity: 'Is the chain of hashes unbroken?',
  rules: 'Do the rules give the same events again?',
  score: 'Do written and claimed scores match the replay?',
  receipt: 'Does a trusted key vouch for all of it?',
};

const looks = {
  passed: ['good', 'check', 'Passed'],
  failed: ['bad', 'close', 'Failed'],
  unproved: ['caution', 'dash', 'Not proved'],
  unchecked: ['', 'dash', 'Not checked'],
  unasked: ['', 'dash', 'None given'],
} as const;

const tones = { passed: ['good', 'check'], unproved: ['caution', 'dash'], failed: ['bad', 'alert'] } as const;

interface VerdictProps {
  /** None while the answer is awaited. */
  readonly verdict?: Verdict;
  readonly headline: string;
  readonly detail: string;
}

export function VerdictBanner({ verdict, headline, detail }: VerdictProps): VNode {
  const [tone, icon] = verdict ? tones[verdict] : (['', 'search'] as const);
  return (
    <div class="row apart">
      <div class={`verdict ${tone}`} role="status">
        <Icon name={icon} />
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

/** A check has passed only if it ran to its end on every game. Receipts have passed only if they vouch for all. */
function stateOf(check: Check, audits: readonly GameAudit[]): keyof typeof looks {
  const states = audits.map(audit => audit.checks[check]);
  if (states.includes('failed')) return 'failed';
  const isShort = ({ coverage }: GameAudit): boolean => coverage !== undefined && coverage.vouched < coverage.events;
  if (check === 'receipt' && audits.some(isShort)) return 'unproved';
  if (check === 'receipt') return states.includes('passed') ? 'passed' : 'unasked';
  return states.includes(undefined) ? 'unchecked' : 'passed';
}

export function CheckVerdicts({ audits }: { readonly audits: readonly GameAudit[] }): VNode {
  return (
    <ul class="verdicts" aria-label="Checks">
      {checks.map(check => {
        const [tone, icon, text] = looks[stateOf(check, audits)];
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

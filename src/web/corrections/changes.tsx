import type { VNode } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { EMPTY, filter, switchMap, timer } from 'rxjs';
import { questionsOf } from '../../errors/question.js';
import { messageOf } from '../../errors/scorebook-error.js';
import type { LeagueChange } from '../../projections/league/view.js';
import { Button } from '../ui/button.js';
import { Submitting } from '../ui/form.js';
import { useLatest } from '../ui/use-latest.js';

const typingMs = 200;
const firstShown = 12;
const unsettled = 'What this changes depends on who is meant by a name. You will be asked before anything is stored.';

export interface Changed {
  readonly changes: readonly LeagueChange[];
  readonly warnings?: readonly string[];
}

/** What a correction does to the league. In a long list, the points come before the many handicaps. */
export function Changes({ title, changes, warnings = [] }: Changed & { readonly title: string }): VNode {
  const [all, setAll] = useState(false);
  const minor = ({ figure }: LeagueChange): number => Number(figure === 'average' || figure === 'handicap');
  const chosen = new Set(changes.toSorted((a, b) => minor(a) - minor(b)).slice(0, all ? Infinity : firstShown));
  return (
    <div class="notice changes stack tight small" role="status">
      <strong>{title}</strong>
      {changes.length === 0 && <p>No figure in the league’s tables.</p>}
      <ul>{changes.map(change => chosen.has(change) && <li key={change.sentence}>{change.sentence}</li>)}</ul>
      {chosen.size < changes.length && <Button onClick={() => setAll(true)}>Show all {changes.length}</Button>}
      {warnings.map(warning => (
        <p key={warning}>{warning}</p>
      ))}
    </div>
  );
}

interface PreviewProps<Proposal> {
  /** Plain data, or nothing while there is too little to try. */
  readonly of: Proposal | undefined;
  readonly rehearse: (proposal: Proposal) => Promise<Changed>;
  /** Shown in place of a refusal, and while there is nothing to try. */
  readonly otherwise?: string;
}

/** What something would change, asked again as it is typed. An answer to what was typed before is never shown. */
export function Preview<Proposal>({ of: proposal, rehearse, otherwise }: PreviewProps<Proposal>): VNode | null {
  const key = JSON.stringify(proposal);
  const attempt = (given: Proposal): Promise<Partial<Changed> & { key: string; refusal?: string }> =>
    rehearse(given).then(
      changed => ({ key, ...changed }),
      (error: unknown) => ({ key, refusal: questionsOf(error).length > 0 ? unsettled : messageOf(error) }),
    );
  // A rehearsal that came after the real thing would be refused, because it has been done.
  const submitting = useRef(false);
  submitting.current = useContext(Submitting);
  const due = timer(typingMs).pipe(filter(() => !submitting.current));
  const { value } = useLatest(
    () => (proposal === undefined ? EMPTY : due.pipe(switchMap(() => attempt(proposal)))),
    [key, submitting.current],
  );
  if (otherwise && (proposal === undefined || (value?.key === key && value.refusal)))
    return <p class="notice quiet small">{otherwise}</p>;
  if (proposal === undefined) return null;
  if (value?.key !== key) return <p class="notice changes quiet small">Working out what this would change…</p>;
  if (!value.changes) return <p class="notice caution small">{value.refusal}</p>;
  return <Changes title="This would change" changes={value.changes} warnings={value.warnings} />;
}

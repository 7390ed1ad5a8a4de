import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { address } from '../../browser/navigation.js';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { useCurrent } from '../../ui/use-latest.js';
import { formatInstant } from '../../ui/wording.js';
import { useLeague } from '../league.js';
import { showTrail, trailIn, type Subject } from '../subject.js';
import { BowlerExplained } from './bowler.js';
import { LineExplained } from './line.js';
import { MatchExplained } from './match.js';
import { TeamExplained } from './team.js';

/** The dialog that explains whichever figure was opened last. */
export function Explanation(): VNode | null {
  const trail = trailIn(useCurrent(address));
  const { asOf } = useLeague();
  const subject = trail.at(-1);
  const shown = subject && explain(subject);
  const key = JSON.stringify(subject);
  const box = useRef<HTMLDivElement>(null);
  // The figure that had the focus has gone with the explanation before.
  useLayoutEffect(() => box.current?.querySelector('button')?.focus(), [key]);
  if (!shown) return null;
  const [title, body] = shown;
  return (
    <div ref={box} class="explanation">
      <Dialog title={title} onClose={() => showTrail([])}>
        {asOf !== undefined && <p class="notice caution small">As of {formatInstant(asOf)}</p>}
        <Fragment key={key}>{body}</Fragment>
        {trail.length > 1 && (
          <div class="row">
            <Button icon="back" look="plain" onClick={() => showTrail(trail.slice(0, -1))}>
              Back
            </Button>
          </div>
        )}
      </Dialog>
    </div>
  );
}

function explain(subject: Subject): readonly [title: string, body: VNode] | undefined {
  switch (subject.kind) {
    case 'team':
      return [subject.team, <TeamExplained {...subject} />];
    case 'bowler':
      return [subject.bowler, <BowlerExplained {...subject} />];
    case 'match':
      return [`${subject.team}, week ${subject.week}`, <MatchExplained {...subject} />];
    case 'line':
      return [`${subject.bowler ?? subject.line}, week ${subject.week}`, <LineExplained {...subject} />];
    default:
      return undefined;
  }
}

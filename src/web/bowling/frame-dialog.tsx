import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { frameOf, type Ball } from '../../domain/bowling/frame.js';
import { boxesOf, framesOf, type BowlingView, type FrameView } from '../../projections/bowling/view.js';
import { gamePath } from '../browser/navigation.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { capitalised } from '../ui/wording.js';
import { BallEntry } from './ball-entry.js';
import { CorrectionForm } from './correction-form.js';
import { ballFor, type Entry } from './offers.js';
import { Boxes } from './scoreboard.js';
import { usePadKeys } from './use-pad-keys.js';

interface Props {
  readonly view: BowlingView;
  readonly bowler: string;
  readonly number: number;
  readonly token: string | undefined;
  /** The league from whose pages it was opened. */
  readonly league?: string;
  readonly onClose: () => void;
}

interface CorrectionProps extends Props {
  /** What the form holds to begin with. */
  readonly draft?: { readonly balls: readonly Ball[]; readonly reason: string };
}

export function FrameDialog({ token, ...props }: Props): VNode | null {
  const { view, bowler, number, onClose } = props;
  const [correcting, setCorrecting] = useState(false);
  const frame = view.bowlers.find(({ name }) => name === bowler)?.frames[number - 1];
  if (!frame) return null;

  return (
    <Dialog title={`${frame.bowler ?? bowler}, frame ${number}`} onClose={onClose}>
      <Arithmetic frame={frame} />
      {frame.corrected && (
        <p class="small">
          This frame was corrected. <a href={gamePath(view.game, 'audit')}>The audit says by whom, and why.</a>
        </p>
      )}
      {token && correcting && <Correction {...props} token={token} />}
      {token && !correcting && view.status !== 'abandoned' && (
        <Button onClick={() => setCorrecting(true)}>Correct this frame</Button>
      )}
    </Dialog>
  );
}

function Arithmetic({ frame: { boxes, arithmetic, total } }: { readonly frame: FrameView }): VNode {
  const leaves = boxes.flatMap(({ ball }) => (ball.standing?.length ? [ball.standing.join('-')] : []));
  return (
    <div class="arithmetic screen">
      <Boxes boxes={boxes} count={boxes.length} />
      <div>
        <strong>{capitalised(arithmetic)}</strong>
        <p class="quiet small">
          {total === null ? 'Waiting for more balls' : `Running total ${total}`}
          {leaves.length > 0 && ` · Left ${leaves.join(', then ')}`}
        </p>
      </div>
    </div>
  );
}

export function Correction({ view, bowler, number, token, league, draft, onClose }: CorrectionProps): VNode {
  const [balls, setBalls] = useState(draft?.balls ?? []);
  const frame = frameOf(balls, number, view);
  const line = view.bowlers.find(({ name }) => name === bowler);
  // As it was when the form opened, so that a ball entered since is not overwritten unseen.
  const [was] = useState((line && framesOf(line)[number - 1]) ?? []);

  const add = (entry: Entry): void => {
    const ball = ballFor(entry, frame, view);
    if (ball) setBalls([...balls, ball]);
  };
  const undo = (): void => setBalls(balls.slice(0, -1));
  usePadKeys('dialog', key => (key === 'undo' ? undo() : add(key)));

  return (
    <CorrectionForm
      game={view.game}
      token={token}
      league={league}
      submit="Record the correction"
      ready={balls.length > 0}
      reason={draft?.reason}
      command={() => ({ type: 'CorrectFrame', bowler, frame: number, balls, was })}
      onDone={onClose}
    >
      <BallEntry frame={frame} rules={view} onBall={add} onUndo={balls.length > 0 ? undo : undefined}>
        <div class="should-be" role="status">
          Should be <Boxes boxes={boxesOf(frame)} count={balls.length + (frame.rack ? 1 : 0)} />
        </div>
      </BallEntry>
    </CorrectionForm>
  );
}

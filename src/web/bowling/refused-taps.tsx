import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { frameOf, type Ball } from '../../domain/bowling/frame.js';
import { writeFrame } from '../../domain/bowling/notation.js';
import { lineOf } from '../../domain/bowling/state.js';
import { holds } from '../../domain/bowling/tied-ball.js';
import { boxesOf } from '../../projections/bowling/view.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Correction } from './frame-dialog.js';
import { Boxes } from './scoreboard.js';
import { addTap, dropTaps, retryTaps } from './tap-store.js';
import { isRefused, isUndo, sameLine, type Tap } from './taps.js';
import type { Lane } from './use-lane.js';
import { ballIn, noticingMs } from './use-pad.js';

interface Props {
  readonly lane: Lane;
  readonly tap: Tap;
}

/** The frame as another scorer entered it, beside this scorer's, who chooses. */
export function Disagreement({ lane, tap, token }: Props & { readonly token: string }): VNode {
  const [correcting, setCorrecting] = useState(false);
  // It takes the place of the keys, so a finger that was on its way to one must not answer it.
  const [noticed, setNoticed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setNoticed(true), noticingMs);
    return () => clearTimeout(timer);
  }, []);
  const { view, state } = lane;
  const { bowler, frame } = tap;
  const inFrame = lane.held.filter(each => sameLine(each, tap) && each.frame === frame);
  const mine = inFrame.at(-1)?.balls ?? [];
  const theirs = lineOf(state, bowler)?.frames[frame - 1] ?? [];
  const correctable = mine.length > 0 && theirs.length > 0 && view.status !== 'abandoned';
  const settle = (): void => dropTaps(inFrame);
  // Both may have come to the same frame, as when both press Undo. The taps that follow then go on.
  const agreed = inFrame.findLastIndex(({ balls }) => holds(theirs, balls, frame, view));
  useLayoutEffect(() => dropTaps(inFrame.slice(0, agreed + 1)), [agreed]);

  return (
    <div class="disagreement stack tight" role="alert">
      <p>
        <strong>
          {bowler}, frame {frame}:
        </strong>{' '}
        another scorer has entered something else.
      </p>
      <div class="versions">
        <Version lane={lane} frame={frame} balls={theirs} title="Entered" />
        <Version lane={lane} frame={frame} balls={mine} title="Yours" />
        <Button look="primary" disabled={!noticed} onClick={settle}>
          Keep theirs
        </Button>
        {correctable && (
          <Button disabled={!noticed} onClick={() => setCorrecting(true)}>
            Use mine
          </Button>
        )}
      </div>
      {inFrame.length === 1 && <AsNextBall lane={lane} tap={tap} disabled={!noticed} />}
      {correcting && (
        <Dialog title={`${bowler}, frame ${frame}`} onClose={() => setCorrecting(false)}>
          <Correction
            view={view}
            bowler={bowler}
            number={frame}
            token={token}
            draft={{ balls: mine, reason: 'The scorers disagreed' }}
            onClose={settle}
          />
        </Dialog>
      )}
    </div>
  );
}

interface VersionProps extends Pick<Props, 'lane'> {
  readonly title: string;
  readonly frame: number;
  readonly balls: readonly Ball[];
}

function Version({ lane, title, frame, balls }: VersionProps): VNode {
  const leaves = balls.flatMap(({ standing }) => (standing?.length ? [standing.join('-')] : []));
  return (
    <div class="arithmetic screen" role="group" aria-label={title}>
      <span>{title}</span>
      {balls.length > 0 ? <Boxes boxes={boxesOf(frameOf(balls, frame, lane.view))} count={balls.length} /> : 'no ball'}
      {leaves.length > 0 && <small class="quiet">Left {leaves.join(', then ')}</small>}
    </div>
  );
}

/** For a press that was taken for another scorer's ball, and was meant for the one after it. */
export function AsNextBall({ lane, tap, disabled }: Props & { readonly disabled?: boolean }): VNode | null {
  const ball = tap.late && !isUndo(tap) ? tap.balls.at(-1) : undefined;
  const change = ball && ballIn(lane.state, undefined, ball);
  if (!change) return null;
  const enter = (): void => {
    dropTaps([tap]);
    addTap(tap.game, change);
  };
  return (
    <Button disabled={disabled} onClick={enter}>
      It was the next ball
    </Button>
  );
}

/** For someone who can no longer score: the balls that they tapped, and that the game never got. */
export function Unsaved({ lane }: Pick<Props, 'lane'>): VNode {
  return (
    <>
      {lane.held.filter(isRefused).map(tap => (
        <NotEntered key={tap.id} lane={lane} tap={tap} isShutOut />
      ))}
    </>
  );
}

/** A refusal, with all that it holds up, so that no ball is lost unseen. */
export function NotEntered({ lane, tap, isShutOut }: Props & { readonly isShutOut?: boolean }): VNode {
  const line = lane.held.filter(each => sameLine(each, tap));
  const frames = [...new Map(line.map(({ frame, balls }) => [frame, balls]))].map(
    ([frame, balls]) => `${writeFrame(frameOf(balls, frame, lane.view)) || 'Undo'} in frame ${frame}`,
  );
  // A bowler who is unknown was renamed or replaced meanwhile, and their line has got at least as far as this.
  const successors = lane.view.bowlers.filter(({ finishedFrames }) => finishedFrames >= tap.frame - 1);
  return (
    <div class="notice bad small stack tight" role="alert">
      <p>
        <strong>
          Not entered for {tap.bowler}: {frames.join(', ')}.
        </strong>{' '}
        {tap.answer?.refusal?.code.startsWith('access.')
          ? `The link had stopped working.${isShutOut ? ' Open a new one here to try again.' : ''}`
          : tap.answer?.refusal?.message}
      </p>
      <div class="row">
        {tap.answer?.refusal?.code === 'bowling.unknown-bowler'
          ? successors.map(({ name }) => (
              <Button key={name} onClick={() => retryTaps(line.map(each => ({ ...each, bowler: name })))}>
                Enter for {name}
              </Button>
            ))
          : !isShutOut && <Button onClick={() => retryTaps(line)}>Try again</Button>}
        <Button onClick={() => dropTaps(line)}>Discard</Button>
      </div>
    </div>
  );
}

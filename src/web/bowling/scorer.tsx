import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { frameOf } from '../../domain/bowling/frame.js';
import { hasCode, messageOf } from '../../errors/scorebook-error.js';
import { boxesOf } from '../../projections/bowling/view.js';
import { gamePath } from '../browser/navigation.js';
import { Button, classes } from '../ui/button.js';
import { Icon } from '../ui/icon.js';
import { useAwake } from '../ui/use-awake.js';
import { useCurrent } from '../ui/use-latest.js';
import { BallEntry } from './ball-entry.js';
import { markName } from './offers.js';
import { AsNextBall, Disagreement, NotEntered } from './refused-taps.js';
import { lookOfName } from './scoreboard.js';
import { holdUp } from './tap-sender.js';
import { taps } from './tap-store.js';
import { isDisagreement, isRefused, type Tap } from './taps.js';
import type { Lane } from './use-lane.js';
import { undoIn, usePad } from './use-pad.js';
import { usePadKeys } from './use-pad-keys.js';

/** The scorer's pad, for whoever is up or is chosen out of turn. */
export function Scorer({ lane, token }: { readonly lane: Lane; readonly token: string }): VNode {
  const { view, pending, held } = lane;
  const { turn, choose, press, overtaken, repeats } = usePad(lane);
  const disagreement = held.find(isDisagreement);
  const refused = held.find(isRefused);
  // While this is set, the page does not move on to the next game by itself.
  const unsettled = pending.length + held.length > 0 || undefined;
  const last = undoIn(lane);
  const lastBall = last && ballName(lane, last.bowler, last.frame, last.was);
  const undoes = lastBall && `Undo: ${lastBall}`;
  const undo = last && ((): void => press('undo'));

  useAwake(view.status !== 'over' && view.status !== 'abandoned');
  useEffect(keepUpInSight, [view.up?.bowler]);
  usePadKeys('page', key => disagreement ?? press(key));

  const notices = (
    <>
      <OtherGame game={view.game} />
      {refused && !disagreement && <NotEntered lane={lane} tap={refused} />}
      {repeats.length > 0 && <Repeats lane={lane} repeats={repeats} />}
    </>
  );
  const isDone = !turn && !disagreement;
  if (isDone && !overtaken && pending.length === 0) {
    return (
      <div class="last-ball stack tight" data-unsettled={unsettled}>
        {notices}
        {undo && (
          <div class="row" data-once>
            <Button icon="undo" look="plain" onClick={undo}>
              Undo the last ball
            </Button>
            <span class="quiet small">the {lastBall}</span>
          </div>
        )}
      </div>
    );
  }
  return (
    <section
      class={classes('scorer card stack tight', overtaken && 'overtaken', isDone && 'closing')}
      aria-label="Scorer's pad"
      data-unsettled={unsettled}
    >
      {notices}
      {!disagreement && (
        <div class="pad-status">
          <span class="clipped">
            {overtaken ? `Another scorer: ${overtaken === 'ball' ? lastBall : 'Undo'}` : undoes}
          </span>
          {(pending.length > 0 || !refused) && <Saving count={pending.length} />}
        </div>
      )}
      {disagreement ? (
        <Disagreement key={disagreement.id} lane={lane} tap={disagreement} token={token} />
      ) : (
        <BallEntry
          frame={turn?.frame ?? noFrame}
          bowler={turn?.line.name}
          rules={view}
          onBall={press}
          onUndo={undo}
          undoes={undoes}
        >
          {turn ? (
            <>
              <BowlerChoice lane={lane} name={turn.line.name} onChoose={choose} />
              <p class="turn">
                Frame {turn.frame.number} <span class="quiet">ball {turn.frame.deliveries.length + 1}</span>
              </p>
            </>
          ) : (
            <p class="turn all-bowled">That was the last ball</p>
          )}
        </BallEntry>
      )}
      <p class="quiet small keyboard-only">
        Or type <kbd>0</kbd>–<kbd>9</kbd>, <kbd>X</kbd>, <kbd>/</kbd> or <kbd>F</kbd>. <kbd>Backspace</kbd> takes a ball
        back.
      </p>
    </section>
  );
}

/** Scrolls to whoever is up, now and whenever the phone is turned. An alarm that asks for play to wait comes first. */
function keepUpInSight(): () => void {
  const show = (): void => document.querySelector('.hold-play, .line.up')?.scrollIntoView({ block: 'nearest' });
  const upright = matchMedia('(orientation: portrait)');
  show();
  upright.addEventListener('change', show);
  return () => upright.removeEventListener('change', show);
}

/** It takes no ball, so every key is off. */
const noFrame = { number: 0, deliveries: [], rack: null };

/** Names the last of these balls. The mark comes first, because a long name may be cut off. */
function ballName({ view }: Lane, bowler: string, frame: number, balls: Tap['balls']): string {
  const mark = markName(boxesOf(frameOf(balls, frame, view)).at(-1)?.mark ?? '').toLowerCase();
  return `${mark} by ${bowler} in frame ${frame}`;
}

interface ChoiceProps {
  readonly lane: Lane;
  readonly name: string;
  readonly onChoose: (bowler: string) => void;
}

function BowlerChoice({ lane, name, onChoose }: ChoiceProps): VNode {
  const pointed = useRef(false);
  return (
    <select
      aria-label="Bowler"
      class={lookOfName(name)}
      value={name}
      onPointerDown={() => (pointed.current = true)}
      onBlur={() => (pointed.current = false)}
      onChange={({ currentTarget }) => {
        onChoose(currentTarget.value);
        // Keys go to what has the focus, and whoever chose by pointer means the next key for the pad.
        if (pointed.current) currentTarget.blur();
      }}
    >
      {lane.view.bowlers
        .filter(({ rack }) => rack)
        .map(bowler => (
          <option key={bowler.name} value={bowler.name}>
            {bowler.name}
          </option>
        ))}
    </select>
  );
}

function Saving({ count: waiting }: { readonly count: number }): VNode {
  const trouble = useCurrent(holdUp);
  if (waiting === 0) {
    return (
      <span class="saving badge good">
        <Icon name="check" /> Saved
      </span>
    );
  }
  if (!trouble) return <span class="saving badge caution">Saving {waiting}…</span>;
  const cause = hasCode(trouble, 'server.unreachable') ? 'Offline' : 'Server trouble';
  return (
    <span class="saving badge bad" role="status" title={messageOf(trouble)}>
      {cause}: {waiting} waiting
    </span>
  );
}

function Repeats({ lane, repeats }: { readonly lane: Lane; readonly repeats: readonly Tap[] }): VNode | null {
  const [tap] = repeats;
  if (!tap) return null;
  const alone = repeats.length === 1;
  const which = alone ? `the ${ballName(lane, tap.bowler, tap.frame, tap.balls)}` : `${repeats.length} of your balls`;
  const latest = undoIn(lane);
  const isLatest =
    latest?.bowler === tap.bowler && latest.frame === tap.frame && latest.was.length === tap.balls.length;
  return (
    <div class="notice small stack tight" role="status">
      <p>Another scorer has already entered {which}. Nothing counts twice.</p>
      {alone && isLatest && <AsNextBall lane={lane} tap={tap} />}
    </div>
  );
}

/** A scorer may have gone on to the next game by the time that a ball of the last one is refused. */
function OtherGame({ game }: { readonly game: string }): VNode | null {
  const refused = useCurrent(taps).filter(tap => tap.game !== game && isRefused(tap));
  const [tap] = refused.filter(({ answer }) => answer?.refusal?.code !== 'game.unknown');
  if (!tap) return null;
  return (
    <p class="notice caution small" role="alert">
      A ball for {tap.bowler} in another game was not entered. <a href={gamePath(tap.game)}>Open that game</a>
    </p>
  );
}

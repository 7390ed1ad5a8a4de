import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ballsOf } from '../../domain/bowling/frame.js';
import { frameDue } from '../../domain/bowling/line.js';
import { lineOf, turnOf, type BowlingState, type Turn } from '../../domain/bowling/state.js';
import { ballFor, type Entry } from './offers.js';
import { hasOwnChangeAfter } from './own-changes.js';
import { addTap, dropTaps, taps } from './tap-store.js';
import type { FrameChange, Tap } from './taps.js';
import { laneOf, type Lane } from './use-lane.js';

/** How long a scorer takes to notice that the pad has changed. A press within it was meant for what was there before. */
export const noticingMs = 1000;

interface Pad {
  readonly turn: Turn | undefined;
  readonly choose: (bowler: string) => void;
  readonly press: (entry: Entry | 'undo') => void;
  /** Another scorer has just entered a ball, or taken one back. */
  readonly overtaken: 'ball' | 'undo' | undefined;
  /** Since the last press, these taps turned out to be entered already. */
  readonly repeats: readonly Tap[];
}

/** Turns presses into taps, each tied to the ball that the scorer was looking at. */
export function usePad(lane: Lane): Pad {
  const [chosen, choose] = useState<string>();
  const [repeats, setRepeats] = useState<readonly Tap[]>([]);
  const [before, forget] = useOvertaken(lane);
  const overtaken = before && (before.state.rolled.length < lane.state.rolled.length ? 'ball' : 'undo');

  useLayoutEffect(() => {
    const repeated = lane.entered.filter(({ answer }) => answer?.refusal);
    if (repeated.length > 0) setRepeats(earlier => [...earlier, ...repeated]);
    dropTaps(lane.entered);
  }, [lane]);

  const press = (entry: Entry | 'undo'): void => {
    // Keys can come faster than the page is drawn.
    const now = laneOf(lane.confirmed, taps.value);
    const changeIn = (seen: Lane): FrameChange | undefined =>
      entry === 'undo' ? undoIn(seen) : ballIn(seen.state, chosen, entry);
    const behind = before && (entry === 'undo' || overtaken === 'ball');
    const late = behind ? changeIn(before) : undefined;
    const change = late ?? changeIn(now);
    if (!change) return;
    addTap(lane.view.game, { ...change, late: late !== undefined });
    forget();
    setRepeats([]);
    choose(undefined);
  };
  return { turn: turnFor(lane.state, chosen), choose, press, overtaken, repeats };
}

/** The lane as it was shown until a moment ago, if it was another scorer who changed it. */
function useOvertaken(lane: Lane): [before: Lane | undefined, forget: () => void] {
  const [before, setBefore] = useState<Lane>();
  const shown = useRef(lane.confirmed);
  useLayoutEffect(() => {
    // The scorer's own taps move the pad when they are made, and not again when they are confirmed.
    const earlier = laneOf(shown.current, taps.value);
    const now = laneOf(lane.confirmed, taps.value);
    const hasMoved = earlier.state.rolled.length !== now.state.rolled.length;
    const staysClosed = !turnOf(earlier.state) && !turnOf(now.state);
    if (hasMoved && !staysClosed && !hasOwnChangeAfter(lane.view.game, shown.current.revision)) setBefore(earlier);
    shown.current = lane.confirmed;
  }, [lane.confirmed]);
  useEffect(() => {
    const timer = before && setTimeout(() => setBefore(undefined), noticingMs);
    return () => clearTimeout(timer);
  }, [before]);
  return [before, () => setBefore(undefined)];
}

function turnFor(state: BowlingState, chosen: string | undefined): Turn | undefined {
  const line = chosen === undefined || state.abandoned ? undefined : lineOf(state, chosen);
  const frame = line && frameDue(line, state.settings);
  return frame ? { line, frame } : turnOf(state);
}

export function ballIn(state: BowlingState, chosen: string | undefined, entry: Entry): FrameChange | undefined {
  const turn = turnFor(state, chosen);
  const ball = turn && ballFor(entry, turn.frame, state.settings);
  if (!ball) return undefined;
  const was = ballsOf(turn.frame);
  return { bowler: turn.line.name, frame: turn.frame.number, was, balls: [...was, ball] };
}

export function undoIn({ state, view: { undo } }: Lane): FrameChange | undefined {
  const was = undo && lineOf(state, undo.bowler)?.frames[undo.frame - 1];
  return was ? { ...undo, was } : undefined;
}

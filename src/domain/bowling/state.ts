import { refuse, type Refusal } from '../decider.js';
import { evolveDisputes, renameDisputed, type Dispute } from '../disputes.js';
import { emptyList, type PersistentList } from '../persistent-list.js';
import type { Status } from '../history.js';
import type { AdmitBowler } from './commands.js';
import type { BowlingEvent } from './events.js';
import { lastFrame, type Ball, type Frames, type UnfinishedFrame } from './frame.js';
import { frameDue, isUnattended, newLine, type Line } from './line.js';
import { bowlerFields, pick, settingsFrom, type BowlingSettings } from './settings.js';

export interface BowlingState {
  readonly settings: BowlingSettings;
  /** In playing order. There are none until the game has started. */
  readonly lines: readonly Line[];
  /** The frame of each ball in the order of rolling, for undo to walk back along. */
  readonly rolled: readonly { readonly bowler: string; readonly frame: number }[];
  readonly disputes: PersistentList<Dispute>;
  readonly abandoned: boolean;
}

export interface Turn {
  readonly line: Line;
  readonly frame: UnfinishedFrame;
}

/** How many former names a line keeps. Without a limit, many amendments would make a replay quadratic. */
const rememberedNames = 8;

export const initial: BowlingState = {
  settings: settingsFrom({}),
  lines: [],
  rolled: [],
  disputes: emptyList,
  abandoned: false,
};

export function evolve(state: BowlingState, event: BowlingEvent): BowlingState {
  switch (event.type) {
    case 'BowlingStarted':
      return { ...state, settings: settingsFrom(event.data), lines: event.data.bowlers.map(newLine) };
    case 'BallRolled': {
      const { bowler, frame, ...ball } = event.data;
      const { settings, disputes, abandoned } = state;
      const lines = state.lines.map(line => (line.name === bowler ? withBall(line, frame, ball) : line));
      return { settings, lines, rolled: [...state.rolled, { bowler, frame }], disputes, abandoned };
    }
    case 'FrameCorrected': {
      const { bowler, frame, balls } = event.data;
      // Undo must not walk back over balls that the correction took away.
      let seen = 0;
      const rolled = state.rolled.filter(
        each => each.bowler !== bowler || each.frame !== frame || ++seen <= balls.length,
      );
      return amend({ ...state, rolled }, bowler, ({ frames, corrected, earlierFrames }) => ({
        earlierFrames: balls.length > 0 ? earlierFrames : earlierFrames.slice(0, frame - 1),
        frames: withFrame(frames, frame, balls),
        corrected: corrected.includes(frame) ? corrected : [...corrected, frame],
      }));
    }
    case 'TotalRecorded': {
      const { bowler, total, totals } = event.data;
      return amend(state, bowler, () => ({ written: { total, ...(totals && { totals }) } }));
    }
    case 'BowlerWithdrawn': {
      const { bowler, total } = event.data;
      const given = total === undefined ? null : { total };
      return amend(state, bowler, ({ frames, written }) =>
        frames.length === 0 ? { absent: true, written: given ?? written } : { withdrawn: true, written: given },
      );
    }
    case 'BowlerAdmitted':
      return admit(state, event.data);
    case 'BowlerReplaced': {
      const { bowler, name, handicap } = event.data;
      return amend(rename(state, bowler, name), name, line => ({
        ...attended(line),
        handicap: handicap ?? line.handicap,
        replaced: line.frames.length > 0 ? [...line.replaced, bowler] : line.replaced,
        earlierFrames: line.frames.map((_, index) => line.earlierFrames[index] ?? bowler),
        amendedFrom: [],
        relieved: relievedFor(name, line, line.frames.length > 0 ? [] : [bowler]),
      }));
    }
    case 'GameAmended': {
      const { bowler, now, thisGameOnly } = event.data;
      const amended = { ...state, settings: settingsFrom({ ...state.settings, ...now }) };
      if (bowler === undefined) return amended;
      const name = now.name ?? bowler;
      return amend(rename(amended, bowler, name), name, line => ({
        ...pick(now, bowlerFields),
        ...(name !== bowler && {
          amendedFrom: thisGameOnly ? [] : [...line.amendedFrom, bowler].slice(-rememberedNames),
          relieved: relievedFor(name, line, thisGameOnly ? [bowler] : []),
        }),
      }));
    }
    case 'DisputeOpened':
    case 'DisputeResolved':
      return { ...state, disputes: evolveDisputes(state.disputes, event) };
    case 'GameAbandoned':
      return { ...state, abandoned: true };
    case 'GameReinstated':
      return { ...state, abandoned: false };
  }
}

function amend(state: BowlingState, bowler: string, change: (line: Line) => Partial<Line>): BowlingState {
  return { ...state, lines: state.lines.map(line => (line.name === bowler ? { ...line, ...change(line) } : line)) };
}

/** Whoever gets their line back is no longer among those who gave it up. */
function relievedFor(name: string, { relieved }: Line, more: readonly string[]): string[] {
  return [...relieved, ...more].filter(each => each !== name).slice(-rememberedNames);
}

/** Nearly every event is a ball, and naming the fields is several times as fast as spreading them. */
function withBall(line: Line, frame: number, ball: Ball): Line {
  const {
    name,
    handicap,
    team,
    teamName,
    opponent,
    absent,
    vacant,
    withdrawn,
    replaced,
    amendedFrom,
    corrected,
    written,
  } = line;
  const frames = withFrame(line.frames, frame, [...(line.frames[frame - 1] ?? []), ball]);
  return {
    name,
    handicap,
    team,
    teamName,
    opponent,
    absent,
    vacant,
    withdrawn,
    replaced,
    earlierFrames: line.earlierFrames,
    relieved: line.relieved,
    amendedFrom,
    frames,
    corrected,
    written,
  };
}

function admit(state: BowlingState, { bowler, ...arrival }: Omit<AdmitBowler, 'type'>): BowlingState {
  const details = pick(arrival, ['handicap', 'teamName']);
  if (lineOf(state, bowler)) return amend(state, bowler, line => ({ ...attended(line), ...details }));
  // A newcomer bowls last in their team.
  const teammate = state.lines.findLast(line => line.teamName === arrival.teamName);
  const line = { ...newLine({ name: bowler, ...details }), opponent: teammate?.opponent ?? null };
  const place = teammate ? state.lines.indexOf(teammate) + 1 : state.lines.length;
  return { ...state, lines: state.lines.toSpliced(place, 0, line) };
}

/** Someone now bowls a line that was unattended, so the total that stood in for its balls no longer counts. */
function attended(line: Line): Partial<Line> {
  return isUnattended(line) ? { absent: false, vacant: false, withdrawn: false, written: null } : {};
}

/** Renames a line, and with it the balls that it rolled and the disputes against it. */
function rename(state: BowlingState, from: string, name: string): BowlingState {
  const rolled = state.rolled.map(each => (each.bowler === from ? { ...each, bowler: name } : each));
  const disputes = renameDisputed(state.disputes, from, name);
  return amend({ ...state, rolled, disputes }, from, () => ({ name }));
}

function withFrame(frames: Frames, number: number, balls: readonly Ball[]): Frames {
  return balls.length === 0 ? frames.toSpliced(number - 1, 1) : frames.toSpliced(number - 1, 1, balls);
}

export function lineOf(state: BowlingState, bowler: string): Line | undefined {
  return state.lines.find(line => line.name === bowler);
}

export function namedLine(state: BowlingState, bowler: string): Line | Refusal {
  const line = lineOf(state, bowler);
  if (line) return line;
  const names = state.lines.map(({ name }) => name).join(', ');
  return refuse('bowling.unknown-bowler', `${bowler} is not in this game. It has ${names}.`);
}

/** A frame that is begun is finished first. Then whoever is furthest behind is up, in playing order. */
export function turnOf(state: BowlingState): Turn | undefined {
  if (state.abandoned) return undefined;
  let turn: Turn | undefined;
  for (const line of state.lines) {
    const frame = frameDue(line, state.settings);
    if (frame && (!turn || rank(frame) < rank(turn.frame))) turn = { line, frame };
  }
  return turn;
}

/** The lowest rank is up, and a frame that is begun ranks below every frame that is not. */
function rank({ number, deliveries }: UnfinishedFrame): number {
  return deliveries.length > 0 ? number - lastFrame : number;
}

export function statusOf(state: BowlingState): Status {
  if (state.abandoned) return 'abandoned';
  return turnOf(state) ? 'playing' : 'over';
}

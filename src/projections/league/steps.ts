import type { BowlingEvent } from '../../domain/bowling/events.js';
import { bareTotal, frameDue, lineScore, type Line } from '../../domain/bowling/line.js';
import type { HouseRules } from '../../domain/bowling/settings.js';
import { statusOf, type BowlingState } from '../../domain/bowling/state.js';
import { authorOf, commandAt, type Author, type Recorded, type Via } from '../../domain/history.js';
import { describeBowling } from '../bowling/sentences.js';

/** A finished line in a word. Null for one that is unfinished, void or not there. */
export type Score = number | 'absent' | 'vacant' | null;

/** An event that a league's record may have to tell of. */
export interface Step {
  readonly stream: string;
  readonly revision: number;
  readonly at: string;
  readonly author: Author | undefined;
  readonly deed: string | undefined;
  readonly via: Via | undefined;
  /** If it gives a reason. */
  readonly signed: { readonly by: string | null; readonly reason: string; readonly sentence: string } | undefined;
}

export interface GameStep extends Step {
  /** It changes a result that stood, and is not the scoring of a game that is under way. */
  readonly rewrites: boolean;
  readonly voids: boolean;
  readonly reinstates: boolean;
  readonly scores: readonly { readonly name: string; readonly was: Score; readonly now: Score }[];
}

/** `events` begin at revision 0. */
export function stepAt(events: readonly Recorded[], revision: number, describe: () => string): Step {
  const { game: stream, at, data } = events[revision] as Recorded;
  const { by, reason } = data as { readonly by?: string; readonly reason?: string };
  const command = commandAt(events, revision);
  const signed = reason === undefined ? undefined : { by: by || null, reason, sentence: describe() };
  return { stream, revision, at, author: command && authorOf(command), deed: command?.deed, via: command?.via, signed };
}

/** Gathers the steps of a game as it is folded: what was signed, and whatever changed a finished line. */
export class GameSteps {
  readonly all: GameStep[] = [];
  /** A game that was over stays so here, or a scorer could take its last ball back and then bowl it anew unseen. */
  #wasOver = false;
  /** The lines that had only a total, and were given balls. */
  readonly #reopened = new Set<number>();

  constructor(private readonly events: readonly Recorded[]) {}

  add(event: Recorded<BowlingEvent>, before: BowlingState, after: BowlingState): void {
    const { type, data, revision, at } = event;
    const [first] = this.events;
    if (revision === 0 || type === 'DisputeOpened') return;
    // To take back a ball while the game is on is part of scoring it.
    const isUndo = type === 'FrameCorrected' && data.balls.length < data.was.length;
    const hasReason = 'reason' in data && data.reason !== undefined;
    // Most games are stored whole, and a season holds too many to keep a step for each.
    const isFromTheStart =
      at === first?.at && (type === 'TotalRecorded' || commandAt(this.events, revision)?.via !== undefined);
    if (isFromTheStart && !hasReason) return;

    this.#wasOver ||= statusOf(before) === 'over';
    const scores = [];
    let rewrites = false;
    for (const [index, line] of after.lines.entries()) {
      const earlier = before.lines[index];
      if (line === earlier && before.abandoned === after.abandoned) continue;
      if (type === 'BallRolled' && earlier && bareTotal(earlier) !== undefined) this.#reopened.add(index);
      const [was, now] = [scoreIn(before, earlier), scoreIn(after, line)];
      if (earlier && earlier.name !== line.name)
        scores.push({ name: earlier.name, was, now: null }, { name: line.name, was: null, now });
      else if (was !== now) scores.push({ name: line.name, was, now });
      const isBesideBalls = type === 'TotalRecorded' && bareTotal(line) === undefined;
      rewrites ||= (this.#wasOver || this.#reopened.has(index)) && !isBesideBalls;
    }
    const isSigned = hasReason && (!isUndo || this.#wasOver);
    if (!isSigned && !rewrites && scores.length === 0) return;
    const step = stepAt(this.events, revision, () => describeBowling(event, before));
    // What a copy was made of is in the record with its original.
    if (step.via !== 'copy')
      this.all.push({
        ...step,
        signed: isSigned ? step.signed : undefined,
        rewrites,
        voids: type === 'GameAbandoned',
        reinstates: type === 'GameReinstated',
        scores,
      });
  }
}

function scoreIn({ abandoned, settings }: BowlingState, line: Line | undefined): Score {
  return abandoned || !line ? null : finishedScore(line, settings);
}

function finishedScore(line: Line, rules: HouseRules): Score {
  if (line.vacant || line.absent) return line.vacant ? 'vacant' : 'absent';
  return frameDue(line, rules) ? null : lineScore(line, rules);
}

import type { BowlingEvent } from '../domain/bowling/events.js';
import type { Frames } from '../domain/bowling/frame.js';
import { bareTotal, lineScore, type Line } from '../domain/bowling/line.js';
import { arithmeticOf } from '../domain/bowling/notation.js';
import { scoreFrames, scoreOf } from '../domain/bowling/scoring.js';
import type { HouseRules } from '../domain/bowling/settings.js';
import { evolve, initial, lineOf, type BowlingState } from '../domain/bowling/state.js';
import type { Recorded } from '../domain/history.js';
import { correctionOf } from './bowling-corrections.js';
import { firstDifference, miswrittenBalls, slipsInTotal } from './bowling-explanations.js';
import type { Amendment, Discrepancy } from './bowling-explanations.js';
import type { Correction, Examiner, Finding, LedgerEntry } from './report.js';

/** How a line came to be as it is. */
interface Past {
  readonly corrections: Correction[];
  /** Those of the corrections that replaced balls. */
  readonly amendments: Amendment[];
  /** The revision that last changed each frame. */
  readonly revisions: Map<number, number>;
  /** When the standing total was recorded, and the frames at that moment. */
  totalled?: { readonly revision: number; readonly frames: Frames };
}

/** The past of the game's own details is kept under a name that no bowler can have. */
const wholeGame = '';

export const bowlingExaminer: Examiner<BowlingEvent> = {
  examine(events, claims) {
    const { state, pasts } = retrace(events);
    const { lines, settings, abandoned } = state;
    const pastOf = (line: Line): Past => pasts.get(line.name) ?? newPast();
    return {
      findings: lines.flatMap(line => [
        // A void game can no longer be corrected, so a finding about its total could never be cleared.
        ...(abandoned ? [] : checkTotal(line, settings, pastOf(line))),
        ...checkClaim(line, settings, pastOf(line), claims.get(line.name)),
      ]),
      ledger: lines.flatMap(line => ledgerOf(line, settings, pastOf(line))),
      corrections: [...pasts]
        .flatMap(([name, past]) => past.corrections.map(correction => ({ ...correction, name })))
        .sort((a, b) => a.revision - b.revision),
    };
  },
};

function newPast(): Past {
  return { corrections: [], amendments: [], revisions: new Map() };
}

function retrace(events: readonly Recorded<BowlingEvent>[]): { state: BowlingState; pasts: Map<string, Past> } {
  const pasts = new Map<string, Past>();
  let state = initial;
  for (const event of events) {
    const before = state;
    state = evolve(state, event);
    const named = ('bowler' in event.data && event.data.bowler) || wholeGame;
    const name = newNameIn(event) ?? named;
    const past = pasts.get(named) ?? newPast();
    pasts.delete(named);
    pasts.set(name, past);

    const { revision } = event;
    const line = lineOf(state, name);
    const correction = correctionOf(event, { earlier: lineOf(before, named), line, rules: state.settings });
    if (correction) past.corrections.push(correction);
    if (!line) continue;
    if ('frame' in event.data && event.data.frame) past.revisions.set(event.data.frame, revision);
    if ('total' in event.data) past.totalled = { revision, frames: line.frames };
    if (correction && event.type === 'FrameCorrected') past.amendments.push({ correction, replaced: event.data.was });
  }
  return { state, pasts };
}

function newNameIn({ type, data }: BowlingEvent): string | undefined {
  return type === 'BowlerReplaced' ? data.name : type === 'GameAmended' ? data.now.name : undefined;
}

function ledgerOf(line: Line, rules: HouseRules, past: Past): LedgerEntry[] {
  const { name } = line;
  let total = 0;
  const bowled = scoreFrames(line.frames, rules).map(frame => {
    total += frame.score;
    const text = `frame ${frame.number}: ${arithmeticOf(frame)}`;
    return { name, text, points: frame.score, total, revision: past.revisions.get(frame.number), frame: frame.number };
  });
  const bare = bareTotal(line);
  if (bare === undefined) return bowled;
  const why = line.vacant ? 'vacant' : line.absent ? 'absent' : line.withdrawn ? 'withdrawn' : 'no balls';
  const text = `${why}: the recorded total of ${bare} is the score`;
  return [...bowled, { name, text, points: bare - total, total: bare, revision: past.totalled?.revision }];
}

/** What was written passes if it is right now, or was right when it was recorded. */
function checkTotal(line: Line, rules: HouseRules, { totalled, amendments }: Past): Finding[] {
  const { name, written } = line;
  if (!written || !totalled || bareTotal(line) !== undefined) return [];
  const moments = [line.frames, totalled.frames].filter(frames => frames.length > 0);
  const totalHolds = moments.some(frames => scoreOf(frames, rules) === written.total);
  const runningHolds = moments.some(frames => !firstDifference(frames, rules, written.totals));
  const difference = runningHolds ? undefined : firstDifference(line.frames, rules, written.totals);
  const where = difference
    ? ` The running totals first differ in frame ${difference.frame}, where ${difference.recorded} is written and the ` +
      `balls give ${difference.computed}.`
    : '';
  const { revision } = totalled;

  if (totalHolds) {
    const message = `The total of ${written.total} recorded for ${name} is right.${where}`;
    return difference ? [{ check: 'score', message, name, revision, ...difference, explanations: [] }] : [];
  }
  const message = `The total recorded for ${name} is ${written.total}, but the balls give ${lineScore(line, rules)}.`;
  const finding = explained(message + where, { line, rules, amendments, ...written });
  return [{ ...finding, revision, ...(difference && { frame: difference.frame }) }];
}

function checkClaim(line: Line, rules: HouseRules, { amendments }: Past, claim: number | undefined): Finding[] {
  const score = lineScore(line, rules);
  if (claim === undefined || claim === score) return [];
  const source = bareTotal(line) === undefined ? 'the balls give' : 'the recorded total is';
  const message = `The score claimed for ${line.name} is ${claim}, but ${source} ${score}.`;
  return [explained(message, { line, rules, amendments, total: claim })];
}

function explained(message: string, discrepancy: Discrepancy): Finding {
  const { line, rules, total } = discrepancy;
  const slips = slipsInTotal(discrepancy);
  const balls = miswrittenBalls(discrepancy);
  const noBall =
    slips.length > 0 ? 'No single miswritten ball' : 'No single miswritten ball, nor any other usual slip,';
  return {
    check: 'score',
    message: balls.length > 0 ? message : `${message} ${noBall} would explain it.`,
    name: line.name,
    recorded: total,
    computed: lineScore(line, rules),
    explanations: [...slips, ...balls],
  };
}

import type { BowlingEvent } from '../domain/bowling/events.js';
import { frameOf, type Ball, type Frames } from '../domain/bowling/frame.js';
import { bareTotal, lineScore, type Line } from '../domain/bowling/line.js';
import { arithmeticOf, writeFrame } from '../domain/bowling/notation.js';
import { scoreFrames, scoreOf } from '../domain/bowling/scoring.js';
import type { HouseRules } from '../domain/bowling/settings.js';
import { evolve, initial, lineOf, type BowlingState } from '../domain/bowling/state.js';
import type { Recorded } from '../domain/history.js';
import { firstDifference, miswrittenBalls, slipsInTotal } from './bowling-explanations.js';
import type { Amendment, Discrepancy } from './bowling-explanations.js';
import type { Examiner, Finding, LedgerEntry } from './report.js';

/** How a line came to be as it is. */
interface Past {
  readonly amendments: Amendment[];
  /** The revision that last changed each frame. */
  readonly revisions: Map<number, number>;
  /** When the standing total was recorded, and the frames at that moment. */
  totalled?: { readonly revision: number; readonly frames: Frames };
}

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
      corrections: lines
        .flatMap(line => pastOf(line).amendments.map(({ correction }) => correction))
        .sort((a, b) => a.revision - b.revision),
    };
  },
};

function newPast(): Past {
  return { amendments: [], revisions: new Map() };
}

function retrace(events: readonly Recorded<BowlingEvent>[]): { state: BowlingState; pasts: Map<string, Past> } {
  const pasts = new Map<string, Past>();
  let state = initial;
  for (const event of events) {
    const before = state;
    state = evolve(state, event);
    if (!('bowler' in event.data)) continue;

    const { revision, at } = event;
    const name = event.data.bowler;
    const [earlier, line] = [lineOf(before, name), lineOf(state, name)];
    if (!earlier || !line) continue;
    const past = pasts.get(name) ?? newPast();
    pasts.set(name, past);

    if ('frame' in event.data) past.revisions.set(event.data.frame, revision);
    if (event.type === 'TotalRecorded') past.totalled = { revision, frames: line.frames };
    if (event.type === 'FrameCorrected') {
      const { settings } = state;
      const { frame, was, balls, by, reason } = event.data;
      const marks = (each: readonly Ball[]): string => writeFrame(frameOf(each, frame, settings));
      const totals = { totalBefore: lineScore(earlier, settings), totalAfter: lineScore(line, settings) };
      const correction = { name, frame, was: marks(was), now: marks(balls), by, reason, at, revision, ...totals };
      past.amendments.push({ correction, replaced: was });
    }
  }
  return { state, pasts };
}

function ledgerOf(line: Line, rules: HouseRules, past: Past): LedgerEntry[] {
  const { name } = line;
  const bare = bareTotal(line);
  if (bare !== undefined) {
    const text = `no balls: the recorded total of ${bare} is the score`;
    return [{ name, text, points: bare, total: bare, revision: past.totalled?.revision }];
  }
  let total = 0;
  return scoreFrames(line.frames, rules).map(frame => ({
    name,
    text: `frame ${frame.number}: ${arithmeticOf(frame)}`,
    points: frame.score,
    total: (total += frame.score),
    revision: past.revisions.get(frame.number),
    frame: frame.number,
  }));
}

/** What was written passes if it is right now, or was right when it was recorded. */
function checkTotal(line: Line, rules: HouseRules, { totalled, amendments }: Past): Finding[] {
  const { name, written } = line;
  if (!written || !totalled || line.frames.length === 0) return [];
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
  const [slips, balls] = [slipsInTotal(discrepancy), miswrittenBalls(discrepancy)];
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

// Checks what a game's disputes claim, without being asked.
import type { Dispute, DisputeEvent } from '../domain/disputes.js';
import type { Recorded } from '../domain/history.js';
import type { Projection } from '../projections/projection.js';
import type { CheckedDispute, Correction, Examiner, Finding } from './report.js';
import type { Described } from './wording.js';

type Disputable = Described & Partial<Examiner & Pick<Projection, 'view'>>;

/** When a dispute was opened, and the scores that its name had then and at the ruling. */
interface Course {
  readonly revision: number;
  readonly name: string;
  readonly scores: (number | undefined)[];
}

/** Explaining a claim takes a replay. */
const mostExplained = 10;

/** `events` are those that the rules give for the whole game. An open dispute fails nothing: anyone may open one. */
export function checkDisputes(
  type: Disputable,
  events: readonly Recorded[],
  corrections: readonly Correction[],
): { readonly disputes: CheckedDispute[]; readonly findings: Finding[] } {
  const [first, last] = [events[0], events.at(-1)];
  if (!type.view || !first || !last || !events.some(event => event.type === 'DisputeOpened')) {
    return { disputes: [], findings: [] };
  }
  const { state, courses } = retrace(type, events);
  const scores = type.decider.scores(state);
  const view = type.view(state, { game: last.game, revision: last.revision, createdAt: first.at, at: last.at });
  const disputes: CheckedDispute[] = [];
  const findings: Finding[] = [];

  for (const each of view.disputes) {
    const { dispute, status, against: name, claimed } = each;
    const [computed, course] = [scores.get(name), courses.get(dispute)];
    if (status === 'rejected' || computed === undefined || !course) continue;
    const facts = { dispute, status, name, ...(claimed !== undefined && { claimed }), computed };
    const isDoubted = claimed !== undefined && claimed !== computed;
    if (status === 'open') {
      const wrong = isDoubted && disputes.length < mostExplained && type.examine?.(events, new Map([[name, claimed]]));
      const finding = wrong ? wrong.findings.findLast(one => one.name === name && one.recorded === claimed) : undefined;
      disputes.push({ ...facts, message: tellOpen(each, computed), explanations: finding?.explanations ?? [] });
      continue;
    }
    if (!isDoubted) continue;

    const ruling = `${name} has ${computed}, though ${each.resolvedBy} upheld dispute ${dispute} for ${claimed}`;
    const lastMove = corrections.findLast(
      one => one.name === name && one.revision > course.revision && one.totalBefore !== one.totalAfter,
    );
    // The ruling was applied, and play has gone on since.
    if (lastMove ? lastMove.totalAfter === claimed : course.scores.includes(claimed)) continue;
    // Only a bowling game that is not void can be corrected, so elsewhere a finding could never be cleared.
    const canBeApplied = type.kind === 'bowling' && view.status !== 'abandoned';
    if (lastMove) {
      disputes.push({
        ...facts,
        message: `${ruling}. The last correction made it ${lastMove.totalAfter}.`,
        explanations: [],
      });
    } else if (canBeApplied) {
      const message = `${ruling}: the ruling was never applied. A ruling changes no score, so correct the frame or the total.`;
      const frame = each.frame === undefined ? {} : { frame: each.frame };
      findings.push({ check: 'score', name, ...frame, message, recorded: claimed, computed, explanations: [] });
    } else {
      disputes.push({ ...facts, message: `${ruling}: the ruling was never applied to the score.`, explanations: [] });
    }
  }
  return { disputes, findings };
}

function retrace(
  { decider }: Disputable,
  events: readonly Recorded[],
): { state: unknown; courses: Map<number, Course> } {
  const courses = new Map<number, Course>();
  let state = decider.initial;
  for (const event of events) {
    state = decider.evolve(state, event);
    const { type, data, revision } = event as Recorded<DisputeEvent>;
    if (type === 'DisputeOpened') courses.set(data.dispute, { revision, name: data.against, scores: [] });
    const course = type === 'DisputeOpened' || type === 'DisputeResolved' ? courses.get(data.dispute) : undefined;
    course?.scores.push(decider.scores(state).get(course.name));
  }
  return { state, courses };
}

function tellOpen({ dispute, by, against, claimed, frame, reason }: Dispute, computed: number): string {
  const where = frame === undefined ? '' : ` over frame ${frame}`;
  const claim = claimed === undefined ? 'names no score' : `claims ${claimed}${claimed === computed ? ' too' : ''}`;
  return `${against} has ${computed}. Dispute ${dispute}${where} is open, in which ${by} ${claim}: “${reason}”`;
}

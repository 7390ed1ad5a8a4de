/** A deadline missed by more than this was missed in an outage. Audits use it, so it is part of the history format. */
const outageMs = 2000;

/** A command's wall time and played time, in milliseconds. */
export interface Moment {
  readonly at: number;
  readonly time: number;
}

/** Played time runs with the wall clock while something is due, and after an outage resumes from the deadline. */
export function timeAfter(last: Moment, due: number | undefined, now: number): number {
  if (due === undefined) return last.time;
  const time = last.time + Math.max(0, now - last.at);
  return time - due > outageMs ? Math.max(due, last.time) : time;
}

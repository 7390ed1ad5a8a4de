/** A deadline this late had no clock behind it. Audits recompute played time, so this is part of the history format. */
const outageMs = 2000;

/** A command's wall time and played time, in milliseconds. */
export interface Moment {
  readonly at: number;
  readonly time: number;
}

/** Played time runs with the wall clock while something is due, but resumes from a deadline that nobody kept. */
export function timeAfter(last: Moment, due: number | undefined, now: number): number {
  if (due === undefined) return last.time;
  const time = last.time + Math.max(0, now - last.at);
  return time - due > outageMs ? Math.max(due, last.time) : time;
}

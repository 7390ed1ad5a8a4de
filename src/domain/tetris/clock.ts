import { nextStep, takeStep, type Step } from './gravity.js';
import { spawn } from './lock.js';
import { endsAt, living, type Match } from './match.js';
import { end, type Play } from './play.js';

/** The played time at which the clock next has something to do. */
export function due(match: Match): number | undefined {
  if (match.status !== 'playing') return undefined;
  if (isCountingDown(match)) return match.beginsAt;
  return Math.min((earliestStep(match)?.time ?? match.time) + match.rules.trailMs, endsAt(match));
}

/**
 * Does all that is due, in the order in which it fell due. Every command that affects play starts with this, so a late
 * or missing Tick changes nothing, and nobody gains from one.
 */
export function catchUp(play: Play): void {
  if (play.match.status !== 'playing') return;
  beginIfDue(play);

  const limit = endsAt(play.match);
  const timeIsUp = play.given.time >= limit;
  const until = timeIsUp ? limit : play.given.time - play.match.rules.trailMs;
  for (let step = earliestStep(play.match); step && step.time <= until; step = earliestStep(play.match)) {
    takeStep(play, step);
  }
  if (timeIsUp && play.match.ending === null) end(play, 'time-limit', limit);
}

/** Gives everyone their first stone once the countdown has run out. */
export function beginIfDue(play: Play): void {
  const { match, given } = play;
  if (!isCountingDown(match) || given.time < match.beginsAt) return;
  for (const { name } of living(match)) spawn(play, name, match.beginsAt);
}

function isCountingDown(match: Match): boolean {
  return match.players.every(player => player.number === 0);
}

/** If several steps are due at the same time, the lowest seat's comes first. */
function earliestStep(match: Match): Step | undefined {
  let earliest: Step | undefined;
  for (const player of match.players) {
    const step = nextStep(match, player);
    if (step && (!earliest || step.time < earliest.time)) earliest = step;
  }
  return earliest;
}
